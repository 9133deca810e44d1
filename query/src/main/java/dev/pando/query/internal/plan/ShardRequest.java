package dev.pando.query.internal.plan;

import dev.pando.core.column.Block;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.definition.DefinitionCodec;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCodec;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;
import java.util.Map;

/**
 * What is sent to a shard.
 *
 * @param cut the columns that the initiator expects the shard to compute
 * @param fields those of them that are sent
 * @param conditions what the rows at the cut must meet to be sent
 * @param shipped the results of the subqueries that the initiator ran, by their SQL
 */
public record ShardRequest(
        ShardQuery query, List<Field> cut, List<Field> fields, List<Expression> conditions, Map<String, Rows> shipped) {
    private static final Envelope ENVELOPE = new Envelope("SHRQ", 1);

    /** A subquery's result. */
    public record Rows(List<Field> fields, Block block) {}

    public byte[] encode() {
        return ENVELOPE.seal(out -> {
            out.writeString(query.sql());
            out.writeList(query.enclosing(), out::writeString);
            writeName(out, query.table());
            DefinitionCodec.write(out, query.definition());
            TypeCodec.writeFields(out, query.virtualColumns());
            out.writeMap(query.localTables(), name -> writeName(out, name), name -> writeName(out, name));
            out.writeVarLong(query.hops());
            TypeCodec.writeFields(out, cut);
            TypeCodec.writeFields(out, fields);
            out.writeList(conditions, condition -> ExpressionCodec.write(out, condition));
            out.writeMap(shipped, out::writeString, rows -> {
                TypeCodec.writeFields(out, rows.fields());
                ColumnCodec.writeBlock(out, rows.block());
            });
        });
    }

    public static ShardRequest decode(byte[] bytes) {
        ByteReader in = ENVELOPE.open(bytes, "The query for a shard");
        ShardQuery query = new ShardQuery(
                in.readString(),
                in.readList(in::readString),
                readName(in),
                DefinitionCodec.read(in),
                TypeCodec.readFields(in),
                in.readMap(() -> readName(in), () -> readName(in)),
                in.readVarInt());
        return new ShardRequest(
                query,
                TypeCodec.readFields(in),
                TypeCodec.readFields(in),
                in.readList(() -> ExpressionCodec.read(in)),
                in.readMap(in::readString, () -> new Rows(TypeCodec.readFields(in), ColumnCodec.readBlock(in))));
    }

    private static void writeName(ByteWriter out, TableName name) {
        out.writeString(name.database());
        out.writeString(name.table());
    }

    private static TableName readName(ByteReader in) {
        return new TableName(in.readString(), in.readString());
    }
}
