package dev.pando.query.internal.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.Types;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

    @Test
    void positionsOfAByteAreExact() {
        for (int round = 0; round < 2000; round++) {
            byte[] text = text(150, "/", "/", ".", "0", "¯").getBytes(UTF_8);
            for (int from = 0; from < text.length; from += 13) {
                int start = from;
                int count = Math.min(text.length - from, random.nextInt(1, 65));
                assertThat(ByteSearch.positions(text, from, count, (byte) '/'))
                        .isEqualTo(IntStream.range(0, count)
                                .filter(i -> text[start + i] == '/')
                                .mapToLong(i -> 1L << i)
                                .sum());
            }
        }
    }

    @Test
    void affixesOfAnyLengthAreFound() {
        for (int length = 0; length < 20; length++) {
            String affix = "a".repeat(length);
            String[] rows = Stream.generate(() -> text(5, "aaaaaaa", "aaaaaaa", "a", "b"))
                    .limit(300)
                    .toArray(String[]::new);
            BytesColumn column = (BytesColumn) Column.of(Types.STRING, (Object[]) rows);
            assertThat(ByteSearch.rowsWithAffix(column, affix.getBytes(UTF_8), false))
                    .isEqualTo(Stream.of(rows)
                            .mapToLong(row -> row.startsWith(affix) ? 1 : 0)
                            .toArray());
            assertThat(ByteSearch.rowsWithAffix(column, affix.getBytes(UTF_8), true))
                    .isEqualTo(Stream.of(rows)
                            .mapToLong(row -> row.endsWith(affix) ? 1 : 0)
                            .toArray());
        }
    }

    @Test
    void aSpliceKeepsRowsApart() {
        for (int round = 0; round < 200; round++) {
            String[] rows = Stream.generate(() -> text(30, "a", "bb", "cccc", "-"))
                    .limit(random.nextInt(1, 30))
                    .toArray(String[]::new);
            String filler = text(50, "x");
            BytesColumn column = (BytesColumn) Column.of(Types.STRING, (Object[]) rows);
            Splice splice = new Splice(column);
            for (int row = 0; row < rows.length; row++) {
                for (int at = rows[row].indexOf('-'); at >= 0; at = rows[row].indexOf('-', at + 1)) {
                    splice.remove(column.offsets()[row] + at, column.offsets()[row] + at + 1);
                    splice.insert(filler.getBytes(UTF_8), 0, filler.length());
                }
                splice.endRow(row);
            }
            assertThat(IntStream.range(0, rows.length).mapToObj(splice.build()::toText))
                    .isEqualTo(
                            Stream.of(rows).map(row -> row.replace("-", filler)).toList());
        }
    }
}
