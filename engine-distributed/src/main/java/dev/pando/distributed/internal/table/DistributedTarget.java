package dev.pando.distributed.internal.table;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.table.TableName;
import java.util.Optional;

/**
 * The arguments of {@code Distributed(cluster, database, table, key)}, with macros and constants resolved.
 *
 * @param shardingKey canonical SQL
 */
public record DistributedTarget(String cluster, TableName table, Optional<String> shardingKey) {
    static DistributedTarget read(ByteReader in) {
        return new DistributedTarget(
                in.readString(), new TableName(in.readString(), in.readString()), in.readOptional(in::readString));
    }

    void write(ByteWriter out) {
        out.writeString(cluster);
        out.writeString(table.database());
        out.writeString(table.table());
        out.writeOptional(shardingKey, out::writeString);
    }
}
