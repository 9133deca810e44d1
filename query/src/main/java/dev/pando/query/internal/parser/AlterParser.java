package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.AlterCommand;
import dev.pando.query.internal.syntax.AlterCommand.AddColumn;
import dev.pando.query.internal.syntax.AlterCommand.AddConstraint;
import dev.pando.query.internal.syntax.AlterCommand.AddIndex;
import dev.pando.query.internal.syntax.AlterCommand.ApplyDeletedMask;
import dev.pando.query.internal.syntax.AlterCommand.AttachPartition;
import dev.pando.query.internal.syntax.AlterCommand.AttachPartitionFrom;
import dev.pando.query.internal.syntax.AlterCommand.ClearColumn;
import dev.pando.query.internal.syntax.AlterCommand.ClearIndex;
import dev.pando.query.internal.syntax.AlterCommand.ColumnProperty;
import dev.pando.query.internal.syntax.AlterCommand.CommentColumn;
import dev.pando.query.internal.syntax.AlterCommand.DeleteRows;
import dev.pando.query.internal.syntax.AlterCommand.DetachPartition;
import dev.pando.query.internal.syntax.AlterCommand.DropColumn;
import dev.pando.query.internal.syntax.AlterCommand.DropConstraint;
import dev.pando.query.internal.syntax.AlterCommand.DropDetachedPartition;
import dev.pando.query.internal.syntax.AlterCommand.DropIndex;
import dev.pando.query.internal.syntax.AlterCommand.DropPartition;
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
import dev.pando.query.internal.syntax.AlterCommand.Placement;
import dev.pando.query.internal.syntax.AlterCommand.RemoveColumnProperty;
import dev.pando.query.internal.syntax.AlterCommand.RenameColumn;
import dev.pando.query.internal.syntax.AlterCommand.ReplacePartition;
import dev.pando.query.internal.syntax.AlterCommand.ResetSettings;
import dev.pando.query.internal.syntax.AlterCommand.UpdateRows;
import dev.pando.query.internal.syntax.DefinitionStatement.AlterTable;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.PartitionNode.SinglePart;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE, from after its first keyword. */
final class AlterParser {
    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;
    private final TableDefinitionParser definitions;
    private final PartitionParser partitions;

    AlterParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
        this.definitions = new TableDefinitionParser(grammar);
        this.partitions = new PartitionParser(grammar);
    }

    Statement alter() {
        new DefinitionParser(grammar).refuseOtherObjects("ALTER");
        tokens.expect("TABLE");
        return new AlterTable(grammar.tableOnCluster(), tokens.list(this::optionallyParenthesizedCommand));
    }

    private AlterCommand optionallyParenthesizedCommand() {
        boolean parenthesized = tokens.skip("(");
        AlterCommand command = command();
        if (parenthesized) {
            tokens.expect(")");
        }
        return command;
    }

    private AlterCommand command() {
        tokens.refuse("ALTER TABLE with", "FREEZE", "UNFREEZE", "FETCH", "FORGET", "REWRITE PARTS", "APPLY PATCHES");
        Token verb = tokens.next();
        tokens.refuse("ALTER TABLE with " + verb.upperCase(), "PROJECTION", "STATISTICS", "REFRESH", "SQL", "DEFINER");
        return switch (verb.kind() == Token.Kind.WORD ? verb.upperCase() : "") {
            case "ADD" -> add();
            case "DROP" -> drop();
            case "MODIFY" -> modify();
            case "ALTER" -> alterColumn();
            case "RENAME" -> renameColumn();
            case "COMMENT" -> commentColumn();
            case "CLEAR" -> clear();
            case "MATERIALIZE" -> materialize();
            case "REMOVE" -> remove();
            case "RESET" -> resetSettings();
            case "UPDATE" -> new UpdateRows(tokens.list(definitions::assignment), partitions.in(), where());
            case "DELETE" -> new DeleteRows(partitions.in(), where());
            case "APPLY" -> applyDeletedMask();
            case "DETACH" -> new DetachPartition(partitions.partitionOrPart());
            case "ATTACH" -> attach();
            case "REPLACE" -> new ReplacePartition(partitions.partition(), tableAfter("FROM"));
            case "MOVE" -> move();
            default -> throw tokens.error(verb, "expected a command such as ADD, DROP, MODIFY, UPDATE or DELETE");
        };
    }

    private AlterCommand add() {
        if (tokens.accept("COLUMN")) {
            boolean ifNotExists = tokens.accept("IF NOT EXISTS");
            return new AddColumn(definitions.column(), ifNotExists, placement());
        }
        if (tokens.accept("INDEX")) {
            boolean ifNotExists = tokens.accept("IF NOT EXISTS");
            return new AddIndex(definitions.index(), ifNotExists, placement());
        }
        tokens.expect("CONSTRAINT");
        boolean ifNotExists = tokens.accept("IF NOT EXISTS");
        return new AddConstraint(definitions.constraint(), ifNotExists);
    }

    private AlterCommand drop() {
        if (tokens.accept("COLUMN")) {
            boolean ifExists = ifExists();
            return new DropColumn(terminals.columnName(), ifExists);
        }
        if (tokens.accept("INDEX")) {
            boolean ifExists = ifExists();
            return new DropIndex(terminals.name(), ifExists);
        }
        if (tokens.accept("CONSTRAINT")) {
            boolean ifExists = ifExists();
            return new DropConstraint(terminals.name(), ifExists);
        }
        return tokens.accept("DETACHED")
                ? new DropDetachedPartition(partitions.partitionOrPart())
                : new DropPartition(partitions.partitionOrPart());
    }

    private AlterCommand modify() {
        if (tokens.accept("COLUMN")) {
            return modifyColumn();
        }
        if (tokens.accept("ORDER BY")) {
            return new ModifyOrderBy(grammar.expressions.expression());
        }
        if (tokens.accept("SAMPLE BY")) {
            return new ModifySampleBy(grammar.expressions.expression());
        }
        if (tokens.accept("TTL")) {
            return new ModifyTtl(definitions.ttlRules());
        }
        if (tokens.accept("SETTING")) {
            return new ModifySettings(terminals.settings());
        }
        if (tokens.accept("COMMENT")) {
            return new ModifyComment(terminals.string());
        }
        tokens.expect("QUERY");
        return new ModifyQuery(grammar.queries.query());
    }

    private AlterCommand modifyColumn() {
        boolean ifExists = ifExists();
        String name = terminals.columnName();
        tokens.refuse("MODIFY COLUMN with", "MODIFY SETTING", "RESET SETTING", "REMOVE SETTINGS", "ADD ENUM VALUES");
        if (!tokens.accept("REMOVE")) {
            return new ModifyColumn(definitions.columnAfterName(name), ifExists, placement());
        }
        ColumnProperty property = tokens.acceptOneOf(ColumnProperty.values());
        if (property == null) {
            throw tokens.unexpected();
        }
        return new RemoveColumnProperty(name, ifExists, property);
    }

    private AlterCommand alterColumn() {
        tokens.expect("COLUMN");
        boolean ifExists = ifExists();
        String name = terminals.columnName();
        tokens.expect("TYPE");
        return new ModifyColumn(definitions.columnAfterName(name), ifExists, placement());
    }

    private AlterCommand renameColumn() {
        tokens.expect("COLUMN");
        boolean ifExists = ifExists();
        String name = terminals.columnName();
        tokens.expect("TO");
        return new RenameColumn(name, terminals.columnName(), ifExists);
    }

    private AlterCommand commentColumn() {
        tokens.expect("COLUMN");
        boolean ifExists = ifExists();
        return new CommentColumn(terminals.columnName(), ifExists, terminals.string());
    }

    private AlterCommand clear() {
        if (tokens.accept("COLUMN")) {
            boolean ifExists = ifExists();
            return new ClearColumn(terminals.columnName(), ifExists, partitions.in());
        }
        tokens.expect("INDEX");
        boolean ifExists = ifExists();
        return new ClearIndex(terminals.name(), ifExists, partitions.in());
    }

    private AlterCommand materialize() {
        if (tokens.accept("COLUMN")) {
            return new MaterializeColumn(terminals.columnName(), partitions.in());
        }
        if (tokens.accept("TTL")) {
            return new MaterializeTtl(partitions.in());
        }
        tokens.expect("INDEX");
        boolean ifExists = ifExists();
        return new MaterializeIndex(terminals.name(), ifExists, partitions.in());
    }

    private AlterCommand remove() {
        if (tokens.accept("TTL")) {
            return new ModifyTtl(List.of());
        }
        tokens.expect("SAMPLE BY");
        return new ModifySampleBy(null);
    }

    private AlterCommand resetSettings() {
        tokens.expect("SETTING");
        return new ResetSettings(definitions.listWithinCommand(terminals::name));
    }

    private AlterCommand applyDeletedMask() {
        tokens.expect("DELETED MASK");
        return new ApplyDeletedMask(partitions.in());
    }

    private AlterCommand attach() {
        PartitionNode partition = partitions.partitionOrPart();
        return partition instanceof SinglePart || !tokens.at("FROM")
                ? new AttachPartition(partition)
                : new AttachPartitionFrom(partition, tableAfter("FROM"));
    }

    private AlterCommand move() {
        tokens.refuse("MOVE", "PART");
        PartitionNode partition = partitions.partition();
        tokens.refuse("MOVE PARTITION", "TO DISK", "TO VOLUME", "TO SHARD");
        return new MovePartition(partition, tableAfter("TO TABLE"));
    }

    private QualifiedName tableAfter(String phrase) {
        tokens.expect(phrase);
        return terminals.qualifiedName();
    }

    private ExpressionNode where() {
        tokens.expect("WHERE");
        return grammar.expressions.expression();
    }

    private boolean ifExists() {
        return tokens.accept("IF EXISTS");
    }

    private @Nullable Placement placement() {
        if (tokens.accept("FIRST")) {
            return new Placement(null);
        }
        return tokens.accept("AFTER") ? new Placement(terminals.columnName()) : null;
    }
}
