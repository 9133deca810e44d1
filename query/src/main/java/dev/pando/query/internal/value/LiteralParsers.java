package dev.pando.query.internal.value;

import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.value.ValueParser.Mode;
import java.time.ZoneId;
import java.util.List;

/** Parsers of the literal form: quoted scalars, {@code [1,2]}, {@code (1,'a')} and <code>{'a':1}</code>. */
final class LiteralParsers {
    private LiteralParsers() {}

    static ValueParser of(DataType type, ZoneId zone, Mode mode) {
        DataType values = type.nonNull();
        boolean isComposite = values instanceof TupleType || values.representation() == Representation.ARRAY;
        ValueParser bare = isComposite ? composite(values, zone, mode) : scalar(values, zone, mode);
        ValueParser parser = type.isNullable() ? PlainParsers.nullable(bare) : bare;
        return (text, from, to, into) -> {
            int start = Literals.skipSpaces(text, from, to);
            int end = Literals.trimSpaces(text, start, to);
            if (Digits.spells(text, start, end, "null")) {
                into.appendDefault();
                return true;
            }
            return parser.parse(text, start, end, into);
        };
    }

    private static ValueParser scalar(DataType type, ZoneId zone, Mode mode) {
        ValueParser plain = PlainParsers.of(type, zone, mode);
        // Without quotes, 2024-01-02 is a subtraction and 20240102 a count of days or seconds.
        boolean mayBeBare = type instanceof IntegerType
                || type instanceof FloatType
                || type instanceof DecimalType
                || type instanceof IntervalType;
        ValueParser bare = mayBeBare ? plain : bareNumber(type, plain);
        return (text, from, to, into) -> {
            if (from == to || text[from] != '\'') {
                return bare.parse(text, from, to, into);
            }
            if (Literals.closingQuote(text, from, to) != to - 1) {
                return false;
            }
            for (int i = from + 1; i < to - 1; i++) {
                if (text[i] == '\\' || text[i] == '\'') {
                    ByteWriter unescaped = new ByteWriter(to - from);
                    Literals.unescape(text, from + 1, to - 1, true, unescaped);
                    return plain.parse(unescaped.array(), 0, unescaped.size(), into);
                }
            }
            return plain.parse(text, from + 1, to - 1, into);
        };
    }

    private static ValueParser bareNumber(DataType type, ValueParser plain) {
        if (type instanceof DateTimeType || type == DateType.DATE) {
            return new IntegerParser(type == DateType.DATE ? IntegerType.UINT16 : IntegerType.UINT32, true);
        }
        boolean isEnum = type instanceof EnumType;
        return (text, from, to, into) -> isEnum
                && Digits.skip(text, FloatParser.afterSign(text, from, to), to) == to
                && plain.parse(text, from, to, into);
    }

    static ValueParser composite(DataType type, ZoneId zone, Mode mode) {
        if (type instanceof TupleType tuple) {
            return bracketed('(', ')', fields(tuple, ',', zone, mode));
        }
        if (type instanceof MapType map) {
            return bracketed('{', '}', list(fields(map.entry(), ':', zone, mode)));
        }
        return bracketed('[', ']', list(of(((ArrayType) type).element(), zone, mode)));
    }

    private static ValueParser bracketed(char open, char close, ValueParser contents) {
        return (text, from, to, into) -> {
            int before = into.size();
            boolean parsed = to - from >= 2
                    && text[from] == open
                    && text[to - 1] == close
                    && contents.parse(text, from + 1, to - 1, into);
            if (!parsed) {
                into.truncate(before);
            }
            return parsed;
        };
    }

    private static ValueParser list(ValueParser element) {
        return (text, from, to, into) -> {
            ArrayColumn.Builder arrays = (ArrayColumn.Builder) into;
            int position = from;
            while (Literals.skipSpaces(text, position, to) < to) {
                int end = Literals.end(text, position, to, ',');
                if ((end < to && text[end] != ',') || !element.parse(text, position, end, arrays.elements())) {
                    return false;
                }
                position = end + 1;
            }
            arrays.endValue();
            return true;
        };
    }

    private static ValueParser fields(TupleType type, char separator, ZoneId zone, Mode mode) {
        List<ValueParser> parsers =
                type.elements().stream().map(element -> of(element, zone, mode)).toList();
        return (text, from, to, into) -> {
            TupleColumn.Builder tuples = (TupleColumn.Builder) into;
            int position = from;
            for (int i = 0; i < parsers.size(); i++) {
                int end = Literals.end(text, position, to, separator);
                if (position > to
                        || (end < to && text[end] != separator)
                        || !parsers.get(i)
                                .parse(text, position, end, tuples.elements().get(i))) {
                    return false;
                }
                position = end + 1;
            }
            tuples.endValue();
            return Literals.skipSpaces(text, position, to) >= to;
        };
    }
}
