package dev.pando.internal.insert;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.internal.execution.Workers;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.group.KeyTable;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins the pieces of an insert's block a column at a time, letting go of each, so that the rows are in memory only once. */
final class BlockJoiner {
    private static final int LEAST_ROWS_PER_THREAD = 10_000;
    private static final int LEAST_ROWS_FOR_DICTIONARY = 50_000;
    private static final int MOST_ENTRIES = 4096;
    private static final int ROWS_PER_STEP = 2 * MOST_ENTRIES;

    private BlockJoiner() {}

    /** Empties {@code pieces}. */
    static LoadedBlock join(List<LoadedBlock> pieces, List<Field> fields, Workers workers) {
        List<List<Column>> byColumn = IntStream.range(0, fields.size())
                .<List<Column>>mapToObj(column -> new ArrayList<>(pieces.stream()
                        .map(piece -> piece.rows().column(column))
                        .toList()))
                .toList();
        List<BitSet> omitted = Stream.generate(BitSet::new).limit(fields.size()).toList();
        int counted = 0;
        for (LoadedBlock piece : pieces) {
            int first = counted;
            for (int column = 0; column < fields.size(); column++) {
                BitSet all = omitted.get(column);
                piece.omitted().get(column).stream().forEach(row -> all.set(first + row));
            }
            counted += piece.rows().rowCount();
        }
        pieces.clear();
        int rows = counted;
        List<Column> joined = workers.limitedTo(rows / LEAST_ROWS_PER_THREAD).map(byColumn, parts -> {
            Column column = asDictionary(parts, rows).orElseGet(() -> Column.concatenate(parts));
            parts.clear();
            return column;
        });
        return new LoadedBlock(new Block(joined, rows), omitted);
    }

    /** Strings with few values are told apart now, in order, which costs far less than after the rows are sorted. */
    private static Optional<Column> asDictionary(List<Column> parts, int rows) {
        if (rows < LEAST_ROWS_FOR_DICTIONARY || parts.get(0).type() != Types.STRING) {
            return Optional.empty();
        }
        KeyTable entries = KeyTable.of(List.of(Types.STRING));
        List<int[]> numbered = new ArrayList<>();
        for (Column part : parts) {
            for (int from = 0; from < part.size(); from += ROWS_PER_STEP) {
                int[] numbers = new int[Math.min(ROWS_PER_STEP, part.size() - from)];
                entries.assign(Block.of(part.slice(from, from + numbers.length)), numbers);
                if (entries.size() > MOST_ENTRIES) {
                    return Optional.empty();
                }
                numbered.add(numbers);
            }
        }
        IntBuffer codes = IntBuffer.allocate(rows);
        numbered.forEach(codes::put);
        return Optional.of(new DictionaryColumn(
                (BytesColumn) entries.keys(0, entries.size()).column(0), codes.array(), rows));
    }
}
