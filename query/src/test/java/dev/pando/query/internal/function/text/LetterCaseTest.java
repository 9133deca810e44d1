package dev.pando.query.internal.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.type.Types;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LetterCaseTest {
    @Test
    void everyCodePointIsConvertedAsTheJdkDoes() {
        String[] rows = IntStream.range(0, 0x2_0000)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .mapToObj(point -> "Яz" + Character.toString(point))
                .toArray(String[]::new);
        BytesColumn column = (BytesColumn) Column.of(Types.STRING, (Object[]) rows);
        BytesColumn lower = LetterCase.LOWER.ofUnicode(column);
        BytesColumn upper = LetterCase.UPPER.ofUnicode(column);
        assertThat(IntStream.range(0, rows.length)
                        .filter(row -> !lower.toText(row).equals(rows[row].toLowerCase(Locale.ROOT))
                                || !upper.toText(row).equals(rows[row].toUpperCase(Locale.ROOT)))
                        .mapToObj(row -> rows[row]))
                .isEmpty();
    }

    @Test
    void onlyAsciiLettersChangeAmongAllBytes() {
        byte[] bytes = new byte[259];
        byte[] expected = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) i;
            expected[i] = (byte) (i >= 'A' && i <= 'Z' ? i + 32 : i);
        }
        BytesColumn column = new BytesColumn(Types.STRING, bytes, new int[] {0, bytes.length}, 1);
        assertThat(LetterCase.LOWER.ofAscii(Types.STRING, column).toBytes(0)).isEqualTo(expected);
    }
}
