package dev.pando.mergetree.internal.lifecycle;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.type.DataType;
import dev.pando.core.type.Field;
import dev.pando.layout.ForeignFolder;
import dev.pando.mergetree.internal.layout.Layouts;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A detached folder that another program wrote, and that some layout can read. */
record ForeignPart(Disk disk, Path folder) implements ForeignFolder {
    @Override
    public List<String> names() {
        return disk.list(folder).stream()
                .filter(name -> !disk.isDirectory(folder.resolve(name)))
                .toList();
    }

    @Override
    public InputStream open(String name) {
        if (!name.matches("[^/\\\\]+")) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "A part can have no file " + name);
        }
        Path path = folder.resolve(name);
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                try (Disk.ReadableFile file = disk.open(path)) {
                    int count = (int) Math.min(length, file.size() - position);
                    file.read(position, into, offset, count);
                    position += count;
                    return count == 0 && length > 0 ? -1 : count;
                }
            }
        };
    }

    /** Passes on the rows with the stored columns of a table. One that the part lacks gets its default. */
    void read(TableDefinition table, ExpressionCompiler compiler, Consumer<Block> consumer) {
        try (BlockStream rows = new Layouts().readForeign(this)) {
            for (Field field : rows.fields()) {
                Optional<DataType> own = table.column(field.name())
                        .filter(ColumnDefinition::isStored)
                        .map(column -> column.type().plain());
                if (!own.equals(Optional.of(field.type().plain()))) {
                    throw new PandoException(
                            ErrorCode.INCOMPATIBLE_COLUMNS,
                            "It has the column %s, where the table has %s"
                                    .formatted(field, own.map(String::valueOf).orElse("none of that name")));
                }
            }
            Predicate<ColumnDefinition> isGiven = column -> Field.indexOf(rows.fields(), column.name()) >= 0;
            ColumnExpressions defaults = new ColumnExpressions(table, compiler);
            ExpressionCompiler.Evaluator complete = compiler.evaluator(
                    table.storedColumns().stream()
                            .map(column -> isGiven.test(column)
                                    ? Expression.Input.of(column.field())
                                    : defaults.defaultOf(column, isGiven))
                            .toList(),
                    rows.fields().stream()
                            .map(field ->
                                    table.column(field.name()).orElseThrow().field())
                            .toList());
            Workshop.inLargeBlocks(rows, block -> consumer.accept(complete.evaluate(block)));
        } catch (PandoException e) {
            throw e.withContext("Cannot attach " + folder);
        }
    }
}
