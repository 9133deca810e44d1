package dev.pando.query.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.LongColumn;
import dev.pando.core.type.IntegerType;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IntegerParserTest {
    @Test
    void takesExactlyTheNumbersThatFitWhereverTheyLie() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            IntegerType type = IntegerType.of(8 << random.nextInt(4), random.nextBoolean());
            byte[] text = new byte[1 + random.nextInt(30)];
            for (int at = 0; at < text.length; at++) {
                text[at] = (byte) (random.nextInt(40) == 0 ? random.nextInt(256) : '0' + random.nextInt(10));
            }
            int from = random.nextInt(text.length);
            int to = from + 1 + random.nextInt(text.length - from);
            text[from] = type.isSigned() && random.nextInt(4) == 0 ? (byte) '-' : text[from];
            String field = new String(text, from, to - from, ISO_8859_1);
            boolean fits = field.matches(type.isSigned() ? "[-+]?[0-9]+" : "[+]?[0-9]+")
                    && new BigInteger(field).bitLength() <= type.bits() - (type.isSigned() ? 1 : 0);
            LongColumn.Builder values = new LongColumn.Builder(type, 1);

            assertThat(new IntegerParser(type, true).parse(text, from, to, values))
                    .as("%s as %s", field, type)
                    .isEqualTo(fits);
            if (fits) {
                assertThat(values.build().values()[0]).as(field).isEqualTo(new BigInteger(field).longValue());
            }
        }
    }
}
