package dev.pando.query.internal.format.binary;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.query.internal.format.ColumnFitter;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.LoadedBlock;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Native; see {@link NativeLayout}. Each block names its own columns. */
final class NativeReader implements Format.Reader {
    private final BinaryInput input;
    private final NativeColumnReader values;
    private final List<Field> columns;
    private final QueryContext query;

    private record NamedBlock(List<Field> fields, Block rows) {}

    NativeReader(InputStream source, List<Field> columns, FormatContext context) {
        this.input = new BinaryInput(source);
        this.values = new NativeColumnReader(input);
        this.columns = columns;
        this.query = context.query();
    }

    static List<Field> inferColumns(InputStream source, FormatContext context) throws IOException {
        NativeReader reader = new NativeReader(source, List.of(), context);
        return reader.input.isAtEnd() ? List.of() : reader.readBlock().fields();
    }

    @Override
    public @Nullable LoadedBlock next() throws IOException {
        while (!input.isAtEnd()) {
            NamedBlock block = readBlock();
            if (block.rows().rowCount() > 0) {
                return new ColumnFitter(block.fields().stream().map(Field::name).toList(), columns, query)
                        .fit(block.rows()::column, block.rows().rowCount());
            }
        }
        return null;
    }

    private NamedBlock readBlock() throws IOException {
        int count = input.readColumnCount();
        int rows = values.rows(input.readVarLong());
        if (count == 0 && rows > 0) {
            throw input.malformed("a block has rows and no columns");
        }
        List<Field> fields = new ArrayList<>();
        List<Column> read = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = input.readName();
            try {
                DataType type = input.readType();
                for (int left = rows == 0 ? 0 : NativeLayout.dictionariesIn(type); left > 0; left--) {
                    if (input.readLong() != NativeLayout.DICTIONARY_VERSION) {
                        throw input.malformed("a dictionary has an unknown version");
                    }
                }
                fields.add(new Field(name, type));
                read.add(values.readColumn(type, rows, null));
            } catch (PandoException e) {
                throw e.withContext("Column %d (%s)".formatted(i + 1, name));
            }
        }
        return new NamedBlock(fields, new Block(read, rows));
    }
}
