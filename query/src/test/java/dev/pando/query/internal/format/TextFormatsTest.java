package dev.pando.query.internal.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.parser.SqlParser;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormatsTest {
    private static final List<Field> ID_AND_TEXT = fields("id UInt32", "text String");
    private static final String AWKWARD = "ab ,;\t\n\r\"'\\N()[]{}:-\0\bé中";

    private final JdkScheduler scheduler = new JdkScheduler("formats");
    private final Formats formats = new Formats();
    private Settings settings = Settings.NONE.with(CoreSettings.MAX_THREADS, "3");

    @AfterEach
    void stopThreads() {
        scheduler.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CSV",
                "CSVWithNames",
                "CSVWithNamesAndTypes",
                "TSV",
                "TSVWithNames",
                "TSVWithNamesAndTypes",
                "Values",
                "Native",
                "RowBinary",
                "RowBinaryWithNames",
                "RowBinaryWithNamesAndTypes",
                "RowBinaryWithDefaults",
                "JSON",
                "JSONCompact",
                "JSONEachRow",
                "JSONStringsEachRow",
                "JSONCompactEachRowWithNamesAndTypes",
                "JSONCompactStringsEachRow",
                "JSONObjectEachRow",
                "JSONColumns",
                "JSONCompactColumns",
                "JSONColumnsWithMetadata"
            })
    void everyTypeComesBackAsItWasWritten(String format) throws IOException {
        Random random = new Random(1);
        settings = settings.with(FormatSettings.JSON_QUOTE_DENORMALS, "1");
        for (Map.Entry<String, Function<Random, Object>> kind : valuesByType().entrySet()) {
            String type = kind.getKey();
            List<Field> columns = fields(
                    "plain " + type,
                    "optional Nullable(%s)".formatted(type),
                    "list Array(Nullable(%s))".formatted(type),
                    "pairs Array(Tuple(%s, String))".formatted(type),
                    "lookup Map(String, %s)".formatted(type),
                    "codes LowCardinality(String)");
            Block.Builder builder = Block.builder(columns);
            for (int row = 0; row < 100; row++) {
                Object value = kind.getValue().apply(random);
                builder.addRow(
                        value,
                        row % 3 == 0 ? null : value,
                        Arrays.asList(value, null).subList(0, row % 3),
                        List.of(List.of(value, text(random))),
                        Map.of(text(random), value),
                        text(random));
            }
            Block rows = builder.build();
            assertThat(read(format, columns, write(format, columns, rows)))
                    .as(type)
                    .isEqualTo(toLists(rows));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CSV", "TSV", "Values", "JSON"})
    void lineBreaksInValuesSurviveEveryCutAndWindowEnd(String format) throws IOException {
        Random random = new Random(2);
        Block.Builder builder = Block.builder(ID_AND_TEXT);
        for (int row = 0; row < 44_000; row++) {
            // Lines inside a value look like rows, and one value is longer than a piece.
            builder.addRow(row, text(random) + "\n7,x".repeat(row == 20_000 ? 400_000 : random.nextInt(100)));
        }
        Block rows = builder.build();
        byte[] text = write(format, ID_AND_TEXT, rows);
        assertThat(text.length).isGreaterThan(10 << 20);
        assertThat(read(format, ID_AND_TEXT, text).equals(toLists(rows))).isTrue();
    }

    @Test
    void aWindowMayEndAtAnyByteOfARow() throws IOException {
        for (int padding = 16_350; padding < 16_390; padding++) {
            String filler = "x".repeat(padding);
            List<List<Object>> expected = List.of(List.of(1L, filler), List.of(2L, "a\"\n'b"), List.of(3L, "c"));
            assertThat(read("CSV", "1," + filler + "\r\n\r\n2,\"a\"\"\n'b\"\r\n3,c"))
                    .isEqualTo(expected);
            assertThat(read("TSV", "1\t" + filler + "\r\n2\ta\"\\\n\\'b\r\n3\tc"))
                    .isEqualTo(expected);
            assertThat(read("Values", "(1,'" + filler + "'),/*)*/(2,'a\"\\n\\'b') --(\n(3,'c');"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aBadValueDeepInTheInputNamesItsLineAndColumn() {
        assertRefused(
                "CSVWithNames",
                "text,id\n" + "\"a\nb\",1\r\n".repeat(1_200_000) + "c,oops\n",
                "Line 2400002, column 2 (id UInt32)");
        assertRefused("TSV", "1\ta\\\nb\n".repeat(1_300_000) + "oops\tc\n", "Line 2600001, column 1 (id UInt32)");
        assertRefused("CSV", "1,a\r\n\n".repeat(20_000) + "oops,c\n", "Line 40001, column 1 (id UInt32)");
        assertRefused("Values", "(1,'a'),\n".repeat(100_000) + "(2)", "Line 100001, row 100001");
    }

    @Test
    void headersAreMatchedByName() throws IOException {
        List<List<Object>> expected = List.of(List.of(1L, "a"));
        assertThat(read("CSVWithNames", "\uFEFFText,extra, id\r\na,z,1\r\n")).isEqualTo(expected);
        assertThat(read("TSVWithNamesAndTypes", "\uFEFFtext\tid\r\nString\tUInt32\r\na\t1\r\n"))
                .isEqualTo(expected);
        assertThat(read("CSV", "text,id\na,1")).isEqualTo(expected);
        assertThat(read("CSV", "id,text\nUInt32,String\n1,a")).isEqualTo(expected);
        assertThat(read("CSVWithNames", "extra,id\nz,1")).isEqualTo(List.of(List.of(1L, "")));
        assertThat(read("CSVWithNames", "id,text\n")).isEmpty();
        assertThat(read("CSVWithNamesAndTypes", "")).isEmpty();
    }

    @Test
    void aValueThatResemblesTheOnlyColumnsNameIsData() throws IOException {
        assertThat(read("CSV", fields("word String"), "Word\nb".getBytes(UTF_8)))
                .isEqualTo(List.of(List.of("Word"), List.of("b")));
    }

    @Test
    void aHeaderThatLooksMistakenIsRefusedUnlessTheUserInsists() throws IOException {
        assertRefused("CSVWithNames", "id:text\n1:a", "format_csv_delimiter");
        assertRefused("CSVWithNames", "1,a\n2,b", "The header has '1', 'a'");
        assertRefused("CSVWithNames", "id,_text\n1,a", "The header has '_text'");
        assertRefused("CSVWithNames", "id,id\n1,2", "twice");
        assertRefused("CSVWithNamesAndTypes", "id\nString\n1", "gives the type 'String'");
        settings = settings.with(FormatSettings.SKIP_UNKNOWN_FIELDS, "1");
        assertThat(read("CSVWithNames", "id,_text\n1,a")).isEqualTo(List.of(List.of(1L, "")));
        settings = settings.with(FormatSettings.SKIP_UNKNOWN_FIELDS, "0");
        assertRefused("CSVWithNames", "id,text,extra\n1,a,z", "The header has 'extra'");
    }

    @Test
    void textThatIsNotRowsIsRefusedWithTheCause() throws IOException {
        assertRefused("TSV", "1\ta\r".repeat(5000) + "2\tb\n", "CR alone");
        assertThat(read("CSV", "1,\"a\rb\"")).isEqualTo(List.of(List.of(1L, "a\rb")));
        assertRefused("CSV", "1,a\n2,\"b\n3,c\n", "never closed");
        assertRefused("CSV", "1,a\n2\n", "Line 2");
        assertRefused("CSV", "1,a,b\n", "more than 2 fields");
        assertRefused("TSV", "PK\3\4", "compressed");
        assertThatThrownBy(() -> read("CSV", ID_AND_TEXT, Arrays.copyOf("1,a".getBytes(UTF_16), 7)))
                .hasMessageContaining("UTF-16");
    }

    private static Map<String, Function<Random, Object>> valuesByType() {
        Map<String, Function<Random, Object>> values = new LinkedHashMap<>();
        for (int bits = 8; bits <= 64; bits *= 2) {
            int width = bits;
            values.put("Int" + bits, random -> random.nextLong() >> (64 - width));
            values.put("UInt" + bits, random -> new BigInteger(width, random));
        }
        values.put("Bool", Random::nextBoolean);
        values.put("Float32", random -> Float.intBitsToFloat(random.nextInt()));
        List<Double> special = List.of(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, Double.MIN_VALUE);
        values.put(
                "Float64",
                random -> random.nextInt(5) == 0
                        ? special.get(random.nextInt(4))
                        : Double.longBitsToDouble(random.nextLong()));
        values.put("Decimal(9, 2)", random -> BigDecimal.valueOf(random.nextInt() / 4, 2));
        values.put("Decimal(38, 10)", random -> new BigDecimal(new BigInteger(120, random), 10).negate());
        values.put("String", TextFormatsTest::text);
        values.put("FixedString(40)", TextFormatsTest::text);
        values.put("Enum8('it\\'s' = 1, 'a,\"b' = 2)", random -> random.nextBoolean() ? "it's" : "a,\"b");
        values.put("Date", random -> LocalDate.ofEpochDay(random.nextInt(65_536)));
        values.put("Date32", random -> LocalDate.ofEpochDay(random.nextInt(-25_000, 100_000)));
        values.put("DateTime('Asia/Tokyo')", random -> Instant.ofEpochSecond(random.nextLong(1L << 32)));
        values.put("DateTime64(3)", random -> Instant.ofEpochMilli(random.nextLong(-1L << 40, 1L << 42)));
        values.put("UUID", random -> new UUID(random.nextLong(), random.nextLong()));
        values.put("IPv4", random -> address(random, 4));
        values.put("IPv6", random -> address(random, 16));
        return values;
    }

    private static InetAddress address(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        try {
            return InetAddress.getByAddress(bytes);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(10), 0, AWKWARD.length()).forEach(at -> text.append(AWKWARD.charAt(at)));
        return text.toString();
    }

    private static List<Field> fields(String... declarations) {
        return Arrays.stream(declarations)
                .map(text -> text.split(" ", 2))
                .map(words -> new Field(words[0], TypeResolver.resolve(SqlParser.DEFAULT.type(words[1]))))
                .toList();
    }

    private void assertRefused(String format, String text, String cause) {
        assertThatThrownBy(() -> read(format, text))
                .isInstanceOf(PandoException.class)
                .hasMessageContaining(cause);
    }

    private FormatContext context() {
        return new FormatContext(
                new QueryContext(settings, "test", ZoneOffset.UTC, Instant.EPOCH, scheduler),
                (text, from, to, type) -> {
                    throw new AssertionError("Not read as a literal: " + new String(text, from, to - from, UTF_8));
                });
    }

    private byte[] write(String format, List<Field> columns, Block rows) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Format.Writer writer = formats.find(format).output().open(text, columns, context());
        writer.write(rows);
        writer.finish();
        return text.toByteArray();
    }

    private List<List<?>> read(String format, String text) throws IOException {
        return read(format, ID_AND_TEXT, text.getBytes(UTF_8));
    }

    private List<List<?>> read(String format, List<Field> columns, byte[] text) throws IOException {
        Format.Reader reader = formats.input(format).open(new ByteArrayInputStream(text), columns, context());
        List<Block> blocks = new ArrayList<>();
        for (LoadedBlock block = reader.next(); block != null; block = reader.next()) {
            blocks.add(block.rows());
        }
        return blocks.stream().flatMap(block -> toLists(block).stream()).toList();
    }

    private static List<List<?>> toLists(Block block) {
        return IntStream.range(0, block.rowCount())
                .<List<?>>mapToObj(block::row)
                .toList();
    }

    @Test
    void aMissingFormatIsToldFromAnUnknownOne() {
        assertThatThrownBy(() -> formats.find("Avro")).hasMessageContaining("NOT_IMPLEMENTED");
        assertThatThrownBy(() -> formats.find("Sideways")).hasMessageContaining("UNKNOWN_FORMAT");
    }
}
