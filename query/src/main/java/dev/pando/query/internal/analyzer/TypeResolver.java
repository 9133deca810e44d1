package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.TypeArgument;
import dev.pando.query.internal.syntax.TypeNode;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns types as written into {@link DataType}s. */
public final class TypeResolver {
    private static final int DEFAULT_DECIMAL_PRECISION = 10;
    private static final int DEFAULT_TIME_SCALE = 3;
    private static final Set<String> UNSUPPORTED = Set.of(
            "Int128",
            "Int256",
            "UInt128",
            "UInt256",
            "BFloat16",
            "Decimal256",
            "Time",
            "Time64",
            "JSON",
            "Dynamic",
            "Variant",
            "Nested",
            "Point",
            "Ring",
            "LineString",
            "MultiLineString",
            "Polygon",
            "MultiPolygon",
            "QBit");

    private final TypeNode node;

    private TypeResolver(TypeNode node) {
        this.node = node;
    }

    public static DataType resolve(String type) {
        return resolve(SqlParser.DEFAULT.type(type));
    }

    public static DataType resolve(TypeNode type) {
        return new TypeResolver(type).byExactName();
    }

    private DataType byExactName() {
        return switch (node.name()) {
            case "Nullable" -> new NullableType(arity(1, 1).type(0));
            case "LowCardinality" -> new LowCardinalityType(arity(1, 1).type(0));
            case "Array" -> new ArrayType(arity(1, 1).type(0));
            case "Map" -> new MapType(arity(2, 2).type(0), type(1));
            case "Tuple" -> tuple();
            case "FixedString" -> new FixedStringType(arity(1, 1).number(0));
            case "Enum8" -> new EnumType(8, enumElements());
            case "Enum16" -> new EnumType(16, enumElements());
            case "AggregateFunction" ->
                new AggregateFunctionType(
                        arity(1, Integer.MAX_VALUE).function(),
                        IntStream.range(1, count()).mapToObj(this::type).toList());
            case "SimpleAggregateFunction" ->
                new SimpleAggregateFunctionType(arity(2, 2).function(), type(1));
            default ->
                TypeCodec.withoutArguments(node.name())
                        .filter(unused -> count() == 0)
                        .orElseGet(this::inAnyCase);
        };
    }

    private DataType inAnyCase() {
        String name = node.name().toUpperCase(Locale.ROOT);
        return switch (name) {
            case "DECIMAL", "DEC", "NUMERIC", "FIXED" ->
                new DecimalType(
                        arity(0, 2).count() > 0 ? number(0) : DEFAULT_DECIMAL_PRECISION, count() > 1 ? number(1) : 0);
            case "DECIMAL32" -> new DecimalType(9, arity(1, 1).number(0));
            case "DECIMAL64" ->
                new DecimalType(DecimalType.MAX_LONG_PRECISION, arity(1, 1).number(0));
            case "DECIMAL128" ->
                new DecimalType(DecimalType.MAX_PRECISION, arity(1, 1).number(0));
            case "DATETIME", "TIMESTAMP" -> dateTime();
            case "DATETIME32" -> new DateTimeType(arity(0, 1).zone(0));
            case "DATETIME64" -> new DateTime64Type(arity(0, 2).count() > 0 ? number(0) : DEFAULT_TIME_SCALE, zone(1));
            case "ENUM" -> narrowestEnum();
            case "BINARY" -> new FixedStringType(arity(1, 1).number(0));
            default -> standardType(name);
        };
    }

    /** The names of other databases. A width, as in VARCHAR(10) or INT(11), means nothing. */
    private DataType standardType(String name) {
        DataType type = switch (name) {
            case "TINYINT", "INT1", "BYTE", "TINYINT SIGNED", "INT1 SIGNED" -> Types.INT8;
            case "SMALLINT", "SMALLINT SIGNED" -> Types.INT16;
            case "INT", "INTEGER", "MEDIUMINT", "INT SIGNED", "INTEGER SIGNED", "MEDIUMINT SIGNED" -> Types.INT32;
            case "BIGINT", "SIGNED", "BIGINT SIGNED" -> Types.INT64;
            case "TINYINT UNSIGNED", "INT1 UNSIGNED" -> Types.UINT8;
            case "SMALLINT UNSIGNED", "YEAR" -> Types.UINT16;
            case "INT UNSIGNED", "INTEGER UNSIGNED", "MEDIUMINT UNSIGNED" -> Types.UINT32;
            case "BIGINT UNSIGNED", "UNSIGNED", "BIT", "SET" -> Types.UINT64;
            case "FLOAT", "REAL", "SINGLE" -> Types.FLOAT32;
            case "DOUBLE", "DOUBLE PRECISION" -> Types.FLOAT64;
            case "BOOL", "BOOLEAN" -> Types.BOOL;
            case "DATE" -> Types.DATE;
            case "DATE32" -> Types.DATE32;
            case "INET4" -> Types.IPV4;
            case "INET6" -> Types.IPV6;
            case "CHAR",
                    "CHARACTER",
                    "NCHAR",
                    "VARCHAR",
                    "VARCHAR2",
                    "NVARCHAR",
                    "CHAR VARYING",
                    "CHARACTER VARYING",
                    "NCHAR VARYING",
                    "CHAR LARGE OBJECT",
                    "CHARACTER LARGE OBJECT",
                    "NCHAR LARGE OBJECT",
                    "BINARY LARGE OBJECT",
                    "TEXT",
                    "TINYTEXT",
                    "MEDIUMTEXT",
                    "LONGTEXT",
                    "CLOB",
                    "BLOB",
                    "TINYBLOB",
                    "MEDIUMBLOB",
                    "LONGBLOB",
                    "BYTEA",
                    "VARBINARY",
                    "BINARY VARYING" -> Types.STRING;
            default -> TypeCodec.withoutArguments(node.name()).orElseThrow(this::unknown);
        };
        boolean takesWidth = type instanceof IntegerType || type instanceof FloatType || type instanceof StringType;
        IntStream.range(0, arity(0, takesWidth ? 2 : 0).count()).forEach(this::number);
        return type;
    }

