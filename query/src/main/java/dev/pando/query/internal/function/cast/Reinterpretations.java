package dev.pando.query.internal.function.cast;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.DataType;
import dev.pando.core.type.EnumType;
import dev.pando.core.type.FixedStringType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.IpType;
import dev.pando.core.type.Types;
import dev.pando.core.type.UuidType;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Declaration;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.MemoryImage;
import dev.pando.query.internal.function.kernel.Registry;
import java.util.ArrayList;
import java.util.List;

/** Reads the bytes of a value, as ClickHouse holds them in memory, as a value of another type. */
public final class Reinterpretations {
    private Reinterpretations() {}

    public static void declare(Registry registry) {
        List<DataType> types = new ArrayList<>(List.of(IntegerType.values()));
        types.remove(Types.BOOL);
        types.addAll(List.of(Types.FLOAT32, Types.FLOAT64, Types.DATE, Types.DATE_TIME, Types.UUID, Types.STRING));
        for (DataType type : types) {
            registry.define("reinterpretAs" + type, 1, 1, arguments -> between(source(arguments), type));
        }
        registry.define("reinterpretAsFixedString", 1, 1, arguments -> {
            DataType from = arguments.require(0, type -> type != Types.STRING, "a value of fixed size");
            return between(
                    source(arguments),
                    from instanceof FixedStringType ? from : Types.fixedString(Kinds.bits(from) / 8));
        });
        registry.define("reinterpret", 1, 1, arguments -> {
                    if (!isScalar(arguments.requestedType())) {
                        throw arguments.error(
                                ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
                                "cannot make a value of " + arguments.requestedType());
                    }
                    return between(source(arguments), arguments.requestedType());
                })
                .with(Declaration.Trait.TYPED);
    }

    private static boolean isScalar(DataType type) {
        return Kinds.isNumber(type)
                || Kinds.isString(type)
                || Kinds.isDateOrTime(type)
                || type instanceof IpType
                || type instanceof UuidType;
    }

    private static DataType source(Arguments arguments) {
        return arguments.require(0, type -> isScalar(type) || type instanceof EnumType, "a number or a string");
    }

    /** Missing bytes are zeros, and a String drops a number's high zeros. */
    static Binding between(DataType from, DataType to) {

        return Binding.total(to, operands -> {
            Column values = operands.flat(0);
            ColumnBuilder results = ColumnBuilder.of(to, values.size());
            ByteWriter image = new ByteWriter();
            for (int row = 0; row < values.size(); row++) {
                image.truncate(0);
                MemoryImage.write(values, row, image);
                int size = to instanceof FixedStringType fixed ? Math.min(fixed.length(), image.size()) : image.size();
                while (to == Types.STRING && from != to && size > 0 && image.array()[size - 1] == 0) {
                    size--;
                }
                MemoryImage.read(image.array(), size, results);
            }
            return results.build();
        });
    }
}
