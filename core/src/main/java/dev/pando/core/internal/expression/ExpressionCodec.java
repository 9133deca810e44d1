package dev.pando.core.internal.expression;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.TypeCodec;

/** Encodes typed expressions for another node. What is stored is SQL instead. */
public final class ExpressionCodec {
    private ExpressionCodec() {}

    public static void write(ByteWriter out, Expression expression) {
        if (expression instanceof Expression.Input input) {
            out.writeString("input");
            out.writeString(input.name());
            TypeCodec.write(out, input.type());
        } else if (expression instanceof Expression.Constant constant) {
            out.writeString("constant");
            ColumnCodec.writeBlock(out, Block.of(constant.value()));
            TypeCodec.write(out, constant.type());
        } else if (expression instanceof Expression.Call call) {
            out.writeString("call");
            out.writeString(call.function());
            out.writeList(call.arguments(), argument -> write(out, argument));
            TypeCodec.write(out, call.type());
        } else if (expression instanceof Expression.In in) {
            out.writeString("in");
            write(out, in.value());
            ColumnCodec.writeBlock(out, Block.of(in.elements()));
        } else if (expression instanceof Expression.Lambda lambda) {
            out.writeString("lambda");
            TypeCodec.writeFields(
                    out,
                    lambda.parameters().stream().map(Expression.Input::field).toList());
            write(out, lambda.body());
        }
    }

    public static Expression read(ByteReader in) {
        String kind = in.readString();
        return switch (kind) {
            case "input" -> new Expression.Input(in.readString(), TypeCodec.read(in));
            case "constant" -> new Expression.Constant(ColumnCodec.readBlock(in).column(0), TypeCodec.read(in));
            case "call" -> new Expression.Call(in.readString(), in.readList(() -> read(in)), TypeCodec.read(in));
            case "in" ->
                new Expression.In(read(in), ColumnCodec.readBlock(in).column(0).flat());
            case "lambda" ->
                new Expression.Lambda(
                        TypeCodec.readFields(in).stream()
                                .map(Expression.Input::of)
                                .toList(),
                        read(in));
            default -> throw ByteReader.unknownKind("expression", kind);
        };
    }
}
