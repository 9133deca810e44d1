package dev.pando.internal.statement;

import dev.pando.core.internal.execution.QueryContext;
import dev.pando.internal.definition.Unsupported;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the commands of an ALTER that move whole parts. */
record PartitionChanges(Services services) {
    void run(QualifiedName name, List<AlterCommand.PartitionCommand> commands, QueryContext context) {
        MergeTreeTable table = services.table(name, MergeTreeTable.class, "A change of partitions", context);
        commands.forEach(command ->
                Unsupported.refuseIf(!(command instanceof AlterCommand.DropPartition), SqlPrinter.print(command)));
        commands.stream()
                .map(command -> partitionId(table, command.partition(), context))
                .toList()
                .forEach(id -> table.dropParts(id, context));
    }

    /** Returns the id of the partition that is named, or nothing for all of them. */
    Optional<String> partitionId(MergeTreeTable table, @Nullable PartitionNode partition, QueryContext context) {
        Unsupported.refuseIf(partition instanceof PartitionNode.SinglePart, "Naming a single PART");
        if (partition instanceof PartitionNode.ByValue byValue) {
            List<ExpressionNode> values =
                    byValue.value() instanceof ExpressionNode.FunctionCall call && call.is("tuple")
                            ? call.arguments()
                            : List.of(byValue.value());
            return Optional.of(table.partitionId(
                    values.stream().map(services.constants(context)::evaluate).toList()));
        }
        return partition instanceof PartitionNode.ById byId ? Optional.of(byId.id()) : Optional.empty();
    }
}
