package dev.pando.cli.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.TypeResolver;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import dev.pando.query.internal.format.Formats;
import dev.pando.query.internal.format.LoadedBlock;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * What {@code conformance/fuzz} gives to Jazzer. Any input must be read, or refused with one of Pando's own errors.
 *
 * <p>For a format, the first byte picks a member of the family, the second its columns and settings, and the rest is
 * the data. What is read is also written out, which fails on a column that was built wrongly.
 */
public final class FuzzTarget {
    private static final Map<String, List<String>> FAMILIES = Map.of(
            "sql", List.of(),
            "delimited",
                    List.of(
                            "CSV",
                            "CSVWithNames",
                            "CSVWithNamesAndTypes",
                            "TSV",
                            "TSVWithNames",
                            "TSVWithNamesAndTypes",
                            "TSVRaw",
                            "LineAsString"),
            "values", List.of("Values"),
            "json",
                    List.of(
                            "JSON",
                            "JSONCompact",
                            "JSONEachRow",
                            "JSONStringsEachRow",
                            "JSONCompactEachRowWithNames",
                            "JSONCompactEachRowWithNamesAndTypes",
                            "JSONObjectEachRow",
                            "JSONColumns",
                            "JSONCompactColumns",
                            "JSONColumnsWithMetadata"),
            "rowbinary",
                    List.of("RowBinary", "RowBinaryWithNames", "RowBinaryWithNamesAndTypes", "RowBinaryWithDefaults"),
            "native", List.of("Native"),
            "parquet", List.of("Parquet"));

    private static final List<Sample> SAMPLES = List.of(
            new Sample(
                    "a UInt8, b Nullable(String), c Float32, d Bool, e Decimal(30, 4)",
                    "(1,'x\"y',1.5,true,-2.5),(2,NULL,3,false,0)"),
            new Sample(
                    "a Date, b DateTime('Europe/Oslo'), c DateTime64(3), d UUID, e IPv6, f IPv4, g Date32",
                    "('2024-01-02','2024-01-02 03:04:05','1960-01-02 03:04:05.678','00112233-4455-6677-8899-aabbccddeeff','::1','1.2.3.4','1950-01-01')"),
            new Sample(
                    "a Array(LowCardinality(Nullable(String))), b Map(Int64, Array(Enum8('p' = 1))), c Tuple(x FixedString(2), y Nullable(Int16))",
                    "(['k',NULL],{1:['p'],2:[]},('z',NULL))"),
            new Sample("a String", "('{}')"));

    private static final int INFERS = 4;
    private static final int IS_LENIENT = 8;
    private static final long MOST_ROWS = 100_000;
    private static final Formats FORMATS = new Formats();
    private static final JdkScheduler SCHEDULER = new JdkScheduler("fuzz");
    private static final Settings STRICT =
            Settings.NONE.with(CoreSettings.MAX_THREADS, "1").with(FormatSettings.PARQUET_COMPRESSION, "none");
    private static final Settings LENIENT = STRICT.with(FormatSettings.ALLOW_ERRORS, "3")
            .with(FormatSettings.CSV_SINGLE_QUOTES, "1")
            .with(FormatSettings.CSV.allowsAnyWidth(), "1")
            .with(FormatSettings.TSV.skippedLines(), "1")
            .with(FormatSettings.JSON_IMPORT_NESTED, "1")
            .with(FormatSettings.TIME_INPUT, "best_effort_us")
            .with(FormatSettings.PARQUET_COMPRESSION, "snappy");

    private static List<String> family = List.of();

    private record Sample(List<Field> columns, String values) {
        Sample(String structure, String values) {
            this(
                    SqlParser.DEFAULT.columns(structure).stream()
                            .map(column -> new Field(column.name(), TypeResolver.resolve(column.type())))
                            .toList(),
                    values);
        }
    }

    private FuzzTarget() {}

    /** Takes the name of a family, and a directory to write its first inputs to. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        family = requireNonNull(FAMILIES.get(arguments[0]), "The targets are " + new TreeSet<>(FAMILIES.keySet()));
        for (int member = 0; member < family.size(); member++) {
            for (int choice = 0; choice < 2 * IS_LENIENT; choice++) {
                Sample sample = SAMPLES.get(choice % SAMPLES.size());
                ByteArrayOutputStream seed = new ByteArrayOutputStream();
                seed.write(new byte[] {(byte) member, (byte) choice});
                copy(
                        "Values",
                        sample.values().getBytes(UTF_8),
                        sample.columns(),
                        family.get(member),
                        seed,
                        contextOf(choice));
                Files.write(Path.of(arguments[1], member + "-" + choice), seed.toByteArray());
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try {
            if (family.isEmpty()) {
                SqlParser.DEFAULT
                        .nextStatement(input, 0, input.length)
                        .ifPresent(located -> SqlPrinter.print(located.parsed()));
            } else if (input.length >= 2) {
                read(
                        family.get((input[0] & 0xFF) % family.size()),
                        input[1] & 0xFF,
                        Arrays.copyOfRange(input, 2, input.length));
            }
        } catch (PandoException e) {
            if (e.code() == ErrorCode.LOGICAL_ERROR) {
                throw e;
            }
        }
    }

    private static void read(String format, int choice, byte[] data) throws IOException {
        FormatContext context = contextOf(choice);
        List<Field> columns = (choice & INFERS) == 0
                ? SAMPLES.get(choice % SAMPLES.size()).columns()
                : FORMATS.input(format).inferColumns(new ByteArrayInputStream(data), context);
        if (!columns.isEmpty()) {
            copy(
                    format,
                    data,
                    columns,
                    (choice & IS_LENIENT) == 0 ? "JSON" : "Native",
                    OutputStream.nullOutputStream(),
                    context);
        }
    }

    private static void copy(
            String from, byte[] data, List<Field> columns, String to, OutputStream target, FormatContext context)
            throws IOException {
        Format.Writer writer = FORMATS.find(to).output().open(target, columns, context);
        try (Format.Reader reader = FORMATS.input(from).open(new ByteArrayInputStream(data), columns, context)) {
            // A few bytes of Parquet can rightly hold billions of equal rows.
            long rows = 0;
            for (LoadedBlock block = reader.next(); block != null && rows < MOST_ROWS; block = reader.next()) {
                writer.write(block.rows());
                rows += block.rows().rowCount();
            }
        }
        writer.finish();
    }

    private static FormatContext contextOf(int choice) {
        return new FormatContext(
                new QueryContext(
                        (choice & IS_LENIENT) == 0 ? STRICT : LENIENT,
                        "default",
                        ZoneOffset.UTC,
                        Instant.EPOCH,
                        SCHEDULER),
                (text, from, to, type) -> {
                    SqlParser.DEFAULT.expressionAt(text, from, to);
                    return Optional.empty();
                });
    }
}
