package dev.pando.query.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that looks after stored data. */
public sealed interface MaintenanceStatement extends Statement {

    /**
     * {@code OPTIMIZE TABLE table PARTITION partition FINAL CLEANUP DEDUPLICATE BY deduplicateBy}.
     *
     * @param deduplicateBy identifiers and asterisks; none means every column
     */
    record Optimize(
            QualifiedName table,
            @Nullable PartitionNode partition,
            boolean isFinal,
            boolean cleanup,
            boolean deduplicate,
            List<ExpressionNode> deduplicateBy)
            implements MaintenanceStatement {
        public Optimize {
            deduplicateBy = List.copyOf(deduplicateBy);
        }
    }

    /** {@code CHECK TABLE table PARTITION partition}. */
    record CheckTable(QualifiedName table, @Nullable PartitionNode partition) implements MaintenanceStatement {}

    /** {@code KILL MUTATION WHERE where}, over {@code system.mutations}. With {@code test} it only lists them. */
    record KillMutation(ExpressionNode where, boolean test) implements MaintenanceStatement {}

    /** {@code KILL QUERY WHERE where mode}, over {@code system.processes}. */
    record KillQuery(ExpressionNode where, KillMode mode) implements MaintenanceStatement {}

    /** Whether KILL QUERY returns at once, waits for the queries to stop, or only lists them. */
    enum KillMode {
        ASYNC,
        SYNC,
        TEST
    }

    /** {@code BACKUP TABLE table TO File('directory')}. */
    record BackupTable(QualifiedName table, String directory) implements MaintenanceStatement {}

    /** {@code BACKUP DATABASE database TO File('directory')}. */
    record BackupDatabase(String database, String directory) implements MaintenanceStatement {}

    /** {@code RESTORE TABLE table AS newName FROM File('directory')}. */
    record RestoreTable(QualifiedName table, @Nullable QualifiedName newName, String directory)
            implements MaintenanceStatement {}

    /** {@code RESTORE DATABASE database AS newName FROM File('directory')}. */
    record RestoreDatabase(String database, @Nullable String newName, String directory)
            implements MaintenanceStatement {}
}
