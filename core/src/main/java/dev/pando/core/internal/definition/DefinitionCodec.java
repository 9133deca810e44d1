package dev.pando.core.internal.definition;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.TypeCodec;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.table.TableName;
import java.time.ZoneId;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Encodes table definitions, inside the envelope of whatever holds them. */
public final class DefinitionCodec {
    private DefinitionCodec() {}

    public static void write(ByteWriter out, TableDefinition table) {
        out.writeVarLong(table.version());
        out.writeList(table.columns(), column -> writeColumn(out, column));
        out.writeList(table.indexes(), index -> writeIndex(out, index));
        out.writeList(table.constraints(), constraint -> {
            out.writeString(constraint.name());
            out.writeString(constraint.condition());
        });
        out.writeVarLong(table.nextId());
        out.writeString(table.engine());
        out.writeList(table.engineArguments(), out::writeString);
        out.writeList(table.keys().partition(), out::writeString);
        out.writeList(table.keys().sorting(), out::writeString);
        out.writeList(table.keys().primary(), out::writeString);
        out.writeOptional(table.keys().sampling(), out::writeString);
        out.writeList(table.ttl(), rule -> writeTtl(out, rule));
        table.settings().write(out);
        out.writeOptional(table.view(), view -> writeView(out, view));
        out.writeString(table.comment());
        out.writeString(table.zone().getId());
    }

    public static TableDefinition read(ByteReader in) {
        return new TableDefinition(
                in.readVarLong(),
                in.readList(() -> readColumn(in)),
                in.readList(() -> readIndex(in)),
                in.readList(() -> new CheckConstraint(in.readString(), in.readString())),
                in.readVarInt(),
                in.readString(),
                in.readList(in::readString),
                new TableKeys(
                        in.readList(in::readString),
                        in.readList(in::readString),
                        in.readList(in::readString),
                        in.readOptional(in::readString)),
                in.readList(() -> readTtl(in)),
                Settings.read(in),
                in.readOptional(() -> readView(in)),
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
        out.writeList(column.codecs(), codec -> codec.write(out));
        out.writeOptional(column.ttl(), out::writeString);
    }

    private static ColumnDefinition readColumn(ByteReader in) {
        return new ColumnDefinition(
                in.readVarInt(),
                in.readString(),
                TypeCodec.read(in),
                in.readEnum(ColumnDefinition.Kind.class),
                in.readOptional(in::readString),
                in.readString(),
                in.readList(() -> Algorithm.read(in)),
                in.readOptional(in::readString));
    }

    private static void writeIndex(ByteWriter out, IndexDefinition index) {
        out.writeVarLong(index.id());
        out.writeString(index.name());
        out.writeList(index.elements(), out::writeString);
        index.type().write(out);
        out.writeVarLong(index.granularity());
    }

    private static IndexDefinition readIndex(ByteReader in) {
        return new IndexDefinition(
                in.readVarInt(), in.readString(), in.readList(in::readString), Algorithm.read(in), in.readVarInt());
    }

    private static void writeTtl(ByteWriter out, TtlRule rule) {
        out.writeString(rule.expiry());
        out.writeOptional(rule.condition(), out::writeString);
        out.writeList(rule.groupBy(), out::writeString);
        out.writeList(rule.assignments(), assignment -> assignment.write(out));
    }

    private static TtlRule readTtl(ByteReader in) {
        return new TtlRule(
                in.readString(),
                in.readOptional(in::readString),
                in.readList(in::readString),
                in.readList(() -> ColumnAssignment.read(in)));
    }

    private static void writeView(ByteWriter out, ViewDefinition view) {
        out.writeString(view.query());
        out.writeString(view.database());
        Stream.of(view.source(), view.target())
                .forEach(table -> out.writeOptional(table, name -> {
                    out.writeString(name.database());
                    out.writeString(name.table());
                }));
    }

    private static ViewDefinition readView(ByteReader in) {
        Supplier<TableName> name = () -> new TableName(in.readString(), in.readString());
        return new ViewDefinition(in.readString(), in.readString(), in.readOptional(name), in.readOptional(name));
    }
}
