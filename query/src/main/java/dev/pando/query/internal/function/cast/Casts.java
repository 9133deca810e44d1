package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.column.WideColumn;
import dev.pando.core.internal.expression.ExpressionCompiler.Monotonicity;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Vectors;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the conversion between two plain types, and handles those of Nullable and nested types itself. */
public final class Casts {
    private Casts() {}

    /** Returns the conversion, or fails if there is none. {@code zone} is for times whose type names none. */
    public static Binding between(DataType from, DataType to, ZoneId zone) {
        if (from.equals(to)) {
            return Binding.identity(to);
        }
        if (from instanceof NothingType || (from.equals(Kinds.NULL) && to instanceof NullableType)) {
            return Binding.total(to, operands -> Column.ofDefault(to, operands.rows()));
        }
        if (from instanceof NullableType nullable) {
            return fromNullable(between(nullable.inner(), to, zone));
        }
        if (to instanceof NullableType nullable) {
            return isParsed(from, nullable.inner())
                    ? TextCasts.parseOrDefault(from, to, zone)
                    : toNullable(between(from, nullable.inner(), zone));
        }
        if (from instanceof AggregateFunctionType source
                && to instanceof AggregateFunctionType target
                && StateTypes.areInterchangeable(source, target)) {
            return Binding.identity(to);
        }
        if (to instanceof StringType) {
            return TextCasts.print(from, zone);
        }
        if (Kinds.isString(from)) {
            return isParsed(from, to) ? TextCasts.parse(from, to, zone) : Reinterpretations.between(from, to);
        }
        if (to.representation() == Representation.ARRAY && from.representation() == Representation.ARRAY) {
            return arrays(from, to, zone);
        }
        if (to instanceof MapType
                && from instanceof TupleType sides
                && sides.elements().size() == 2
                && sides.elements().stream().allMatch(ArrayType.class::isInstance)) {
            Binding pairs = zipped(sides);
            return chain(pairs, arrays(pairs.type(), to, zone));
        }
        if (to instanceof TupleType target && from instanceof TupleType source) {
            return tuples(source, target, zone);
        }
        boolean isNumeric = Kinds.isNumber(from) || from.representation() == Representation.LONG;
        if (isNumeric && Kinds.isDateOrTime(to)) {
            return TimeCasts.between(from, to, zone);
        }
        if (isNumeric && (Kinds.isNumber(to) || to.representation() == Representation.LONG)) {
            return NumberCasts.between(from, to);
        }
        if (from instanceof IpType && to instanceof IpType) {
            return to == IpType.IPV6
                    ? chain(TextCasts.print(from, zone), TextCasts.parse(Types.STRING, to, zone))
                    : toIpv4();
        }
        throw unsupported(from, to);
    }

    /** Returns whether a conversion reads text. Sixteen bytes are an IPv6 address as they are. */
    static boolean isParsed(DataType from, DataType to) {
        return Kinds.isString(from)
                && !(to instanceof StringType)
                && !(to == IpType.IPV6 && from.equals(Types.fixedString(16)));
    }

    private static PandoException unsupported(DataType from, DataType to) {
        ErrorCode code = ErrorCode.NOT_IMPLEMENTED;
        if (to.representation() == Representation.ARRAY || to instanceof TupleType) {
            code = ErrorCode.TYPE_MISMATCH;
        } else if (from.representation() == Representation.ARRAY || from instanceof TupleType) {
            code = ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT;
        } else if (from instanceof AggregateFunctionType || to instanceof AggregateFunctionType) {
            code = ErrorCode.CANNOT_CONVERT_TYPE;
        }
        return new PandoException(code, "There is no conversion from " + from + " to " + to);
    }

    /** Returns a conversion that does one and then the other. */
    static Binding chain(Binding first, Binding second) {
        return Binding.total(
                        second.type(), operands -> second.apply(first.kernel().apply(operands)))
                .failingIf(first.canFail() || second.canFail())
                .increasingIf((low, high) -> first.trend().between(low, high) == Monotonicity.INCREASING
                        && second.trend().between(first.apply(low), first.apply(high)) == Monotonicity.INCREASING);
    }

