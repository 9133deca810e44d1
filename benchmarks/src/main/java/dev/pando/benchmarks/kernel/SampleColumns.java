package dev.pando.benchmarks.kernel;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Columns that are shaped like those of web analytics, and are the same in every run. */
final class SampleColumns {
    private static final List<String> WORDS = List.of(
            "catalog", "product", "help", "camera", "guitar", "garden", "search", "news", "sale", "winter", "account",
            "review");

    private SampleColumns() {}

    /** The shapes are {@code rising} times, {@code skewed} small numbers, and {@code random} identifiers. */
    static LongColumn integers(String shape, int rows) {
        SplittableRandom random = new SplittableRandom(1);
        LongStream values = switch (shape) {
            case "rising" -> LongStream.iterate(1_735_689_600, time -> time + random.nextInt(20));
            case "skewed" -> random.doubles().mapToLong(draw -> (long) Math.pow(20_000, draw));
            case "random" -> random.longs();
            default -> throw new IllegalArgumentException("The shapes are rising, skewed and random, not " + shape);
        };
        return new LongColumn(Types.UINT64, values.limit(rows).toArray());
    }

    /** Draws evenly from {@code pages} different URLs. */
    static BytesColumn urls(int pages, int rows) {
        SplittableRandom random = new SplittableRandom(2);
        BytesColumn.Builder urls = new BytesColumn.Builder(Types.STRING, rows);
        for (int row = 0; row < rows; row++) {
            SplittableRandom page = new SplittableRandom(random.nextInt(pages));
            urls.append("https://www.%s.example.com/%s/%s-%s/%d.html"
                    .formatted(word(page), word(page), word(page), word(page), page.nextInt(1_000_000)));
        }
        return urls.build();
    }

    private static String word(SplittableRandom random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
