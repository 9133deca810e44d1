package dev.pando.internal.clickhouse;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.type.DataType;
import dev.pando.query.internal.format.binary.BinaryInput;
import dev.pando.query.internal.format.binary.NativeColumnReader;
import dev.pando.query.internal.format.binary.NativeLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads LowCardinality. A run is a word of flags, perhaps entries of its own, and codes. Codes count first through a dictionary
 * that runs share, which is in a stream of its own, and then through those entries. The first of all stands for NULL.
 */
final class DictionaryRuns implements Decoder.Runs {
    private static final long USES_SHARED = 1 << 8;
    private static final int MOST_VALUES = 1 << 27;

    private final DataType type;
    private final Supplier<BinaryInput> dictionaries;
    private final Supplier<BinaryInput> runs;
    private @Nullable Column shared;

    DictionaryRuns(DataType type, Supplier<BinaryInput> dictionaries, Supplier<BinaryInput> runs) {
        this.type = type;
        this.dictionaries = dictionaries;
        this.runs = runs;
    }

    @Override
    public Column next() throws IOException {
        BinaryInput input = runs.get();
        long word = input.readLong();
        List<Column> entries = new ArrayList<>();
        if ((word & USES_SHARED) != 0) {
            if (shared == null || (word & NativeLayout.IS_NEW_DICTIONARY) != 0) {
                shared = readEntries(dictionaries.get());
            }
            entries.add(shared);
        }
        if ((word & NativeLayout.HAS_ENTRIES) != 0) {
            entries.add(readEntries(input));
        }
        long codeType = word & ~(USES_SHARED | NativeLayout.HAS_ENTRIES | NativeLayout.IS_NEW_DICTIONARY);
        if (entries.isEmpty() || codeType < 0 || codeType >= NativeLayout.CODE_TYPES.size()) {
            throw input.malformed("a dictionary is of an unknown kind");
        }
        return new NativeColumnReader(input)
                .readCodes(
                        type, Column.concatenate(entries), NativeLayout.CODE_TYPES.get((int) codeType), count(input));
    }

    private Column readEntries(BinaryInput input) throws IOException {
        return new NativeColumnReader(input).readColumn(type.nonNull(), count(input), null);
    }

    private static int count(BinaryInput input) throws IOException {
        return input.atMost(input.readLong(), MOST_VALUES, ErrorCode.CORRUPTED_DATA, "values");
    }
}
