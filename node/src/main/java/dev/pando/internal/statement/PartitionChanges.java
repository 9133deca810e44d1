package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.column.Column;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import dev.pando.mergetree.internal.lifecycle.LifecycleSettings;
import dev.pando.mergetree.internal.lifecycle.PartLifecycle;
import dev.pando.mergetree.internal.lifecycle.PartSelection;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.replicated.internal.table.ReplicatedTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the statements about whole parts: the partition commands of an ALTER, and CHECK TABLE. */
public record PartitionChanges(Services services) {
    void run(QualifiedName name, List<AlterCommand.PartitionCommand> commands, QueryContext context) {
        MergeTreeTable table = mergeTree(name, context);
        // A mistake in a later command is found before an earlier one has run.
        commands.stream()
                .map(command -> prepare(table, command, context))
                .toList()
                .forEach(Runnable::run);
        table.awaitPartChanges(context);
    }

    BlockStream check(MaintenanceStatement.CheckTable check, QueryContext context) {
        MergeTreeTable table = services.table(check.table(), MergeTreeTable.class, "CHECK TABLE", context);
        List<PartLifecycle.Check> parts =
                table.lifecycle().check(selection(table, check.partition(), context), context);
        if (context.get(LifecycleSettings.CHECK_SINGLE_VALUE)) {
            boolean passed = parts.stream().allMatch(part -> part.damage().isEmpty());
            return BlockStream.of(
                    List.of(new Field("result", Types.UINT8)), List.of(Block.of(Column.of(Types.UINT8, passed))));
        }
        List<Field> header = List.of(
                new Field("part_path", Types.STRING),
                new Field("is_passed", Types.UINT8),
                new Field("message", Types.STRING));
        Block.Builder rows = Block.builder(header);
        parts.forEach(part -> rows.addRow(
                part.part().toString(),
                part.damage().isEmpty(),
                part.damage().map(PandoException::reason).orElse("")));
        return BlockStream.of(header, List.of(rows.build()));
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

    private Runnable prepare(MergeTreeTable table, AlterCommand.PartitionCommand command, QueryContext context) {
        PartLifecycle parts = table.lifecycle();
        PartSelection selection = selection(table, command.partition(), context);
        if (command instanceof AlterCommand.DropPartition) {
            return () -> parts.drop(selection);
        }
        if (command instanceof AlterCommand.DetachPartition) {
            return () -> parts.detach(selection, context);
        }
        if (command instanceof AlterCommand.AttachPartition) {
            return () -> parts.attach(selection, context);
        }
        if (command instanceof AlterCommand.AttachPartitionFrom attach) {
            PartLifecycle source = mergeTree(attach.source(), context).lifecycle();
            return () -> parts.attachFrom(source, selection, context);
        }
        if (command instanceof AlterCommand.ReplacePartition replace) {
            PartLifecycle source = mergeTree(replace.source(), context).lifecycle();
            return () -> parts.replaceFrom(source, selection, context);
        }
        if (command instanceof AlterCommand.MovePartition move) {
            MergeTreeTable destination = mergeTree(move.destination(), context);
            return () -> {
                parts.moveTo(destination.lifecycle(), selection, context);
                destination.awaitPartChanges(context);
            };
        }
        if (!context.get(LifecycleSettings.ALLOW_DROP_DETACHED)) {
            throw new PandoException(
                    ErrorCode.SUPPORT_IS_DISABLED, "DROP DETACHED needs the setting allow_drop_detached = 1");
        }
        return () -> parts.dropDetached(selection);
    }

    private PartSelection selection(MergeTreeTable table, @Nullable PartitionNode partition, QueryContext context) {
        return partition instanceof PartitionNode.SinglePart part
                ? PartSelection.ofPart(part.name())
                : PartSelection.ofPartition(partitionId(table, partition, context));
    }

    private MergeTreeTable mergeTree(QualifiedName name, QueryContext context) {
        return services.table(name, MergeTreeTable.class, "A change of partitions", context);
    }

    /** Settles the partition commands that a crash interrupted. It is called whenever tables have been opened. */
    public void recoverTransfers() {
        Supplier<Stream<MergeTreeTable>> tables = () -> services.catalog().tables().stream()
                .filter(MergeTreeTable.class::isInstance)
                .map(MergeTreeTable.class::cast); // A replica needs ZooKeeper for it, which opening does not wait for.
        tables.get()
                .forEach(table -> table.lifecycle()
                        .recover(
                                () -> tables.get().map(MergeTreeTable::lifecycle),
                                !(table instanceof ReplicatedTable)));
    }
}
