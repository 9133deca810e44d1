package dev.pando.distributed.internal.wire;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import dev.pando.core.type.Field;
import java.util.List;

/**
 * What a shard needs to know of an insert beside the rows.
 *
 * @param table the table on the shard
 * @param settings those of the INSERT
 */
public record InsertHeader(TableName table, List<Field> fields, int blockIndex, Settings settings) {
    public static InsertHeader read(ByteReader in) {
        return new InsertHeader(
                new TableName(in.readString(), in.readString()),
                TypeCodec.readFields(in),
                in.readVarInt(),
                Settings.read(in));
    }

    public void write(ByteWriter out) {
        out.writeString(table.database());
        out.writeString(table.table());
        TypeCodec.writeFields(out, fields);
        out.writeVarLong(blockIndex);
        settings.write(out);
    }
}
