package dev.pando.core.internal.storage;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.seam.Seams;
import dev.pando.core.table.Table;
import dev.pando.core.table.TableName;
import dev.pando.core.table.WriteResult;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a node gives a table.
 *
 * @param name the current name, which RENAME changes
 * @param directory an existing directory that is the table's alone
 */
public record TableEnvironment(
        Supplier<TableName> name, Path directory, Seams seams, ExpressionCompiler compiler, Host host) {
    /** The node, through which {@link Table}'s methods run so that they behave exactly as statements do. */
    public interface Host {
        /** Inserts the ordinary columns, after computing the others. */
        WriteResult write(Storage table, Block rows);

        BlockStream scan(Storage table, List<String> columns);

        /** Returns the size in memory at which the block of an insert ends early. */
        long insertBlockBytes();

        /** Returns the node's memory budget. */
        MemoryAccount memory();
    }
}
