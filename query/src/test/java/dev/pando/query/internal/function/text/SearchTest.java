package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.Types;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The searches that skip rows and bytes find what the JDK's regular expressions find. */
class SearchTest {
    private final SplittableRandom random = new SplittableRandom(3);

    private String text(int longest, String... pieces) {
        return random.ints(random.nextInt(longest), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
    }

    @Test
    void likeOverAColumnMatchesRowByRow() {
        for (int round = 0; round < 500; round++) {
            String pattern = text(7, "a", "b", "é", "%", "%", "_");
            String[] rows =
                    Stream.generate(() -> text(12, "a", "b", "é")).limit(40).toArray(String[]::new);
            byte[] bytes = pattern.getBytes(UTF_8);
            long[] expected = Stream.of(rows)
                    .mapToLong(row -> row.matches(pattern.replace("%", ".*").replace('_', '.')) ? 1 : 0)
                    .toArray();
            assertThat(new LikePattern(bytes, 0, bytes.length)
                            .matches((BytesColumn) Column.of(Types.STRING, (Object[]) rows)))
                    .as(pattern)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aSearchOverABlockFindsEveryHitInsideARow() {
        for (int round = 0; round < 200; round++) {
            String needle = text(round % 2 == 0 ? 6 : 22, "a", "a", "a", "a", "ÿ");
            String[] rows = Stream.generate(() -> text(40, "a", "a", "a", "a", "ÿ", "`"))
                    .limit(random.nextInt(1, 600))
                    .toArray(String[]::new);
            BytesColumn column = (BytesColumn) Column.of(Types.STRING, (Object[]) rows);
            byte[] bytes = needle.getBytes(UTF_8);
            BlockSearch search = new BlockSearch(column, bytes);
            long[] marked = new long[rows.length];
            BlockSearch.markRows(column, bytes, marked);
            for (int row = 0; row < rows.length; row++) {
                int from = column.offsets()[row];
                int to = column.offsets()[row + 1];
                int index = rows[row].indexOf(needle);
                int expected =
                        index < 0 ? -1 : from + rows[row].substring(0, index).getBytes(UTF_8).length;
                assertThat(new long[] {
                            search.find(from, to),
                            ByteSearch.find(column.bytes(), from, to, bytes, 0, bytes.length),
                            marked[row],
                            ByteSearch.countCodePoints(column.bytes(), from, to)
                        })
                        .as("%s in %s", needle, rows[row])
                        .containsExactly(expected, expected, index < 0 ? 0 : 1, rows[row].length());
            }
        }
    }
}
