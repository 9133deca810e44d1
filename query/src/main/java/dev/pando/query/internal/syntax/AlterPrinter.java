package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.AlterCommand.AddColumn;
import dev.pando.query.internal.syntax.AlterCommand.AddConstraint;
import dev.pando.query.internal.syntax.AlterCommand.AddIndex;
import dev.pando.query.internal.syntax.AlterCommand.ApplyDeletedMask;
import dev.pando.query.internal.syntax.AlterCommand.AttachPartition;
import dev.pando.query.internal.syntax.AlterCommand.AttachPartitionFrom;
import dev.pando.query.internal.syntax.AlterCommand.ClearColumn;
import dev.pando.query.internal.syntax.AlterCommand.ClearIndex;
import dev.pando.query.internal.syntax.AlterCommand.ColumnCommand;
import dev.pando.query.internal.syntax.AlterCommand.CommentColumn;
import dev.pando.query.internal.syntax.AlterCommand.DeleteRows;
import dev.pando.query.internal.syntax.AlterCommand.DetachPartition;
import dev.pando.query.internal.syntax.AlterCommand.DropColumn;
import dev.pando.query.internal.syntax.AlterCommand.DropConstraint;
import dev.pando.query.internal.syntax.AlterCommand.DropDetachedPartition;
import dev.pando.query.internal.syntax.AlterCommand.DropIndex;
import dev.pando.query.internal.syntax.AlterCommand.DropPartition;
import dev.pando.query.internal.syntax.AlterCommand.ElementCommand;
import dev.pando.query.internal.syntax.AlterCommand.MaterializeColumn;
import dev.pando.query.internal.syntax.AlterCommand.MaterializeIndex;
import dev.pando.query.internal.syntax.AlterCommand.MaterializeTtl;
import dev.pando.query.internal.syntax.AlterCommand.ModifyColumn;
import dev.pando.query.internal.syntax.AlterCommand.ModifyComment;
import dev.pando.query.internal.syntax.AlterCommand.ModifyOrderBy;
import dev.pando.query.internal.syntax.AlterCommand.ModifyQuery;
import dev.pando.query.internal.syntax.AlterCommand.ModifySampleBy;
import dev.pando.query.internal.syntax.AlterCommand.ModifySettings;
import dev.pando.query.internal.syntax.AlterCommand.ModifyTtl;
import dev.pando.query.internal.syntax.AlterCommand.MovePartition;
import dev.pando.query.internal.syntax.AlterCommand.PartitionCommand;
import dev.pando.query.internal.syntax.AlterCommand.Placement;
import dev.pando.query.internal.syntax.AlterCommand.PropertyCommand;
import dev.pando.query.internal.syntax.AlterCommand.RemoveColumnProperty;
import dev.pando.query.internal.syntax.AlterCommand.RenameColumn;
import dev.pando.query.internal.syntax.AlterCommand.ReplacePartition;
import dev.pando.query.internal.syntax.AlterCommand.ResetSettings;
import dev.pando.query.internal.syntax.AlterCommand.RowCommand;
import dev.pando.query.internal.syntax.AlterCommand.UpdateRows;
import dev.pando.query.internal.syntax.PartitionNode.ById;
import dev.pando.query.internal.syntax.PartitionNode.ByValue;
import dev.pando.query.internal.syntax.PartitionNode.SinglePart;
import org.jspecify.annotations.Nullable;

/** Canonical SQL of the commands of ALTER TABLE. */
final class AlterPrinter {
    private AlterPrinter() {}

    static String print(AlterCommand command) {
        Words words;
        if (command instanceof ColumnCommand column) {
            words = column(column);
        } else if (command instanceof ElementCommand element) {
            words = element(element);
        } else if (command instanceof PropertyCommand property) {
            words = property(property);
        } else if (command instanceof RowCommand rows) {
            words = rows(rows);
        } else {
            words = partitions((PartitionCommand) command);
        }
        return words.toString();
    }

    private static Words column(ColumnCommand command) {
        if (command instanceof AddColumn add) {
            return adding("COLUMN", add.ifNotExists(), DefinitionPrinter.column(add.column()))
                    .clause("", add.placement(), AlterPrinter::placement);
        }
        if (command instanceof ModifyColumn modify) {
            return Words.of("MODIFY COLUMN")
                    .addIf(modify.ifExists(), "IF EXISTS")
                    .add(DefinitionPrinter.column(modify.column()))
                    .clause("", modify.placement(), AlterPrinter::placement);
        }
        if (command instanceof RemoveColumnProperty remove) {
            return named("MODIFY COLUMN", remove.ifExists(), remove.column()).add("REMOVE " + remove.property());
        }
        if (command instanceof DropColumn drop) {
            return named("DROP COLUMN", drop.ifExists(), drop.column());
        }
        if (command instanceof RenameColumn rename) {
            return named("RENAME COLUMN", rename.ifExists(), rename.column())
                    .add("TO " + Quoting.name(rename.newName()));
        }
        if (command instanceof CommentColumn comment) {
            return named("COMMENT COLUMN", comment.ifExists(), comment.column()).add(Quoting.string(comment.comment()));
        }
        if (command instanceof ClearColumn clear) {
            return named("CLEAR COLUMN", clear.ifExists(), clear.column()).add(in(clear.partition()));
        }
        MaterializeColumn materialize = (MaterializeColumn) command;
        return named("MATERIALIZE COLUMN", false, materialize.column()).add(in(materialize.partition()));
    }

