package dev.pando.distributed.internal.repair;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.TableSnapshot;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a replica has of a partition: the number of rows and the sum of their hashes, which ignore order and parts. */
public record Digest(long rows, long hash) {
    static final Digest EMPTY = new Digest(0, 0);

    /** Digests each partition that has rows once merges have combined all that they can. */
    static Map<String, Digest> of(TableSnapshot snapshot, ExpressionCompiler compiler) {
        ExpressionCompiler.Evaluator hashes = hasher(snapshot.definition(), compiler.at(ZoneOffset.UTC, Instant.EPOCH));
        Map<String, Digest> digests = new TreeMap<>();
        for (String partitionId : snapshot.partitionIds()) {
            long rows = 0;
            long sum = 0;
            try (BlockStream blocks = snapshot.read(partitionId, true)) {
                for (Block block = blocks.next(); block != null; block = blocks.next()) {
                    long[] values =
                            ((LongColumn) hashes.evaluate(block).column(0).flat()).values();
                    for (int row = 0; row < block.rowCount(); row++) {
                        sum += values[row];
                    }
                    rows += block.rowCount();
                }
            }
            if (rows > 0) {
                digests.put(partitionId, new Digest(rows, sum));
            }
        }
        return digests;
    }

    static Digest read(ByteReader in) {
        return new Digest(in.readVarLong(), in.readLong());
    }

    void write(ByteWriter out) {
        out.writeVarLong(rows);
        out.writeLong(hash);
    }

    /** A row is hashed as the text of a tuple, which tells NULL and every nesting apart. */
    private static ExpressionCompiler.Evaluator hasher(TableDefinition definition, ExpressionCompiler compiler) {
        boolean addsUp = definition.engine().matches(".*(Summing|Aggregating)MergeTree");
        List<Expression> values = definition.storedFields().stream()
                .map(field -> comparable(field, addsUp, compiler))
                .toList();
        Expression text = compiler.call("toString", List.of(compiler.call("tuple", values)));
        return compiler.evaluator(List.of(compiler.call("cityHash64", List.of(text))), definition.storedFields());
    }

    /** The bytes of an aggregate state and the last bits of a sum depend on the order in which parts were merged. */
    private static Expression comparable(Field field, boolean addsUp, ExpressionCompiler compiler) {
        Expression value = Expression.Input.of(field);
        if (field.type() instanceof AggregateFunctionType) {
            value = compiler.call("finalizeAggregation", List.of(value));
        }
        if (addsUp && value.type().nonNull().equals(Types.FLOAT64)) {
            return compiler.call("toFloat32", List.of(value));
        }
        return value;
    }
}
