package dev.pando.internal.system;

import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What system tables tell about types. ClickHouse's drivers build their metadata from it. */
final class TypeTables {
    private static final List<String> IN_ANY_CASE = List.of(
            "Bool",
            "Date",
            "Date32",
            "DateTime",
            "DateTime32",
            "DateTime64",
            "Decimal",
            "Decimal32",
            "Decimal64",
            "Decimal128",
            "Enum");

    private static final List<String> IN_ONE_CASE = List.of(
            "AggregateFunction",
            "Array",
            "Enum8",
            "Enum16",
            "FixedString",
            "Float32",
            "Float64",
            "IPv4",
            "IPv6",
            "Int8",
            "Int16",
            "Int32",
            "Int64",
            "LowCardinality",
            "Map",
            "Nullable",
            "SimpleAggregateFunction",
            "String",
            "Tuple",
            "UInt8",
            "UInt16",
            "UInt32",
            "UInt64",
            "UUID");

    private TypeTables() {}

    /** Lists no aliases. */
    static Relation families() {
        return new SystemTable<>(request -> Stream.concat(IN_ANY_CASE.stream(), IN_ONE_CASE.stream()))
                .text("name", name -> name)
                .column("case_insensitive", Types.UINT8, IN_ANY_CASE::contains)
                .text("alias_to", name -> "");
    }

    /** Adds the sizes of each row's type, under the names of the SQL standard. */
    static <T> SystemTable<T> withSizes(SystemTable<T> table, Function<T, DataType> typeOf) {
        DataType size = Types.nullable(Types.UINT64);
        Function<T, DataType> type = typeOf.andThen(DataType::nonNull);
        return table.column(
                        "character_octet_length",
                        size,
                        row -> type.apply(row) instanceof FixedStringType fixed ? fixed.length() : null)
                .column(
                        "numeric_precision",
                        size,
                        row -> digitsOf(type.apply(row)).map(Digits::precision).orElse(null))
                .column(
                        "numeric_precision_radix",
                        size,
                        row -> digitsOf(type.apply(row)).map(Digits::radix).orElse(null))
                .column(
                        "numeric_scale",
                        size,
                        row -> digitsOf(type.apply(row)).map(Digits::scale).orElse(null))
                .column(
                        "datetime_precision",
                        size,
                        row -> fractionOf(type.apply(row)).orElse(null));
    }

    private record Digits(int precision, int radix, int scale) {}

    private static Optional<Digits> digitsOf(DataType type) {
        if (type instanceof DecimalType decimal) {
            return Optional.of(new Digits(decimal.precision(), 10, decimal.scale()));
        }
        return type instanceof IntegerType integer ? Optional.of(new Digits(integer.bits(), 2, 0)) : Optional.empty();
    }

    private static Optional<Integer> fractionOf(DataType type) {
        if (type instanceof DateTime64Type time) {
            return Optional.of(time.scale());
        }
        return type instanceof DateType || type instanceof DateTimeType ? Optional.of(0) : Optional.empty();
    }
}
