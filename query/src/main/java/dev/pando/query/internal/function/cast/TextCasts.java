package dev.pando.query.internal.function.cast;

import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.value.Civil;
import dev.pando.query.internal.value.ValueParser;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Conversions to and from strings. */
final class TextCasts {
    private TextCasts() {}

    /** Returns the conversion to String. A FixedString loses its padding. */
    static Binding print(DataType from, ZoneId zone) {
        if (from instanceof FixedStringType) {
            return Binding.total(Types.STRING, operands -> {
                        Strings values = operands.strings(0);
                        return Vectors.strings(Types.STRING, operands.rows(), (row, out) -> {
                            int start = values.start(row);
                            out.write(values.bytes(), start, unpaddedEnd(values, row) - start);
                        });
                    })
                    .increasing();
        }
        if (from.representation() == Representation.BYTES) {
            return Binding.identity(Types.STRING);
        }
        ValuePrinter printer = ValuePrinter.plain(from, ValuePrinter.Style.of(zone));
        return Binding.fallible(Types.STRING, operands -> {
            Column values = operands.flat(0);
            return Vectors.strings(Types.STRING, values.size(), (row, out) -> printer.print(values, row, out));
        });
    }

    /** Returns the conversion from a string that fails on what it cannot read. */
    static Binding parse(DataType from, DataType to, ZoneId zone) {
        return parseWith(from, to, ValueParser.plain(to, zone, ValueParser.Mode.LENIENT), null);
    }

    /** Returns the conversion from a string that gives NULL or zero for what it cannot read, or an integer hold. */
    static Binding parseOrDefault(DataType from, DataType to, ZoneId zone) {
        ValueParser.Mode mode =
                to.nonNull() instanceof IntegerType ? ValueParser.Mode.STRICT : ValueParser.Mode.LENIENT;
        return parseWith(from, to, ValueParser.plain(to, zone, mode), zero(to));
    }

    /** Returns what a conversion that may not fail gives in place of an error. */
    static Column zero(DataType type) {
        return type == DateType.DATE32
                ? new LongColumn(type, new long[] {Civil.FIRST_DATE32})
                : Column.ofDefault(type, 1);
    }

    private static Binding parseWith(DataType from, DataType to, ValueParser parser, @Nullable Column fallback) {
        boolean isPadded = from instanceof FixedStringType && !Kinds.isString(to.nonNull());
        return Binding.total(to, operands -> {
                    Strings texts = operands.strings(0);
                    ColumnBuilder results = ColumnBuilder.of(to, operands.rows());
                    for (int row = 0; row < operands.rows(); row++) {
                        int end = isPadded ? unpaddedEnd(texts, row) : texts.end(row);
                        if (!parser.parse(texts.bytes(), texts.start(row), end, results)) {
                            if (fallback == null) {
                                throw ValueParser.failure(to, texts.bytes(), texts.start(row), end);
                            }
                            results.append(fallback, 0);
                        }
                    }
                    return results.build();
                })
                .failingIf(fallback == null);
    }

    private static int unpaddedEnd(Strings values, int row) {
        int end = values.end(row);
        while (end > values.start(row) && values.bytes()[end - 1] == 0) {
            end--;
        }
        return end;
    }
}
