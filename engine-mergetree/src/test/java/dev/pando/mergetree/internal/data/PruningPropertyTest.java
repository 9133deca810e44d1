package dev.pando.mergetree.internal.data;

import static dev.pando.mergetree.internal.data.TableOfParts.split;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares pruned reads with unpruned ones, over random keys and filters and the values at which they go wrong. */
class PruningPropertyTest extends PartsTestBase {
    private static final int ROWS = 48;
    private static final String NUMBERS =
            "0; 1; -1; 2; 2.5; 3; 127; 128; 255; 259; -129; 2147483647; -2147483648; 9223372036854775808; 18446744073709551615; 1e30; nan; inf; -inf; -0.0; 0.1; NULL; toDecimal32(2.5, 1)";
    private static final String TIMES =
            "'1970-01-01'; '2023-12-31'; '2024-01-01'; toDate('2024-01-01'); toDate('2149-06-06'); toDateTime('2023-12-31 23:30:00'); toDateTime64('2024-01-01 00:00:00.5', 1); toDate32('1960-01-01'); 0; 1; 52; 19723; 202401";
    private static final String TIME_FUNCTIONS =
            "@; toDate(@); toYYYYMM(@); toISOWeek(@); toDayOfMonth(@); toStartOfMonth(@); toDateTime(@); toMonday(@); toYear(toDate(@))";
    private static final String STRINGS =
            "''; 'a'; 'a\\0'; 'ab'; 'ab%'; 'abc'; 'a_c'; 'b'; '\\xFF'; 'a\\xFF'; toFixedString('a', 2)";

