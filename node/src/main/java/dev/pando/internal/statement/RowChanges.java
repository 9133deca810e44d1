package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.ColumnAssignment;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.text.Quoting;
import dev.pando.mergetree.internal.state.Mutation;
import dev.pando.mergetree.internal.table.MergeTreeTable;
import dev.pando.mergetree.internal.table.WriteSettings;
import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the commands of an ALTER that rewrite parts into one mutation. */
record RowChanges(Services services, MergeTreeTable table, QueryContext context) {
    static boolean isMutation(AlterCommand command) {
        return command instanceof AlterCommand.RowCommand
                || command instanceof AlterCommand.ClearColumn
                || command instanceof AlterCommand.MaterializeColumn
                || command instanceof AlterCommand.MaterializeIndex;
    }

    /** A mutation that is ready to start. */
    record Prepared(List<Mutation.Command> steps, Optional<String> partitionId, String text) {}

    /** Resolves commands under a definition, which the table has or is about to get. */
    Prepared prepare(List<AlterCommand> commands, TableDefinition definition) {
        Set<Optional<String>> partitions = new LinkedHashSet<>();
        List<Mutation.Command> steps = new ArrayList<>();
        for (AlterCommand command : commands) {
            partitions.add(new PartitionChanges(services).partitionId(table, partitionOf(command), context));
            stepOf(command, definition).ifPresent(steps::add);
        }
        Unsupported.refuseIf(partitions.size() > 1, "One ALTER whose mutations name different partitions");
        return new Prepared(
                steps,
                partitions.iterator().next(),
                commands.stream().map(SqlPrinter::print).collect(Collectors.joining(", ")));
    }

    void run(Prepared mutation) {
        if (!mutation.steps.isEmpty()) {
            table.mutate(mutation.steps, mutation.partitionId, mutation.text, context);
        }
    }

    /** Returns these mutations, made to wait at least as much as {@code level} says. */
    RowChanges waiting(long level) {
        String longest = Long.toString(Math.max(level, context.get(WriteSettings.MUTATIONS_SYNC)));
        return new RowChanges(
                services, table, context.withSettings(context.settings().with(WriteSettings.MUTATIONS_SYNC, longest)));
    }

    private Optional<Mutation.Command> stepOf(AlterCommand command, TableDefinition definition) {
        if (command instanceof AlterCommand.UpdateRows update) {
            return Optional.of(new Mutation.Update(
                    update.assignments().stream()
                            .map(assignment ->
                                    new ColumnAssignment(assignment.column(), standAlone(assignment.value())))
                            .toList(),
                    standAlone(update.where())));
        }
        if (command instanceof AlterCommand.DeleteRows delete) {
            return Optional.of(new Mutation.Delete(standAlone(delete.where())));
        }
        if (command instanceof AlterCommand.ClearColumn clear) {
            return clear.ifExists() && definition.column(clear.column()).isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Mutation.Reset(clear.column(), false));
        }
        if (command instanceof AlterCommand.MaterializeColumn materialize) {
            return Optional.of(materialize(materialize.column(), definition));
        }
        if (command instanceof AlterCommand.MaterializeIndex materialize) {
            return materialize.ifExists()
                            && definition.index(materialize.index()).isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Mutation.BuildIndex(materialize.index()));
        }
        if (command instanceof AlterCommand.MaterializeTtl) {
            return Optional.of(new Mutation.Expire());
        }

        // DELETE removes rows at once, so APPLY DELETED MASK finds no mask.
        return Optional.empty();
    }

    /** The values that an insert gave a DEFAULT column must stay. */
    private static Mutation.Command materialize(String name, TableDefinition definition) {
        ColumnDefinition.Kind kind =
                definition.column(name).map(ColumnDefinition::kind).orElse(ColumnDefinition.Kind.DEFAULT);
        if (kind == ColumnDefinition.Kind.PLAIN) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Column %s has no expression to materialize".formatted(Quoting.identifier(name)));
        }
        return new Mutation.Reset(name, kind == ColumnDefinition.Kind.DEFAULT);
    }

    private static @Nullable PartitionNode partitionOf(AlterCommand command) {
        return ((AlterCommand.InPartition) command).partition();
    }

    private String standAlone(ExpressionNode node) {
        return SqlPrinter.print(services.constants(context).standAlone(node.rewrite(this::unqualified)));
    }

    /** A stored expression must outlive a RENAME TABLE, so {@code t.x} and {@code db.t.x} become {@code x}. */
    private ExpressionNode unqualified(ExpressionNode node) {
        if (node instanceof ExpressionNode.Identifier name
                && table.definition().column(name.name()).isEmpty()
                && table.definition().column(name.parts().get(0)).isEmpty()) {
            List<String> parts = name.parts();
            for (List<String> qualifier : List.of(
                    List.of(table.name().database(), table.name().table()),
                    List.of(table.name().table()))) {
                if (parts.size() > qualifier.size()
                        && parts.subList(0, qualifier.size()).equals(qualifier)) {
                    return new ExpressionNode.Identifier(parts.subList(qualifier.size(), parts.size()));
                }
            }
        }
        return node;
    }
}