    private PandoException unknown() {
        return UNSUPPORTED.contains(node.name())
                ? Unsupported.feature("The type " + node.name())
                : new PandoException(ErrorCode.UNKNOWN_TYPE, "Unknown data type family " + node.name());
    }

    private DataType dateTime() {
        if (arity(0, 2).count() == 0 || literal(0) instanceof StringLiteral) {
            return new DateTimeType(arity(0, 1).zone(0));
        }
        return number(0) == 0 ? new DateTimeType(zone(1)) : new DateTime64Type(number(0), zone(1));
    }

    private DataType tuple() {
        List<DataType> elements = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < count(); i++) {
            if (node.arguments().get(i) instanceof TypeArgument.NamedElement element) {
                names.add(element.name());
                elements.add(resolve(element.type()));
            } else {
                elements.add(type(i));
            }
        }
        return new TupleType(elements, names);
    }

    private DataType narrowestEnum() {
        List<EnumType.Element> elements = enumElements();
        boolean fitsByte = elements.stream().allMatch(element -> element.value() == (byte) element.value());
        return new EnumType(fitsByte ? 8 : 16, elements);
    }

    /** A name without a number follows the one before it, and the first is 1. */
    private List<EnumType.Element> enumElements() {
        List<EnumType.Element> elements = new ArrayList<>();
        int next = 1;
        for (int i = 0; i < count(); i++) {
            EnumType.Element element = node.arguments().get(i) instanceof TypeArgument.EnumEntry entry
                    ? new EnumType.Element(entry.name().text(), toInt(entry.value()))
                    : new EnumType.Element(string(i), next);
            elements.add(element);
            next = element.value() + 1;
        }
        return elements;
    }

    private String function() {
        if (node.arguments().get(0) instanceof TypeNode function) {
            return SqlPrinter.print(function);
        }
        throw badArgument(0, "an aggregate function");
    }

    private TypeResolver arity(int least, int most) {
        if (count() < least || count() > most) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "The type %s cannot have %d arguments".formatted(node.name(), count()));
        }
        return this;
    }

    private int count() {
        return node.arguments().size();
    }

    private DataType type(int position) {
        if (node.arguments().get(position) instanceof TypeNode type) {
            return resolve(type);
        }
        throw badArgument(position, "a type");
    }

    private LiteralNode literal(int position) {
        if (node.arguments().get(position) instanceof TypeArgument.Value value) {
            return value.literal();
        }
        throw badArgument(position, "a literal");
    }

    private int number(int position) {
        if (literal(position) instanceof NumberLiteral number && number.isInteger()) {
            return toInt(number.longValue());
        }
        throw badArgument(position, "a whole number");
    }

    private int toInt(long value) {
        if (value != (int) value) {
            throw new PandoException(
                    ErrorCode.ARGUMENT_OUT_OF_BOUND,
                    "A number in %s is out of range".formatted(SqlPrinter.print(node)));
        }
        return (int) value;
    }

    private String string(int position) {
        if (literal(position) instanceof StringLiteral string) {
            return string.text();
        }
        throw badArgument(position, "a string");
    }

    private Optional<ZoneId> zone(int position) {
        if (position >= count() || string(position).isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(ZoneId.of(string(position)));
        } catch (DateTimeException e) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "Unknown time zone " + SqlPrinter.quoteString(string(position)), e);
        }
    }

    private PandoException badArgument(int position, String expected) {
        return new PandoException(
                ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                "Argument %d of %s must be %s".formatted(position + 1, SqlPrinter.print(node), expected));
    }
}