    private static Binding toIpv4() {
        return Binding.fallible(Types.IPV4, operands -> {
            WideColumn addresses = (WideColumn) operands.flat(0);
            return operands.mapRows(Types.IPV4, row -> {
                if (addresses.highs()[row] != 0 || (addresses.lows()[row] >>> 32) != 0xFFFF) {
                    throw new PandoException(ErrorCode.CANNOT_CONVERT_TYPE, "Only ::ffff:0:0/96 converts to IPv4");
                }
                return addresses.lows()[row] & 0xFFFF_FFFFL;
            });
        });
    }

    private static Binding toNullable(Binding values) {
        return new Binding(
                Types.nullable(values.type()),
                operands -> Vectors.withNulls(values.kernel().apply(operands), new boolean[operands.rows()]),
                values.canFail(),
                values.trend());
    }

    private static Binding fromNullable(Binding values) {
        boolean keepsNulls = values.type().isNullable();
        Binding.Kernel kernel = operands -> {
            NullableColumn source = (NullableColumn) operands.flat(0);
            int[] present = new int[source.size()];
            int count = Vectors.rowsWhere(source.nulls(), false, source.size(), present);
            if (count == source.size()) {
                return values.apply(source.values());
            }
            if (!keepsNulls) {
                throw new PandoException(
                        ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                        "Cannot convert NULL to " + values.type() + ", which is not Nullable");
            }
            return values.canFail()
                    ? Vectors.scatter(values.apply(source.values().take(present, count)), present, source.size())
                    : Vectors.withNulls(values.apply(source.values()), source.nulls());
        };
        return new Binding(values.type(), kernel, values.canFail() || !keepsNulls, values.trend());
    }

    /** Turns a tuple of keys and values into an array of pairs. */
    private static Binding zipped(TupleType sides) {
        DataType type = Types.array(new TupleType(
                sides.elements().stream().map(ArrayColumn::elementType).toList()));
        return Binding.fallible(type, operands -> Vectors.zip(type, ((TupleColumn) operands.flat(0)).elements()));
    }

    private static Binding arrays(DataType from, DataType to, ZoneId zone) {
        Binding elements = between(ArrayColumn.elementType(from), ArrayColumn.elementType(to), zone);
        return Binding.total(to, operands -> {
                    ArrayColumn source = (ArrayColumn) operands.flat(0);
                    return new ArrayColumn(to, elements.apply(source.elements()), source.offsets(), source.size());
                })
                .failingIf(elements.canFail());
    }

    /** Named tuples that share names match by name, with defaults for the missing ones; others match by position. */
    private static Binding tuples(TupleType from, TupleType to, ZoneId zone) {
        boolean byName = !Collections.disjoint(from.names(), to.names());
        int count = to.elements().size();
        if (!byName && from.elements().size() != count) {
            throw unsupported(from, to);
        }
        int[] sources = IntStream.range(0, count)
                .map(i -> byName ? from.names().indexOf(to.names().get(i)) : i)
                .toArray();
        List<Binding> casts = IntStream.range(0, count)
                .mapToObj(i -> between(
                        sources[i] < 0 ? NothingType.NOTHING : from.elements().get(sources[i]),
                        to.elements().get(i),
                        zone))
                .toList();
        return Binding.total(to, operands -> {
                    List<Column> elements = ((TupleColumn) operands.flat(0)).elements();
                    List<Column> converted = IntStream.range(0, count)
                            .mapToObj(i -> casts.get(i).apply(elements.get(Math.max(0, sources[i]))))
                            .toList();
                    return new TupleColumn(to, converted, operands.rows());
                })
                .failingIf(casts.stream().anyMatch(Binding::canFail));
    }
}
