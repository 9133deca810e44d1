package dev.pando.testkit.internal.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A column of each type, as an expression over {@code k} that runs through its edge values and ordinary ones. */
public final class SampleColumns {
    /** A column's type, and its value in the row {@code k}. */
    public record Sample(String type, String value) {}

    private static final String HASH = "intHash64(k)";
    private static final String TEXT = "['', 'a', 'ü\\0\\n', unhex('FF00FE'), 'a', repeat(toString(k), 40)][k % 6 + 1]";

    private SampleColumns() {}

    public static List<Sample> all() {
        List<Sample> samples = new ArrayList<>();
        for (int bits = Byte.SIZE; bits <= Long.SIZE; bits *= 2) {
            String edges =
                    "[0, 1, toUInt64(-1), bitShiftLeft(toUInt64(1), %1$d), toUInt64(bitShiftLeft(toUInt64(1), %1$d) - 1), k, %2$s][k %% 7 + 1]"
                            .formatted(bits - 1, HASH);
            samples.add(new Sample("UInt" + bits, edges));
            samples.add(new Sample("Int" + bits, edges));
        }
        for (String type : List.of("Float32", "Float64")) {
            samples.add(new Sample(type, "[0., -0., nan, inf, -inf, 5e-324, 1.7e308, k / 7, k / 100][k % 9 + 1]"));
        }
        Stream.of(
                        "Bool: k % 3 = 0",
                        "Decimal(9, 2): ['0', '-9999999.99', '9999999.99', toString(k)][k % 4 + 1]",
                        "Decimal(18, 4): ['0', '-99999999999999.9999', toString(k)][k % 3 + 1]",
                        "Decimal(38, 0): ['0', concat('-', repeat('9', 38)), toString(" + HASH + ")][k % 3 + 1]",
                        "Date: toUInt16(" + HASH + ")",
                        "Date32: ['1900-01-01', '2299-12-31', '2025-01-01'][k % 3 + 1]",
                        "DateTime('UTC'): toUInt32(" + HASH + ")",
                        "DateTime64(6, 'UTC'): ['1900-01-01 00:00:00', '2025-01-01 01:02:03.456789'][k % 2 + 1]",
                        "Enum8('low' = -128, 'high' = 127): ['low', 'high'][k % 2 + 1]",
                        "Enum16('low' = -32768, 'high' = 32767): ['low', 'high'][k % 2 + 1]",
                        "UUID: concat('ffffffff-0000-4000-8000-', leftPad(toString(k), 12, '0'))",
                        "IPv4: toUInt32(" + HASH + ")",
                        "IPv6: concat('ffff::', toString(k % 9999))",
                        "String: " + TEXT,
                        "FixedString(3): ['', 'abc', 'a'][k % 3 + 1]",
                        "LowCardinality(String): " + TEXT,
                        "LowCardinality(Nullable(String)): nullIf(" + TEXT + ", 'a')",
                        "Nullable(Int32): if(k % 3 = 0, NULL, k)",
                        "Nullable(String): nullIf(" + TEXT + ", '')",
                        "Nullable(Float64): NULL",
                        "Array(UInt16): range(k % 4)",
                        "Array(Array(Nullable(String))): arrayMap(n -> arrayMap(m -> nullIf(toString(m), '1'), range(n)), range(k % 5))",
                        "Array(LowCardinality(String)): arrayMap(n -> toString(n), range(intDiv(k, 16) % 3))",
                        "Tuple(UInt8, String): (k % 256, " + TEXT + ")",
                        "Array(Tuple(id Int64, tags Array(String))): arrayMap(n -> (n, [toString(k)]), range(k % 3))",
                        "Map(String, Array(UInt8)): map(toString(k), range(k % 3))",
                        "SimpleAggregateFunction(max, UInt32): k")
                .map(line -> line.split(": ", 2))
                .forEach(line -> samples.add(new Sample(line[0], line[1])));
        return samples;
    }
}
