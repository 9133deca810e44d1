package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.type.DataType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.group.KeyTable;
import java.util.List;

/**
 * Numbers the strings of a LowCardinality key for all threads of one GROUP BY. Beside other columns, a number is far
 * cheaper to move, hash and compare than even a short string.
 */
final class SharedDictionary {
    static final DataType CODE_TYPE = Types.UINT32;

    private final KeyTable strings;
    private final Monitor lock;
    private final MemoryAccount.Reservation memory;

    SharedDictionary(DataType type, Workspace workspace) {
        this.strings = KeyTable.of(List.of(type));
        this.lock = workspace.context().workers().scheduler().newMonitor();
        this.memory = workspace.reserve();
    }

    static boolean suits(DataType type) {
        return type instanceof LowCardinalityType && type.plain().representation() == Representation.BYTES;
    }

    /** Any thread may call this. */
    Column encode(Column values) {
        return values instanceof DictionaryColumn dictionary
                        && dictionary.entries().size() <= values.size()
                ? encode(dictionary.entries()).take(dictionary.codes(), values.size())
                : encodeEach(values);
    }

    /** Any thread may call this, once nothing more is encoded. */
    Column decode(Column codes) {
        long[] numbers = ((LongColumn) codes).values();
        int[] entries = new int[codes.size()];
        for (int row = 0; row < entries.length; row++) {
            entries[row] = (int) numbers[row];
        }
        return strings.keys(0, strings.size()).column(0).take(entries, entries.length);
    }

    private Column encodeEach(Column values) {
        int[] numbers = new int[values.size()];
        lock.run(() -> {
            strings.assign(Block.of(values), numbers);
            memory.resize(strings.byteSize());
        });
        long[] codes = new long[numbers.length];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = numbers[row];
        }
        return new LongColumn(CODE_TYPE, codes);
    }
}