    private static Words element(ElementCommand command) {
        if (command instanceof AddIndex add) {
            return adding("INDEX", add.ifNotExists(), DefinitionPrinter.index(add.index()))
                    .clause("", add.placement(), AlterPrinter::placement);
        }
        if (command instanceof DropIndex drop) {
            return named("DROP INDEX", drop.ifExists(), drop.index());
        }
        if (command instanceof ClearIndex clear) {
            return named("CLEAR INDEX", clear.ifExists(), clear.index()).add(in(clear.partition()));
        }
        if (command instanceof MaterializeIndex build) {
            return named("MATERIALIZE INDEX", build.ifExists(), build.index()).add(in(build.partition()));
        }
        if (command instanceof AddConstraint add) {
            return adding("CONSTRAINT", add.ifNotExists(), DefinitionPrinter.constraint(add.constraint()));
        }
        DropConstraint drop = (DropConstraint) command;
        return named("DROP CONSTRAINT", drop.ifExists(), drop.constraint());
    }

    private static Words property(PropertyCommand command) {
        if (command instanceof ModifyOrderBy modify) {
            return Words.of("MODIFY").clause("ORDER BY", modify.key());
        }
        if (command instanceof ModifySampleBy modify) {
            return Words.of(modify.key() == null ? "REMOVE SAMPLE BY" : "MODIFY")
                    .clause("SAMPLE BY", modify.key());
        }
        if (command instanceof ModifyTtl modify) {
            return Words.of(modify.rules().isEmpty() ? "REMOVE TTL" : "MODIFY")
                    .listClause("TTL", modify.rules(), DefinitionPrinter::ttl);
        }
        if (command instanceof ModifySettings modify) {
            return Words.of("MODIFY").listClause("SETTING", modify.settings(), QueryPrinter::setting);
        }
        if (command instanceof ResetSettings reset) {
            return Words.of("RESET").listClause("SETTING", reset.names(), Quoting::name);
        }
        if (command instanceof ModifyComment modify) {
            return Words.of("MODIFY COMMENT").add(Quoting.string(modify.comment()));
        }
        // The parentheses keep the next command, or the statement's settings, out of the query.
        return Words.of("MODIFY QUERY").add(QueryPrinter.parenthesized(((ModifyQuery) command).query()));
    }

    private static Words rows(RowCommand command) {
        if (command instanceof UpdateRows update) {
            return Words.of("UPDATE")
                    .listClause("", update.assignments(), DefinitionPrinter::assignment)
                    .add(in(update.partition()))
                    .clause("WHERE", update.where());
        }
        if (command instanceof DeleteRows delete) {
            return Words.of("DELETE").add(in(delete.partition())).clause("WHERE", delete.where());
        }
        if (command instanceof MaterializeTtl materialize) {
            return Words.of("MATERIALIZE TTL").add(in(materialize.partition()));
        }
        return Words.of("APPLY DELETED MASK").add(in(((ApplyDeletedMask) command).partition()));
    }

    private static Words partitions(PartitionCommand command) {
        String partition = partition(command.partition());
        if (command instanceof AttachPartitionFrom attach) {
            return Words.of("ATTACH").add(partition).add("FROM " + Quoting.name(attach.source()));
        }
        if (command instanceof ReplacePartition replace) {
            return Words.of("REPLACE").add(partition).add("FROM " + Quoting.name(replace.source()));
        }
        if (command instanceof MovePartition move) {
            return Words.of("MOVE").add(partition).add("TO TABLE " + Quoting.name(move.destination()));
        }
        return Words.of("")
                .addIf(command instanceof DropPartition, "DROP")
                .addIf(command instanceof DropDetachedPartition, "DROP DETACHED")
                .addIf(command instanceof DetachPartition, "DETACH")
                .addIf(command instanceof AttachPartition, "ATTACH")
                .add(partition);
    }

    static String in(@Nullable PartitionNode partition) {
        return partition == null ? "" : "IN " + partition(partition);
    }

    static String partition(PartitionNode partition) {
        if (partition instanceof ByValue key) {
            return "PARTITION " + ExpressionPrinter.unaliased(key.value());
        }
        if (partition instanceof ById id) {
            return "PARTITION ID " + Quoting.string(id.id());
        }
        return partition instanceof SinglePart part ? "PART " + Quoting.string(part.name()) : "PARTITION ALL";
    }

    private static Words adding(String object, boolean ifNotExists, String declaration) {
        return Words.of("ADD").add(object).addIf(ifNotExists, "IF NOT EXISTS").add(declaration);
    }

    private static Words named(String verb, boolean ifExists, String name) {
        return Words.of(verb).addIf(ifExists, "IF EXISTS").add(Quoting.name(name));
    }

    private static String placement(Placement placement) {
        return placement.after() == null ? "FIRST" : "AFTER " + Quoting.name(placement.after());
    }
}
