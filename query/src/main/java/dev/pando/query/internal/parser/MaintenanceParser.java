package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.MaintenanceStatement;
import dev.pando.query.internal.syntax.MaintenanceStatement.BackupDatabase;
import dev.pando.query.internal.syntax.MaintenanceStatement.BackupTable;
import dev.pando.query.internal.syntax.MaintenanceStatement.CheckTable;
import dev.pando.query.internal.syntax.MaintenanceStatement.KillMode;
import dev.pando.query.internal.syntax.MaintenanceStatement.KillMutation;
import dev.pando.query.internal.syntax.MaintenanceStatement.Optimize;
import dev.pando.query.internal.syntax.MaintenanceStatement.RestoreDatabase;
import dev.pando.query.internal.syntax.MaintenanceStatement.RestoreTable;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.Statement;
import java.util.List;
import java.util.Objects;

/** OPTIMIZE, CHECK, KILL, BACKUP and RESTORE, each from after its first keyword. */
final class MaintenanceParser {
    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;

    MaintenanceParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
    }

    Statement optimize() {
        tokens.expect("TABLE");
        QualifiedName table = grammar.tableOnCluster();
        PartitionNode partition = tokens.at("PARTITION") ? new PartitionParser(grammar).partition() : null;
        tokens.refuse("OPTIMIZE with", "DRY RUN");
        boolean isFinal = tokens.accept("FINAL") || tokens.skip("FORCE");
        boolean cleanup = tokens.accept("CLEANUP");
        boolean deduplicate = tokens.accept("DEDUPLICATE");
        cleanup = cleanup || tokens.accept("CLEANUP");
        List<ExpressionNode> by = deduplicate && tokens.accept("BY") ? tokens.list(this::columns) : List.of();
        return new Optimize(table, partition, isFinal, cleanup, deduplicate, by);
    }

    private ExpressionNode columns() {
        Token token = tokens.peek();
        ExpressionNode columns = grammar.expressions.expression();
        if (columns instanceof Identifier || columns instanceof Asterisk) {
            return columns;
        }
        throw tokens.error(token, "expected a column or an asterisk");
    }

    Statement check() {
        tokens.refuse("CHECK", "ALL TABLES", "DATABASE", "GRANT");
        tokens.expect("TABLE");
        QualifiedName table = terminals.qualifiedName();
        boolean whole = !tokens.at("PARTITION") && !tokens.at("PART");
        return new CheckTable(table, whole ? null : new PartitionParser(grammar).partitionOrPart());
    }

    Statement kill() {
        tokens.refuse("KILL", "TRANSACTION", "PART_MOVE_TO_SHARD");
        boolean isQuery = tokens.accept("QUERY");
        if (!isQuery) {
            tokens.expect("MUTATION");
        }
        grammar.onCluster();
        tokens.expect("WHERE");
        ExpressionNode where = grammar.expressions.expression();
        KillMode mode = Objects.requireNonNullElse(tokens.acceptOneOf(KillMode.values()), KillMode.ASYNC);
        // SYNC and ASYNC say whether to wait for a query to stop, and mean nothing for a mutation.
        return isQuery
                ? new MaintenanceStatement.KillQuery(where, mode)
                : new KillMutation(where, mode == KillMode.TEST);
    }

    Statement backup() {
        return isDatabase("BACKUP")
                ? new BackupDatabase(terminals.name(), directory("BACKUP", "TO"))
                : new BackupTable(terminals.qualifiedName(), directory("BACKUP", "TO"));
    }

    Statement restore() {
        if (isDatabase("RESTORE")) {
            return new RestoreDatabase(
                    terminals.name(), tokens.accept("AS") ? terminals.name() : null, directory("RESTORE", "FROM"));
        }
        return new RestoreTable(
                terminals.qualifiedName(),
                tokens.accept("AS") ? terminals.qualifiedName() : null,
                directory("RESTORE", "FROM"));
    }

    private boolean isDatabase(String verb) {
        tokens.refuse(verb, "ALL", "DICTIONARY", "TEMPORARY", "VIEW");
        if (tokens.accept("DATABASE")) {
            return true;
        }
        tokens.expect("TABLE");
        return false;
    }

    private String directory(String verb, String preposition) {
        tokens.refuse(verb + " with", "AS", "PARTITION", "PARTITIONS", "EXCEPT");
        if (tokens.at(",")) {
            throw tokens.notImplemented(verb + " of several tables or databases at once");
        }
        grammar.onCluster();
        tokens.expect(preposition);
        tokens.refuse(verb + " " + preposition, "Disk", "S3", "AzureBlobStorage", "Memory", "Null");
        tokens.expect("File");
        tokens.expect("(");
        String directory = terminals.string();
        tokens.expect(")");
        tokens.refuse(verb + " with", "ASYNC");
        tokens.skip("SYNC");
        return directory;
    }
}
