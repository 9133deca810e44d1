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
    void everyMatchContainsTheRequiredLiteral() {
        assertThat(RequiredLiteral.of("/(?:shop|help)/[0-9]+[.]html")).isEqualTo(".html");
        for (int round = 0; round < 2000; round++) {
            String pattern = text(
                    6, "a", "b", "ab?", "b*", "a+", "(a|b)", "(?:ab)?", "[a]", "[ab]", "[^a]", "a{0,2}", "\\.", "\\w",
                    ".", "|", "(?i:B)");
            String literal = RequiredLiteral.of(pattern);
            assertThat(Stream.generate(() -> text(6, "a", "b", "."))
                            .limit(50)
                            .filter(com.google.re2j.Pattern.compile(pattern)::matches))
                    .as(pattern)
                    .allMatch(text -> text.contains(literal));
        }
    }
}