    /** A type of column, the values that it holds, functions of it, and what those are compared with. */
    private record Kind(String type, String values, String functions, String constants) {}

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "UInt8",
                    "0; 1; 2; 3; 127; 128; 255",
                    "@; toInt8(@); -@; @ % 2; @ + 1; intDiv(@, 2); 3 - @; toString(@)",
                    NUMBERS),
            new Kind(
                    "Int32",
                    "-2147483648; -129; -1; 0; 1; 2; 3; 256; 2147483647",
                    "@; toUInt8(@); abs(@); -@; @ * -2; toUInt32(@); toFloat32(@); @ / 2",
                    NUMBERS),
            new Kind(
                    "UInt64",
                    "0; 1; 3; 9223372036854775807; 9223372036854775808; 18446744073709551615",
                    "@; toInt64(@); @ + 1; @ - 1; toFloat64(@); intHash32(@)",
                    NUMBERS),
            new Kind(
                    "Nullable(Int16)",
                    "NULL; -1; 0; 1; 2; 300",
                    "@; ifNull(@, 2); toUInt8(@); -@; assumeNotNull(@)",
                    NUMBERS),
            new Kind(
                    "Float64",
                    "nan; -inf; -1.5; -0.0; 0; 0.1; 2; 2.5; inf",
                    "@; -@; abs(@); 1 / @; @ * 0; toFloat32(@); floor(@); isNaN(@)",
                    NUMBERS),
            new Kind(
                    "Nullable(Float32)",
                    "NULL; nan; -inf; -0.0; 0; 0.1; 2; inf",
                    "@; -@; @ + 1; toFloat64(@)",
                    NUMBERS),
            new Kind("Decimal(9, 2)", "-1; 0; 0.1; 2.49; 2.5; 3", "@; -@; toInt8(@); toFloat64(@)", NUMBERS),
            new Kind(
                    "Date",
                    "'1970-01-01'; '2023-12-31'; '2024-01-01'; '2024-02-01'; '2107-01-01'; '2149-06-06'",
                    TIME_FUNCTIONS,
                    TIMES),
            new Kind(
                    "Date32",
                    "'1900-01-01'; '1969-12-31'; '2023-12-31'; '2024-01-01'; '2150-01-01'; '2299-12-31'",
                    TIME_FUNCTIONS,
                    TIMES),
            new Kind(
                    "DateTime",
                    "0; '2023-12-31 23:30:00'; '2024-01-01 00:00:00'; '2024-01-01 23:00:00'; 4294967295",
                    TIME_FUNCTIONS + "; toHour(@)",
                    TIMES),
            new Kind(
                    "DateTime64(3)",
                    "'1960-01-01 00:00:00'; '2023-12-31 23:30:00'; '2024-01-01 00:00:00.5'; '2200-01-01 00:00:00'",
                    TIME_FUNCTIONS,
                    TIMES),
            new Kind("String", STRINGS, "@; @; length(@); lower(@)", STRINGS + "; 1"),
            new Kind("LowCardinality(Nullable(String))", "NULL; " + STRINGS, "@", STRINGS),
            new Kind("FixedString(3)", STRINGS, "@; toString(@)", STRINGS),
            new Kind(
                    "Enum8('b' = -3, 'ab' = 1, 'a' = 5)",
                    "'a'; 'ab'; 'b'",
                    "@; toString(@); toInt8(@)",
                    "'a'; 'ab'; 'b'; 'c'; 0; 1; 5"));

    private static final List<String> INDEX_TYPES = List.of("minmax", "set(0)", "set(2)", "bloom_filter(0.001)");

    private static final String TEXTS =
            "''; 'a'; 'ab'; 'ab cd'; 'cd ab'; 'abcd'; 'b c'; ' ab '; 'ab_cd'; 'ab%cd'; 'ab\\\\cd'; 'ab\\0'; 'é ab'";
    private static final String PATTERNS = TEXTS
            + "; '%ab%'; '% ab %'; 'ab %'; '% cd'; 'a_ cd'; '%b c%'; 'ab\\\\_cd'; 'ab\\\\%%'; 'ab\\\\\\\\cd'; '_ ab'; '%'";
    private static final String ELEMENTS = "0; 1; -1; 2; 2.5; -0.0; nan; NULL; 255; 18446744073709551615";

    private Random random;
    private List<Kind> kinds;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void m5m6KeysNeverChangeAnAnswer(int batch) {
        compare(batch * 40, 40, () -> createTable(true), () -> condition(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void m5m6SkipIndexesNeverChangeAnAnswer(int batch) {
        compare(1000 + batch * 40, 40, () -> createTable(false), () -> condition(2));
    }

    @Test
    void m5SearchesInArraysMapsAndTextNeverChangeAnAnswer() {
        compare(2000, 60, this::createTableToSearch, () -> search(1));
    }

    private void compare(int firstSeed, int seeds, Runnable create, Supplier<String> filters) {
        int compared = 0;
        int pruned = 0;
        for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
            random = new Random(seed * 7919L);
            create.run();
            table.reopen(FrozenDisk.create());
            for (int query = 0; query < 50; query++) {
                String filter = filters.get();
                table.sessionZone = query % 5 == 0 ? ZoneId.of("Asia/Tokyo") : ZoneOffset.UTC;
                Optional<List<String>> expected =
                        attempt(filter, "use_primary_key=0", "use_partition_pruning=0", "use_skip_indexes=0");
                if (expected.isPresent()) {
                    assertThat(table.select("id", filter))
                            .as("seed %d: %s in %s of %s", seed, filter, table.sessionZone, table.history.current())
                            .isEqualTo(expected.get());
                    compared++;
                    if (pruned <= 7 * seeds
                            && attempt(filter, "max_rows_to_read=" + (ROWS - 1)).isPresent()) {
                        pruned++;
                    }
                }
            }
        }
        // Many random filters are ill-typed; enough of the others must reach an index for the test to mean something.
        assertThat(compared).isGreaterThan(20 * seeds);
        assertThat(pruned).isGreaterThan(7 * seeds);
    }

    private Optional<List<String>> attempt(String filter, String... settings) {
        try {
            return Optional.of(table.select("id", filter, settings));
        } catch (PandoException e) {
            assertThat(e.code()).as("%s: %s", filter, e.getMessage()).isNotEqualTo(ErrorCode.LOGICAL_ERROR);
            return Optional.empty();
        }
    }

    /** Without keys, all that is pruned is due to the skip indexes. */
    private void createTable(boolean hasKeys) {
        kinds = Stream.generate(() -> KINDS.get(random.nextInt(KINDS.size())))
                .limit(3)
                .toList();
        table.create(
                "c0 %s; c1 %s; c2 %s; id UInt32".formatted(kinds.get(0).type, kinds.get(1).type, kinds.get(2).type),
                hasKeys && random.nextInt(3) == 0 ? subject(random.nextInt(3)) : "",
                IntStream.range(0, hasKeys ? 1 + random.nextInt(3) : 0)
                        .mapToObj(this::subject)
                        .collect(Collectors.joining("; ")),
                "index_granularity=" + (1 + random.nextInt(3)),
                "allow_nullable_key=1",
                "allow_floating_point_partition_key=1");
        for (int index = hasKeys ? 3 : 0; index < 4; index++) {
            addIndex("i" + index);
        }
        for (int first = 0; first < ROWS; first += ROWS / 2) {
            String values = kinds.stream()
                    .map(kind -> Stream.generate(() -> "CAST(" + pick(kind.values) + " AS " + kind.type + ")")
                            .limit(ROWS / 2)
                            .collect(Collectors.joining(", ", "[", "][n + 1]; ")))
                    .collect(Collectors.joining());
            table.insert(ROWS / 2, values + "n + " + first);
        }
        if (random.nextBoolean()) {
            table.merge();
        }
    }

    private void addIndex(String name) {
        int column = random.nextInt(3);
        String elements = subject(column) + (random.nextInt(3) == 0 ? "; " + subject((column + 1) % 3) : "");
        // A Bloom filter takes no decimals.
        boolean hasDecimals = kinds.stream().anyMatch(kind -> kind.type.startsWith("Decimal"));
        table.addIndex(
                name,
                elements,
                INDEX_TYPES.get(random.nextInt(INDEX_TYPES.size() - (hasDecimals ? 1 : 0))),
                1 + random.nextInt(2));
    }

    private void createTableToSearch() {
        String number = pick("UInt8; UInt64; Int64; Float32; Nullable(Float64)");
        String element = number.contains("Float")
                ? "0; -0.0; 1; 2.5; nan" + (number.contains("Nullable") ? "; NULL" : "")
                : "0; 1; 2; -1";
        String text = pick("String; FixedString(6); Nullable(String)");
        table.create(
                "s %s; a Array(%s); t Array(String); m Map(String, String); id UInt32".formatted(text, number),
                "",
                "",
                "index_granularity=" + (1 + random.nextInt(2)));
        table.addIndex("numbers", "a", pick("bloom_filter(0.001); bloom_filter; set(0); minmax"), 1);
        for (String indexed : split("s; t; mapKeys(m); mapValues(m)")) {
            table.addIndex(
                    indexed,
                    indexed,
                    pick("bloom_filter(0.001); tokenbf_v1(64, 2, 0); ngrambf_v1(2, 64, 2, 7); set(0)"),
                    1);
        }
        Supplier<String> texts = () -> oneForEachRow(() -> pick(TEXTS));
        Supplier<String> numbers = () -> oneForEachRow(() -> "CAST(" + pick(element) + " AS " + number + ")");
        table.insert(
                ROWS,
                "%s; arraySlice([%s, %s], 1, n %% 3); arraySlice([%s, %s], 1, n %% 4); map(%s, %s); n"
                        .formatted(
                                texts.get(),
                                numbers.get(),
                                numbers.get(),
                                texts.get(),
                                texts.get(),
                                texts.get(),
                                texts.get()));
    }

    private static String oneForEachRow(Supplier<String> values) {
        return Stream.generate(values).limit(ROWS).collect(Collectors.joining(", ", "[", "][n + 1]"));
    }

    /** In the templates, {@code $} is a text, {@code ~} a pattern, and {@code #} a number. */
    private String search(int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            return pick("(; NOT (") + search(depth - 1) + pick(") AND (; ) OR (") + search(depth - 1) + ")";
        }
        String template = pick(
                "s = $; s IN ($, $); s LIKE ~; s LIKE ~; s NOT LIKE ~; s ILIKE ~; hasToken(s, 'ab'); hasToken(s, 'b'); "
                        + "startsWith(s, $); endsWith(s, $); startsWith($, s); multiSearchAny(s, [$, $]); has([$, $], s); "
                        + "has(a, #); has(a, #); hasAny(a, [#, #]); hasAll(a, [#, #]); hasAll([#, #], a); hasAny([#], a); "
                        + "hasAll(a, []); hasAny(a, []); a[1] = #; a[2] IN (0, 1); has(t, $); has(t, toFixedString($, 6)); hasAny(t, [$, $]); "
                        + "hasAll(t, [$, $]); t[2] = $; mapContains(m, $); m[$] = $; m[$] != ''; m[$] > $; has(mapValues(m), $)");
        return Pattern.compile("[$~#]")
                .matcher(template)
                .replaceAll(mark -> Matcher.quoteReplacement(pick(
                        switch (mark.group()) {
                            case "$" -> TEXTS;
                            case "~" -> PATTERNS;
                            default -> ELEMENTS;
                        })));
    }

    private String condition(int depth) {
        int column = random.nextInt(3);
        String subject = subject(column);
        Supplier<String> constant =
                () -> pick(random.nextBoolean() ? kinds.get(column).constants : kinds.get(column).values);
        String comparison = pick("=; !=; <; <=; >; >=");
        return switch (random.nextInt(depth == 0 ? 10 : 15)) {
            case 0, 1, 2 -> subject + " " + comparison + " " + constant.get();
            case 3 -> constant.get() + " " + comparison + " " + subject;
            case 4 -> subject + pick(" ;  NOT ") + "BETWEEN " + constant.get() + " AND " + constant.get();
            case 5, 6 -> subject + pick(" ;  NOT ") + "IN (" + constant.get() + ", " + constant.get() + ")";
            case 7 -> pick("@ IS NULL; @ IS NOT NULL; @").replace("@", subject);
            case 8 ->
                kinds.get(column).type.contains("String")
                        ? pick("@ LIKE 'a%'; @ NOT LIKE 'a%'; @ LIKE 'ab\\\\%'; @ NOT LIKE 'a%c'; @ LIKE 'a_c'; @ NOT LIKE 'ab'; startsWith(@, 'a\\xFF')")
                                .replace("@", subject)
                        : subject + " = " + constant.get();
            case 9 ->
                "(c0, c1) "
                        + (random.nextBoolean() ? comparison + " " + pair() : "IN (" + pair() + ", " + pair() + ")");
            case 10, 11 -> "NOT (" + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + pick(") AND (; ) OR (") + condition(depth - 1) + ")";
        };
    }

    private String pair() {
        return "(" + pick(kinds.get(0).values) + ", " + pick(kinds.get(1).values) + ")";
    }

    private String subject(int column) {
        return random.nextBoolean()
                ? "c" + column
                : pick(kinds.get(column).functions).replace("@", "c" + column);
    }

    private String pick(String choices) {
        List<String> list = split(choices);
        return list.get(random.nextInt(list.size()));
    }
}
