package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.operator.MemoryScan;
import dev.pando.query.internal.syntax.LiteralNode;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The table function {@code values}: an optional structure, then a constant or a tuple of them for each row. */
record ListedRows(List<Field> fields, Block rows) implements Relation {
    static Relation of(TableCall call) {
        call.requireArguments(1, Integer.MAX_VALUE, "['structure',] row, ...");
        Functions functions = call.functions();
        Optional<List<Field>> structure = structure(call);
        List<List<Expression>> rows = IntStream.range(
                        structure.isPresent() ? 1 : 0, call.arguments().size())
                .mapToObj(position -> cells(
                        call.constant(position),
                        structure.filter(given -> given.size() == 1).isPresent()))
                .toList();
        int width = structure.map(List::size).orElse(rows.get(0).size());
        if (rows.stream().anyMatch(row -> row.size() != width)) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "Each row of values needs %d values".formatted(width));
        }
        List<Field> fields = structure.orElseGet(() -> IntStream.range(0, width)
                .mapToObj(column -> new Field(
                        "c" + (column + 1),
                        functions.commonType(
                                rows.stream().map(row -> row.get(column).type()).toList())))
                .toList());
        return new ListedRows(
                fields,
                new Block(
                        IntStream.range(0, width)
                                .mapToObj(column -> Column.concatenate(rows.stream()
                                        .map(row -> converted(
                                                row.get(column),
                                                fields.get(column).type(),
                                                functions))
                                        .toList()))
                                .toList(),
                        rows.size()));
    }

    @Override
    public TableDefinition definition() {
        return TableDefinition.builder("Values", ZoneOffset.UTC)
                .columns(ColumnDefinition.plain(fields))
                .build();
    }

    @Override
    public Scan scan(ScanRequest request) {
        return MemoryScan.of(fields, List.of(rows), request);
    }

    /** A first argument that is no list of columns is a row. */
    private static Optional<List<Field>> structure(TableCall call) {
        if (call.arguments().size() < 2 || !(call.arguments().get(0) instanceof LiteralNode.StringLiteral text)) {
            return Optional.empty();
        }
        try {
            return Optional.of(TableCall.structure(text.text()));
        } catch (PandoException e) {
            boolean mayBeRows = call.constant(1).value().isNull(0)
                    || Kinds.isString(call.constant(1).type().nonNull());
            if (e.code() != ErrorCode.SYNTAX_ERROR && !mayBeRows) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static List<Expression> cells(Expression.Constant row, boolean isOneColumn) {
        return !isOneColumn && row.value().flat() instanceof TupleColumn tuple
                ? tuple.elements().stream()
                        .<Expression>map(Expression.Constant::new)
                        .toList()
                : List.of(row);
    }

    private static Column converted(Expression value, DataType type, Functions functions) {
        Column given = functions.constant(value).value();
        if (given.isNull(0)) {
            if (!type.isNullable()) {
                throw new PandoException(ErrorCode.TYPE_MISMATCH, "%s cannot hold NULL".formatted(type));
            }
            return Column.ofDefault(type, 1);
        }
        Expression.Constant cast = functions.constant(functions.cast(value, type));
        if (given.type() instanceof IntegerType
                && type.nonNull() instanceof IntegerType
                && !functions.areEqual(cast, value)) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND, "%s cannot hold %s".formatted(type, given.get(0)));
        }
        return cast.value();
    }
}
