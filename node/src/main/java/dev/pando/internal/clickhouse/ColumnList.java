package dev.pando.internal.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.format.binary.NativeLayout;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ColumnDeclaration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The file that names a part's columns and their types. */
final class ColumnList {
    static final String FILE = "columns.txt";

    private static final String HEADER = "columns format version: 1";

    private ColumnList() {}

    /** The bytes of aggregate states are Pando's own, so their type gets a name that makes ClickHouse refuse the part. */
    static byte[] write(List<Field> columns) {
        return columns.stream()
                .map(column -> Quoting.backquoted(column.name()) + " "
                        + (hasStates(column.type()) ? "PandoAggregateState" : column.type()) + "\n")
                .collect(Collectors.joining("", HEADER + "\n" + columns.size() + " columns:\n", ""))
                .getBytes(UTF_8);
    }

    static List<Field> read(String text) {
        List<String> lines = text.lines().toList();
        if (lines.size() < 3
                || !lines.get(0).equals(HEADER)
                || !lines.get(1).equals((lines.size() - 2) + " columns:")) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "%s is no list of columns in version 1".formatted(FILE));
        }
        return lines.stream().skip(2).map(ColumnList::column).toList();
    }

    private static Field column(String line) {
        try {
            ColumnDeclaration declared = SqlParser.DEFAULT.columns(line).get(0);
            DataType type = TypeResolver.resolve(Optional.ofNullable(declared.type())
                    .orElseThrow(() -> new PandoException(ErrorCode.CORRUPTED_DATA, "It has no type")));
            if (hasStates(type)) {
                throw new PandoException(
                        ErrorCode.NOT_IMPLEMENTED, "Pando cannot read ClickHouse's AggregateFunction states");
            }
            return new Field(declared.name(), type);
        } catch (PandoException e) {
            throw e.withContext("The column " + line);
        }
    }

    private static boolean hasStates(DataType type) {
        return type instanceof AggregateFunctionType
                || NativeLayout.partsOf(type).stream().anyMatch(ColumnList::hasStates);
    }
}
