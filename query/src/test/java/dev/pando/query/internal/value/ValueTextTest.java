package dev.pando.query.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parsers and printers agree with the JDK's slow and exact ones. */
class ValueTextTest {
    private static final ZoneId UTC = ZoneId.of("UTC");

    private final SplittableRandom random = new SplittableRandom(5);

    private static String print(Column column) {
        ByteWriter out = new ByteWriter();
        ValuePrinter.plain(column.type(), ValuePrinter.Style.of(UTC)).print(column, 0, out);
        return new String(out.toByteArray(), UTF_8);
    }

    private static Optional<Object> parse(DataType type, String text) {
        ColumnBuilder builder = ColumnBuilder.of(type, 1);
        byte[] bytes = text.getBytes(UTF_8);
        boolean parsed = ValueParser.plain(type, UTC, ValueParser.Mode.STRICT).parse(bytes, 0, bytes.length, builder);
        assertThat(builder.size()).as(text).isEqualTo(parsed ? 1 : 0);
        return parsed ? Optional.of(builder.build().get(0)) : Optional.empty();
    }

    @Test
    void floatsPrintTheFewestDigitsThatReadBack() {
        for (int round = 0; round < 20_000; round++) {
            boolean single = round % 2 == 0;
            double value = switch (round / 2 % 3) {
                case 0 -> single ? Float.intBitsToFloat(random.nextInt()) : Double.longBitsToDouble(random.nextLong());
                case 1 -> Math.scalb(1.0, single ? random.nextInt(-149, 128) : random.nextInt(-1074, 1024));
                default -> Double.parseDouble(random.nextInt(1, 100_000) + "e" + random.nextInt(-25, 25));
            };
            if (Double.isFinite(value)) {
                double held = single ? (float) value : value;
                String text = print(new DoubleColumn(single ? Types.FLOAT32 : Types.FLOAT64, new double[] {held}));
                assertThat(new BigDecimal(text)).isEqualByComparingTo(shortest(held, single));
            }
        }
    }

    private static BigDecimal shortest(double value, boolean single) {
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP, RoundingMode.DOWN)) {
                String rounded = exact.round(new MathContext(digits, mode)).toString();
                if ((single ? Float.parseFloat(rounded) : Double.parseDouble(rounded)) == value) {
                    return new BigDecimal(rounded);
                }
            }
        }
    }

    private String digits(int most) {
        return random.ints(random.nextInt(1, most + 1), 0, 10)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining());
    }

    @Test
    void fractionsParseExactly() {
        for (int round = 0; round < 20_000; round++) {
            String text = (random.nextBoolean() ? "-" : "") + digits(round % 2 == 0 ? 6 : 32) + "." + digits(10)
                    + (round % 3 == 0 ? "e" + random.nextInt(-20, 20) : "");
            assertThat(parse(Types.FLOAT64, text)).contains(Double.parseDouble(text));
            assertThat(parse(Types.FLOAT32, text)).contains(Float.parseFloat(text));
            for (DecimalType type : List.of(new DecimalType(7, 2), new DecimalType(18, 9), new DecimalType(38, 8))) {
                BigDecimal value = new BigDecimal(text).setScale(type.scale(), RoundingMode.DOWN);
                boolean fits = value.precision() <= type.precision();
                assertThat(parse(type, text))
                        .as(text)
                        .isEqualTo(Optional.of(value).filter(any -> fits));
                if (fits) {
                    assertThat(print(Column.of(type, value)))
                            .isEqualTo(value.stripTrailingZeros().toPlainString());
                }
            }
        }
    }

    @Test
    void strictIntegersAreExactlyThoseInRange() {
        for (int round = 0; round < 5000; round++) {
            IntegerType type = IntegerType.of(8 << random.nextInt(4), random.nextBoolean());
            BigInteger edge =
                    BigInteger.ONE.shiftLeft(random.nextInt(67)).add(BigInteger.valueOf(random.nextInt(-2, 3)));
            BigInteger value = random.nextBoolean() ? edge : edge.negate();
            boolean fits = type.isSigned()
                    ? value.bitLength() < type.bits()
                    : (value.signum() >= 0 && value.bitLength() <= type.bits());
            assertThat(parse(type, value.toString()).map(parsed -> print(Column.of(type, parsed))))
                    .as(type + " " + value)
                    .isEqualTo(Optional.of(value.toString()).filter(any -> fits));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "Pacific/Apia"})
    void timesFollowTheZonesRules(String name) {
        ZoneId zone = ZoneId.of(name);
        DataType type = new DateTime64Type(0, Optional.of(zone));
        ValuePrinter printer = ValuePrinter.plain(type, ValuePrinter.Style.of(UTC));
        ValueParser parser = ValueParser.plain(type, UTC, ValueParser.Mode.STRICT);
        for (int round = 0; round < 5000; round++) {
            Instant near = Instant.ofEpochSecond(random.nextLong(-2_000_000_000L, 10_000_000_000L));
            Instant center = Optional.ofNullable(zone.getRules().nextTransition(near))
                    .map(change -> change.getInstant())
                    .orElse(near);
            ZonedDateTime time = center.plusSeconds(random.nextInt(-7200, 7200)).atZone(zone);
            ByteWriter out = new ByteWriter();
            printer.print(Column.of(type, time.toInstant()), 0, out);
            assertThat(new String(out.toByteArray(), UTF_8)).isEqualTo(String.format(Locale.ROOT, "%tF %<tT", time));
            ColumnBuilder parsed = ColumnBuilder.of(type, 1);
            assertThat(parser.parse(out.array(), 0, out.size(), parsed)).isTrue();
            assertThat(parsed.build().get(0))
                    .isEqualTo(time.withEarlierOffsetAtOverlap().toInstant());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29",
                "2024-13-01",
                "2024-04-31",
                "1969-12-31",
                "2150-01-01",
                "2024-01-01x",
                "2024-01",
                ""
            })
    void strictModeRefusesImpossibleDates(String text) {
        assertThat(parse(Types.DATE, text)).isEmpty();
        assertThat(parse(Types.DATE_TIME, text + " 00:00:00")).isEmpty();
    }

    @Test
    void damagedTextIsRefusedWholeOrReadsBackTheSame() {
        DataType type = Types.map(
                Types.STRING,
                Types.array(Types.tuple(Types.nullable(Types.IPV6), Types.DATE_TIME, Types.decimal(9, 2), Types.UUID)));
        String whole =
                "{'it\\'s':[('1::ff:2','2024-01-02 03:04:05',-1.5,'01234567-89ab-cdef-0123-456789abcdef')],'':[]}";
        assertThat(print(Column.of(type, parse(type, whole).orElseThrow()))).isEqualTo(whole);
        for (int round = 0; round < 20_000; round++) {
            int at = random.nextInt(whole.length());
            String damaged = whole.substring(0, at)
                    + "'\\[](){},:.-0e ".charAt(random.nextInt(15))
                    + whole.substring(Math.min(whole.length(), at + random.nextInt(6)));
            parse(type, damaged)
                    .ifPresent(value -> assertThat(parse(type, print(Column.of(type, value))))
                            .contains(value));
        }
    }
}
