package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.function.order.Ordering;
import dev.pando.query.internal.value.ValueParser;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Conversions that keep a value or else mark it as lost: for IN, a comparison's constant, and accurateCast. */
public final class ExactCasts {
    private ExactCasts() {}

    /** Returns those of the elements that a value of a plain, non-null type can equal, in that type. */
    public static Column setElements(Column elements, DataType type, ZoneId zone) {
        Column source = elements.flat();
        boolean[] lost = new boolean[source.size()];
        Column converted = convertElements(source, type, zone, lost);
        int[] kept = new int[source.size()];
        int count = Vectors.rowsWhere(lost, false, source.size(), kept);
        return count == source.size() ? converted : converted.take(kept, count);
    }

    private static Column convertElements(Column source, DataType type, ZoneId zone, boolean[] lost) {
        int size = source.size();
        if (source instanceof NullableColumn nullable) {
            for (int row = 0; row < size; row++) {
                lost[row] |= nullable.isNull(row);
            }
            return convertElements(nullable.values(), type, zone, lost);
        }
        if (type instanceof NullableType nullable) {
            return new NullableColumn(convertElements(source, nullable.inner(), zone, lost), new boolean[size]);
        }
        if (source.type() instanceof NothingType || type instanceof NothingType) {
            Arrays.fill(lost, true);
            return Column.ofDefault(type, size).flat();
        }
        if (source instanceof TupleColumn tuples
                && type instanceof TupleType target
                && tuples.elements().size() == target.elements().size()) {
            return new TupleColumn(
                    type,
                    IntStream.range(0, target.elements().size())
                            .mapToObj(i -> convertElements(
                                    tuples.elements().get(i), target.elements().get(i), zone, lost))
                            .toList(),
                    size);
        }
        if (source.type().equals(type)) {
            return source;
        }
        boolean isText = Kinds.isString(source.type());
        boolean isPrinted =
                type instanceof StringType && !(source instanceof TupleColumn || source instanceof ArrayColumn);
        if (!isText && !isPrinted && Ordering.between(source.type(), type, zone).isEmpty()) {
            throw new PandoException(ErrorCode.TYPE_MISMATCH, "IN cannot look for " + type + " among " + source.type());
        }
        if (isText && !(type instanceof EnumType) && !Kinds.isString(type)) {
            requireWellFormed((BytesColumn) source, type, lost, zone);
        }
        return convert(source, type, zone, lost);
    }

    private static void requireWellFormed(BytesColumn texts, DataType type, boolean[] skipped, ZoneId zone) {
        ValueParser parser = ValueParser.plain(type, zone, ValueParser.Mode.LENIENT);
        ColumnBuilder ignored = ColumnBuilder.of(type, texts.size());
        for (int row = 0; row < texts.size(); row++) {
            if (!skipped[row]
                    && !parser.parse(texts.bytes(), texts.offsets()[row], texts.offsets()[row + 1], ignored)) {
                throw mismatch(texts.toText(row), type);
            }
        }
    }

    /** Returns the error for a string that is compared with a type whose value it does not spell. */
    public static PandoException mismatch(String text, DataType type) {
        return new PandoException(
                ErrorCode.TYPE_MISMATCH, "Cannot read the string " + Quoting.string(text) + " as " + type);
    }

    /** Converts a flat column without NULLs to a plain type, and sets {@code lost} where the value is not kept. */
    public static Column convert(Column source, DataType type, ZoneId zone, boolean[] lost) {
        if (source instanceof BytesColumn texts && source.type() instanceof StringType) {
            ValueParser parser = ValueParser.plain(type, zone, ValueParser.Mode.STRICT);
            ColumnBuilder results = ColumnBuilder.of(type, source.size());
            for (int row = 0; row < source.size(); row++) {
                if (!parser.parse(texts.bytes(), texts.offsets()[row], texts.offsets()[row + 1], results)) {
                    lost[row] = true;
                    results.appendDefault();
                }
            }
            return results.build();
        }
        Column results = applyWherePossible(Casts.between(source.type(), type, zone), source, lost);
        Ordering.between(source.type(), type, zone).ifPresent(ordering -> {
            for (int row = 0; row < source.size(); row++) {
                int outcome = ordering.compare(source, row, results, row);
                boolean isNaNKept = outcome == Ordering.UNORDERED && type instanceof FloatType;
                lost[row] |= outcome != 0 && !isNaNKept;
            }
        });
        return results;
    }

    private static Column applyWherePossible(Binding cast, Column source, boolean[] failed) {
        try {
            return cast.apply(source);
        } catch (PandoException someRowFails) {
            ColumnBuilder results = ColumnBuilder.of(cast.type(), source.size());
            for (int row = 0; row < source.size(); row++) {
                try {
                    results.append(cast.apply(source.slice(row, row + 1)), 0);
                } catch (PandoException thisRowFails) {
                    results.appendDefault();
                    failed[row] = true;
                }
            }
            return results.build();
        }
    }
}
