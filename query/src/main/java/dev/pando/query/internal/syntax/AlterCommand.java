package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.StorageClause.TtlClause;
import dev.pando.query.internal.syntax.TableElements.ConstraintDeclaration;
import dev.pando.query.internal.syntax.TableElements.IndexDeclaration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command of an ALTER TABLE, named for its keywords. A null partition means the whole table. */
public sealed interface AlterCommand {

    /** A command that rewrites the parts of one partition, or of all. */
    sealed interface InPartition extends AlterCommand {
        @Nullable
        PartitionNode partition();
    }

    /** A command about one column. */
    sealed interface ColumnCommand extends AlterCommand {}

    record AddColumn(
            ColumnDeclaration column,
            boolean ifNotExists,
            @Nullable Placement placement) implements ColumnCommand {}

    /** What the declaration leaves out stays as it is. */
    record ModifyColumn(
            ColumnDeclaration column,
            boolean ifExists,
            @Nullable Placement placement) implements ColumnCommand {}

    /** {@code MODIFY COLUMN column REMOVE property}. */
    record RemoveColumnProperty(String column, boolean ifExists, ColumnProperty property) implements ColumnCommand {}

    record DropColumn(String column, boolean ifExists) implements ColumnCommand {}

    record RenameColumn(String column, String newName, boolean ifExists) implements ColumnCommand {}

    record CommentColumn(String column, boolean ifExists, String comment) implements ColumnCommand {}

    record ClearColumn(
            String column, boolean ifExists, @Nullable PartitionNode partition) implements ColumnCommand, InPartition {}

    record MaterializeColumn(String column, @Nullable PartitionNode partition) implements ColumnCommand, InPartition {}

    /** A command about a skip index or a constraint. */
    sealed interface ElementCommand extends AlterCommand {}

    record AddIndex(
            IndexDeclaration index,
            boolean ifNotExists,
            @Nullable Placement placement) implements ElementCommand {}

    record DropIndex(String index, boolean ifExists) implements ElementCommand {}

    record ClearIndex(
            String index, boolean ifExists, @Nullable PartitionNode partition) implements ElementCommand, InPartition {}

    record MaterializeIndex(
            String index, boolean ifExists, @Nullable PartitionNode partition) implements ElementCommand, InPartition {}

    record AddConstraint(ConstraintDeclaration constraint, boolean ifNotExists) implements ElementCommand {}

    record DropConstraint(String constraint, boolean ifExists) implements ElementCommand {}

    /** A command about a property of the whole table. */
    sealed interface PropertyCommand extends AlterCommand {}

    record ModifyOrderBy(ExpressionNode key) implements PropertyCommand {}

    /** A null key is REMOVE SAMPLE BY. */
    record ModifySampleBy(@Nullable ExpressionNode key) implements PropertyCommand {}

    /** No rules is REMOVE TTL. */
    record ModifyTtl(List<TtlClause> rules) implements PropertyCommand {
        public ModifyTtl {
            rules = List.copyOf(rules);
        }
    }

    record ModifySettings(List<SettingNode> settings) implements PropertyCommand {
        public ModifySettings {
            settings = List.copyOf(settings);
        }
    }

    record ResetSettings(List<String> names) implements PropertyCommand {
        public ResetSettings {
            names = List.copyOf(names);
        }
    }

    record ModifyComment(String comment) implements PropertyCommand {}

    record ModifyQuery(QueryNode query) implements PropertyCommand {}

    /** A command that rewrites rows and leaves the definition alone. */
    sealed interface RowCommand extends InPartition {}

    record UpdateRows(
            List<Assignment> assignments, @Nullable PartitionNode partition, ExpressionNode where)
            implements RowCommand {
        public UpdateRows {
            assignments = List.copyOf(assignments);
        }
    }

    record DeleteRows(@Nullable PartitionNode partition, ExpressionNode where) implements RowCommand {}

    record MaterializeTtl(@Nullable PartitionNode partition) implements RowCommand {}

    record ApplyDeletedMask(@Nullable PartitionNode partition) implements RowCommand {}

    /** A command that moves whole parts. */
    sealed interface PartitionCommand extends AlterCommand {
        PartitionNode partition();
    }

    record DropPartition(PartitionNode partition) implements PartitionCommand {}

    record DropDetachedPartition(PartitionNode partition) implements PartitionCommand {}

    record DetachPartition(PartitionNode partition) implements PartitionCommand {}

    record AttachPartition(PartitionNode partition) implements PartitionCommand {}

    record AttachPartitionFrom(PartitionNode partition, QualifiedName source) implements PartitionCommand {}

    record ReplacePartition(PartitionNode partition, QualifiedName source) implements PartitionCommand {}

    record MovePartition(PartitionNode partition, QualifiedName destination) implements PartitionCommand {}

    /** {@code AFTER after}, or FIRST if that is null. */
    record Placement(@Nullable String after) {}

    /** What {@code MODIFY COLUMN ... REMOVE} can remove. */
    enum ColumnProperty {
        DEFAULT,
        MATERIALIZED,
        ALIAS,
        COMMENT,
        CODEC,
        TTL
    }
}
