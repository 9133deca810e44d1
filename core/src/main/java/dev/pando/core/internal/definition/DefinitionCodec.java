package dev.pando.core.internal.definition;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.setting.Settings;
import java.time.ZoneId;

/** Encodes table definitions, inside the envelope of whatever holds them. */
public final class DefinitionCodec {
    private DefinitionCodec() {}

    public static void write(ByteWriter out, TableDefinition table) {
        out.writeVarLong(table.version());
        out.writeList(table.columns(), column -> writeColumn(out, column));
        out.writeVarLong(table.nextColumnId());
        out.writeString(table.engine());
        out.writeList(table.engineArguments(), out::writeString);
        out.writeList(table.keys().partition(), out::writeString);
        out.writeList(table.keys().sorting(), out::writeString);
        out.writeList(table.keys().primary(), out::writeString);
        out.writeOptional(table.keys().sampling(), out::writeString);
        table.settings().write(out);
        out.writeString(table.comment());
        out.writeString(table.zone().getId());
    }

    public static TableDefinition read(ByteReader in) {
        return new TableDefinition(
                in.readVarLong(),
                in.readList(() -> readColumn(in)),
                in.readVarInt(),
                in.readString(),
                in.readList(in::readString),
                new TableKeys(
                        in.readList(in::readString),
                        in.readList(in::readString),
                        in.readList(in::readString),
                        in.readOptional(in::readString)),
                Settings.read(in),
                in.readString(),
                ZoneId.of(in.readString()));
    }

    private static void writeColumn(ByteWriter out, ColumnDefinition column) {
        out.writeVarLong(column.id());
        out.writeString(column.name());
        TypeCodec.write(out, column.type());
        out.writeString(column.kind().name());
        out.writeOptional(column.expression(), out::writeString);
        out.writeString(column.comment());
    }

    private static ColumnDefinition readColumn(ByteReader in) {
        return new ColumnDefinition(
                in.readVarInt(),
                in.readString(),
                TypeCodec.read(in),
                in.readEnum(ColumnDefinition.Kind.class),
                in.readOptional(in::readString),
                in.readString());
    }
}
