package dev.pando.mergetree.internal.skip;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** {@code bloom_filter}, {@code tokenbf_v1} and {@code ngrambf_v1}: a Bloom filter of the terms of each element. */
public final class BloomKind implements IndexKind {
    private static final int MOST_HASHES = 32;

    private final Terms terms;
    private final int hashes;

    /** The size of each filter, or 0 if it follows the number of distinct terms. */
    private final int fixedBytes;

    private BloomKind(Terms terms, int hashes, int fixedBytes) {
        this.terms = terms;
        this.hashes = hashes;
        this.fixedBytes = fixedBytes;
    }

    static BloomKind ofValues(double falsePositiveRate) {
        // A filter of the best size is half full, so each hash halves the rate.
        return new BloomKind(new Terms.Values(), Math.min(MOST_HASHES, -Math.getExponent(falsePositiveRate)), 0);
    }

    static BloomKind ofText(Terms.Text terms, int bytes, int hashes) {
        return new BloomKind(terms, hashes, bytes);
    }

    /** Returns the type of the values that are indexed for an element of this type. */
    public static DataType valueType(DataType element) {
        return (element.plain() instanceof ArrayType array ? array.element() : element).nonNull();
    }

    /** Returns the filter of one element of a summary. It is valid for as long as the summary's bytes are. */
    public static BloomFilter read(ByteReader in, int element) {
        for (int skipped = 0; skipped < element; skipped++) {
            var unused = BloomFilter.read(in);
        }
        return BloomFilter.read(in);
    }

    public Terms terms() {
        return terms;
    }

    @Override
    public Summarizer newSummarizer(List<DataType> types) {
        if (fixedBytes > 0) {
            List<BloomFilter> filters = types.stream()
                    .map(type -> BloomFilter.empty(fixedBytes, hashes))
                    .toList();
            return summarizer(filters, out -> filters.forEach(filter -> filter.write(out)));
        }
        List<DistinctHashes> sets =
                types.stream().map(type -> new DistinctHashes()).toList();
        return summarizer(sets, out -> {
            if (sets.stream().noneMatch(DistinctHashes::isFull)) {
                sets.forEach(set -> filterOf(set).write(out));
            }
        });
    }

    private Summarizer summarizer(List<? extends LongConsumer> sinks, Consumer<ByteWriter> writer) {
        return new Summarizer() {
            @Override
            public void add(Block elements) {
                for (int position = 0; position < sinks.size(); position++) {
                    hash(elements.column(position), sinks.get(position));
                }
            }

            @Override
            public void write(ByteWriter out) {
                writer.accept(out);
            }
        };
    }

    private BloomFilter filterOf(DistinctHashes set) {
        // 1.5 bits for each hash of each term leave a filter just under half full.
        BloomFilter filter = BloomFilter.empty(Long.BYTES + set.size() * hashes * 3 / 2 / Byte.SIZE, hashes);
        set.forEach(filter);
        return filter;
    }

    private void hash(Column column, LongConsumer sink) {
        if (column instanceof ConstantColumn constant) {
            hash(constant.value(), sink);
        } else if (column instanceof ArrayColumn arrays) {
            hash(arrays.elements(), sink);
        } else if (column instanceof DictionaryColumn dictionary) {
            hash(dictionary.entries(), sink);
        } else if (column instanceof NullableColumn nullable) {
            int[] present = IntStream.range(0, column.size())
                    .filter(row -> !column.isNull(row))
                    .toArray();
            hash(nullable.values().take(present, present.length), sink);
        } else {
            terms.hash(column, 0, column.size(), sink);
        }
    }
}
