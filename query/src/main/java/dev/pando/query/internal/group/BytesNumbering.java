package dev.pando.query.internal.group;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import java.util.Arrays;
import java.util.List;

/** Numbers one column of strings, or of any other values once they are written as bytes. */
final class BytesNumbering implements Numbering {
    private static final Hasher64 HASHER = Hashing.wyhashFinal4();
    private static final int MOST_SLOTS = 1 << 30;
    private static final int UNSEEN = -2;

    /** The keys, end to end, and where each starts. */
    private final ByteWriter arena = new ByteWriter();

    private int[] starts = new int[16];
    /** The high half of a key's hash, above its number plus one; 0 is a free slot. */
    private long[] slots = new long[64];

    private int size;

    @Override
    public void number(List<Column> columns, int rows, int[] numbers, boolean mayAdd) {
        Column column = columns.get(0);
        if (column instanceof DictionaryColumn dictionary
                && dictionary.entries().size() <= 2L * rows) {
            numberCodes(dictionary, numbers, mayAdd);
            return;
        }
        Column flat = column.flat();
        if (flat instanceof BytesColumn strings) {
            for (int row = 0; row < rows; row++) {
                numbers[row] = number(strings.bytes(), strings.offsets()[row], strings.length(row), mayAdd);
            }
        } else {
            ByteWriter key = new ByteWriter();
            for (int row = 0; row < rows; row++) {
                key.truncate(0);
                serialize(flat, row, key);
                numbers[row] = number(key.array(), 0, key.size(), mayAdd);
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    /** Returns the keys of a column of strings, without copying them. */
    BytesColumn keys(DataType type) {
        return new BytesColumn(type, arena.array(), starts, size);
    }

    private void numberCodes(DictionaryColumn dictionary, int[] numbers, boolean mayAdd) {
        BytesColumn entries = dictionary.entries();
        int[] codes = dictionary.codes();
        int[] byCode = new int[entries.size()];
        Arrays.fill(byCode, UNSEEN);
        for (int row = 0; row < dictionary.size(); row++) {
            int code = codes[row];
            if (byCode[code] == UNSEEN) {
                byCode[code] = number(entries.bytes(), entries.offsets()[code], entries.length(code), mayAdd);
            }
            numbers[row] = byCode[code];
        }
    }

    private int number(byte[] bytes, int offset, int length, boolean mayAdd) {
        int tag = (int) (HASHER.hashBytesToLong(bytes, offset, length) >>> Integer.SIZE);
        int mask = slots.length - 1;
        int slot = tag & mask;
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> Integer.SIZE) == tag
                    && Arrays.equals(
                            arena.array(), starts[number], starts[number + 1], bytes, offset, offset + length)) {
                return number;
            }
        }
        if (!mayAdd) {
            return ABSENT;
        }
        arena.write(bytes, offset, length);
        if (++size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
        }
        starts[size] = arena.size();
        slots[slot] = (long) tag << Integer.SIZE | size;
        if (size > slots.length / 2) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        if (slots.length == MOST_SLOTS) {
            throw new PandoException(ErrorCode.MEMORY_LIMIT_EXCEEDED, "One hash table holds at most 2^29 keys");
        }
        long[] grown = new long[2 * slots.length];
        int mask = grown.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (grown[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                grown[slot] = entry;
            }
        }
        slots = grown;
    }

    /** Writes a value so that equal values, and no others, give equal bytes. */
    private static void serialize(Column column, int row, ByteWriter out) {
        if (column instanceof LongColumn longs) {
            out.writeLong(longs.values()[row]);
        } else if (column instanceof DoubleColumn doubles) {
            out.writeLong(Double.doubleToLongBits(doubles.values()[row]));
        } else if (column instanceof WideColumn wide) {
            out.writeLong(wide.highs()[row]);
            out.writeLong(wide.lows()[row]);
        } else if (column instanceof BytesColumn strings) {
            out.writeVarLong(strings.length(row));
            out.write(strings.bytes(), strings.offsets()[row], strings.length(row));
        } else if (column instanceof NullableColumn nullable) {
            out.writeBoolean(nullable.isNull(row));
            if (!nullable.isNull(row)) {
                serialize(nullable.values(), row, out);
            }
        } else if (column instanceof ArrayColumn arrays) {
            out.writeVarLong(arrays.length(row));
            for (int element = arrays.offsets()[row]; element < arrays.offsets()[row + 1]; element++) {
                serialize(arrays.elements(), element, out);
            }
        } else {
            List<Column> elements = ((TupleColumn) column).elements();
            for (int i = 0; i < elements.size(); i++) {
                serialize(elements.get(i), row, out);
            }
        }
    }
}
