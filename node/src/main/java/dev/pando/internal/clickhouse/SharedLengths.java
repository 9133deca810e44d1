package dev.pando.internal.clickhouse;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.Field;
import dev.pando.core.type.Representation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Refuses columns that would read each other's values. Streams are named after columns, so two can have one of the same name,
 * which is written once. That is sound only for the lengths of a Nested, and only while they are equal.
 */
final class SharedLengths {
    private final List<Field> columns;

    /** For each column that reads the lengths of an earlier one, the position of that one. */
    private final Map<Integer, Integer> owners = new TreeMap<>();

    SharedLengths(List<Field> columns) {
        this.columns = columns;
        Map<String, Integer> firstUsers = new HashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            for (String stream : StreamTree.streamsOf(columns.get(position))) {
                Integer owner = firstUsers.putIfAbsent(stream, position);
                if (owner == null) {
                    continue;
                }
                if (!isLengthsOf(owner, stream) || !isLengthsOf(position, stream)) {
                    throw new PandoException(
                            ErrorCode.BAD_ARGUMENTS,
                            "The layout 'clickhouse' cannot store both %s and %s, since each needs the stream %s. Rename one"
                                    .formatted(columns.get(owner), columns.get(position), stream));
                }
                owners.put(position, owner);
            }
        }
    }

    Batch newBatch() {
        return new Batch();
    }

    private boolean isLengthsOf(int position, String stream) {
        Field column = columns.get(position);
        return StreamTree.unwrapped(column.type()).representation() == Representation.ARRAY
                && StreamName.of(column.name()).arrayLengths().equals(stream);
    }

    /** The lengths in some granules. Each column may be added by a thread of its own. */
    final class Batch {
        private final Map<Integer, List<int[]>> offsets = new HashMap<>();

        private Batch() {
            owners.forEach((position, owner) -> {
                offsets.put(position, new ArrayList<>());
                offsets.put(owner, new ArrayList<>());
            });
        }

        void add(int position, Column granule) {
            List<int[]> kept = offsets.get(position);
            if (kept != null) {
                kept.add(Arrays.copyOf(((ArrayColumn) granule.flat()).offsets(), granule.size() + 1));
            }
        }

        void requireEqual() {
            owners.forEach((position, owner) -> {
                if (!Arrays.deepEquals(
                        requireNonNull(offsets.get(position)).toArray(),
                        requireNonNull(offsets.get(owner)).toArray())) {
                    throw new PandoException(
                            ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH,
                            "%s and %s differ in length in a row, but the layout 'clickhouse' stores one length for both"
                                    .formatted(columns.get(owner), columns.get(position)));
                }
            });
        }
    }
}
