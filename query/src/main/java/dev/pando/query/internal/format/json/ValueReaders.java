package dev.pando.query.internal.format.json;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.column.TupleColumn;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.Representation;
import dev.pando.core.type.TupleType;
import dev.pando.query.internal.format.FieldParser;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.format.FormatSettings;
import java.util.List;

/** Makes the readers of JSON values for one scanner. A string is read as the plain text of a value of any type. */
record ValueReaders(JsonScanner json, FormatContext context) {

    /** Appends the next value. */
    interface Reader {
        void read(ColumnBuilder into);
    }

    /** Returns a reader of values other than null. */
    Reader of(DataType declared) {
        DataType type = declared.plain();
        if (type instanceof NullableType nullable) {
            Reader values = of(nullable.inner());
            return into -> {
                NullableColumn.Builder builder = (NullableColumn.Builder) into;
                values.read(builder.values());
                builder.endValue();
            };
        }
        FieldParser parser = new FieldParser(type, context);
        if (type.representation() != Representation.TUPLE && type.representation() != Representation.ARRAY) {
            return scalar(type, parser);
        }
        Reader unquoted = composite(type);
        return into -> {
            if (json.peek() == '"') {
                json.readString();
                parser.parse(json.value, json.from, json.to, into);
            } else {
                unquoted.read(into);
            }
        };
    }

    private Reader orNull(DataType type) {
        Reader values = of(type);
        boolean takesNull = type.isNullable() || context.get(FormatSettings.NULL_AS_DEFAULT);
        return into -> {
            if (takesNull && json.acceptNull()) {
                into.appendDefault();
            } else if (!takesNull && json.acceptNull()) {
                throw new PandoException(
                        ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
                        type + " cannot hold NULL, and input_format_null_as_default is 0");
            } else {
                values.read(into);
            }
        };
    }

    private Reader composite(DataType type) {
        if (type instanceof TupleType tuple) {
            return tuple(tuple);
        }
        Reader array = array(orNull(ArrayColumn.elementType(type)));
        return type instanceof MapType map ? map(map, array) : array;
    }

    /** An array or an object is taken as its text, which only a string can hold. */
    private Reader scalar(DataType type, FieldParser parser) {
        boolean isNumber = type instanceof IntegerType || type instanceof FloatType || type instanceof DecimalType;
        byte[] digits = {'0', '1'};
        return into -> {
            byte first = json.peek();
            if (first == '"') {
                json.readString();
            } else if (first == '[' || first == '{') {
                json.skipValue();
            } else {
                json.readWord();
            }
            if (isNumber && (first == 't' || first == 'f')) {
                parser.parse(digits, first == 't' ? 1 : 0, first == 't' ? 2 : 1, into);
            } else {
                parser.parse(json.value, json.from, json.to, into);
            }
        };
    }

    private Reader array(Reader elements) {
        return into -> {
            ArrayColumn.Builder builder = (ArrayColumn.Builder) into;
            for (boolean more = json.open('['); more; more = json.hasNext('[')) {
                elements.read(builder.elements());
            }
            builder.endValue();
        };
    }

    private Reader map(MapType type, Reader asPairs) {
        FieldParser keys = new FieldParser(type.key(), context);
        Reader values = orNull(type.value());
        return into -> {
            if (json.peek() == '[') {
                asPairs.read(into);
                return;
            }
            ArrayColumn.Builder builder = (ArrayColumn.Builder) into;
            TupleColumn.Builder pairs = (TupleColumn.Builder) builder.elements();
            for (boolean more = json.open('{'); more; more = json.hasNext('{')) {
                json.readKey();
                keys.parse(json.value, json.from, json.to, pairs.elements().get(0));
                values.read(pairs.elements().get(1));
                pairs.endValue();
            }
            builder.endValue();
        };
    }

    private Reader tuple(TupleType type) {
        List<Reader> elements = type.elements().stream().map(this::orNull).toList();
        KeyIndex names = new KeyIndex(type.names());
        return into -> {
            TupleColumn.Builder builder = (TupleColumn.Builder) into;
            if (json.peek() == '{' && !type.names().isEmpty()) {
                readNamed(names, elements, builder);
            } else {
                readPositional(elements, builder);
            }
            builder.endValue();
        };
    }

    private void readPositional(List<Reader> elements, TupleColumn.Builder into) {
        int count = 0;
        boolean more = json.open('[');
        for (; more && count < elements.size(); more = json.hasNext('[')) {
            elements.get(count).read(into.elements().get(count));
            count++;
        }
        if (more || count < elements.size()) {
            throw new PandoException(
                    ErrorCode.INCORRECT_DATA,
                    "The array does not have the %d elements of %s".formatted(elements.size(), into.type()));
        }
    }

    private void readNamed(KeyIndex names, List<Reader> elements, TupleColumn.Builder into) {
        for (boolean more = json.open('{'); more; more = json.hasNext('{')) {
            json.readKey();
            int element = names.find(json.value, json.from, json.to);
            if (element == KeyIndex.UNKNOWN || !names.isExact(element, json.value, json.from, json.to)) {
                json.skipValue();
            } else if (into.elements().get(element).size() > into.size()) {
                throw repeatedKey(json.toText());
            } else {
                elements.get(element).read(into.elements().get(element));
            }
        }
        for (int element = 0; element < elements.size(); element++) {
            if (into.elements().get(element).size() == into.size()) {
                into.elements().get(element).appendDefault();
            }
        }
    }

    static PandoException repeatedKey(String key) {
        return new PandoException(
                ErrorCode.INCORRECT_DATA, "The object has the key %s twice".formatted(Quoting.string(key)));
    }
}
