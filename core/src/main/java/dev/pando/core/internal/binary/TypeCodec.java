package dev.pando.core.internal.binary;

import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.Field;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IntervalType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.LowCardinalityType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.NullableType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.StringType;
import dev.pando.core.type.TupleType;
import dev.pando.core.type.UuidType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Encodes a type as the name of its family and then its arguments, so that reading one needs no SQL parser. */
public final class TypeCodec {
    private static final Map<String, DataType> WITHOUT_ARGUMENTS = Stream.<DataType[]>of(
                    IntegerType.values(),
                    StringType.values(),
                    FloatType.values(),
                    DateType.values(),
                    UuidType.values(),
                    IpType.values(),
                    NothingType.values(),
                    IntervalType.values())
            .flatMap(Arrays::stream)
            .collect(Collectors.toUnmodifiableMap(DataType::toString, type -> type));

    private TypeCodec() {}

    public static void writeFields(ByteWriter out, List<Field> fields) {
        out.writeList(fields, field -> {
            out.writeString(field.name());
            write(out, field.type());
        });
    }

    public static List<Field> readFields(ByteReader in) {
        return in.readList(() -> new Field(in.readString(), read(in)));
    }

    public static void write(ByteWriter out, DataType type) {
        out.writeString(family(type));
        if (type instanceof DecimalType decimal) {
            out.writeVarLong(decimal.precision());
            out.writeVarLong(decimal.scale());
        } else if (type instanceof FixedStringType fixed) {
            out.writeVarLong(fixed.length());
        } else if (type instanceof DateTimeType time) {
            writeZone(out, time.zone());
        } else if (type instanceof DateTime64Type time) {
            out.writeVarLong(time.scale());
            writeZone(out, time.zone());
        } else if (type instanceof EnumType enumType) {
            out.writeList(enumType.elements(), element -> {
                out.writeString(element.name());
                out.writeInt(element.value());
            });
        } else if (type instanceof NullableType nullable) {
            write(out, nullable.inner());
        } else if (type instanceof LowCardinalityType lowCardinality) {
            write(out, lowCardinality.inner());
        } else if (type instanceof ArrayType array) {
            write(out, array.element());
        } else if (type instanceof TupleType tuple) {
            out.writeList(tuple.elements(), element -> write(out, element));
            out.writeList(tuple.names(), out::writeString);
        } else if (type instanceof MapType map) {
            write(out, map.key());
            write(out, map.value());
        } else if (type instanceof AggregateFunctionType state) {
            out.writeString(state.function());
            out.writeList(state.arguments(), argument -> write(out, argument));
        } else if (type instanceof SimpleAggregateFunctionType simple) {
            out.writeString(simple.function());
            write(out, simple.inner());
        }
    }

    public static DataType read(ByteReader in) {
        String family = in.readString();
        return switch (family) {
            case "Decimal" -> new DecimalType(in.readVarInt(), in.readVarInt());
            case "FixedString" -> new FixedStringType(in.readVarInt());
            case "DateTime" -> new DateTimeType(readZone(in));
            case "DateTime64" -> new DateTime64Type(in.readVarInt(), readZone(in));
            case "Enum8" -> readEnum(in, 8);
            case "Enum16" -> readEnum(in, 16);
            case "Nullable" -> new NullableType(read(in));
            case "LowCardinality" -> new LowCardinalityType(read(in));
            case "Array" -> new ArrayType(read(in));
            case "Tuple" -> new TupleType(in.readList(() -> read(in)), in.readList(in::readString));
            case "Map" -> new MapType(read(in), read(in));
            case "AggregateFunction" -> new AggregateFunctionType(in.readString(), in.readList(() -> read(in)));
            case "SimpleAggregateFunction" -> new SimpleAggregateFunctionType(in.readString(), read(in));
            default -> withoutArguments(family).orElseThrow(() -> ByteReader.unknownKind("type", family));
        };
    }

    /** Returns the type of exactly this name among those that never take arguments, such as {@code UInt8}. */
    public static Optional<DataType> withoutArguments(String name) {
        return Optional.ofNullable(WITHOUT_ARGUMENTS.get(name));
    }

    private static String family(DataType type) {
        String name = type.toString();
        int arguments = name.indexOf('(');
        return arguments < 0 ? name : name.substring(0, arguments);
    }

    private static EnumType readEnum(ByteReader in, int bits) {
        return new EnumType(bits, in.readList(() -> new EnumType.Element(in.readString(), in.readInt())));
    }

    private static void writeZone(ByteWriter out, Optional<ZoneId> zone) {
        out.writeOptional(zone, id -> out.writeString(id.getId()));
    }

    private static Optional<ZoneId> readZone(ByteReader in) {
        return in.readOptional(() -> ZoneId.of(in.readString()));
    }
}
