package dev.pando.query.internal.parser;

import dev.pando.core.PandoException;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.SystemStatement;
import dev.pando.query.internal.syntax.SystemStatement.Activity;
import dev.pando.query.internal.syntax.SystemStatement.DropReplica;
import dev.pando.query.internal.syntax.SystemStatement.NodeAction;
import dev.pando.query.internal.syntax.SystemStatement.OnNode;
import dev.pando.query.internal.syntax.SystemStatement.OnTable;
import dev.pando.query.internal.syntax.SystemStatement.SyncMode;
import dev.pando.query.internal.syntax.SystemStatement.SyncReplica;
import dev.pando.query.internal.syntax.SystemStatement.TableAction;
import dev.pando.query.internal.syntax.SystemStatement.Toggle;
import java.util.List;
import java.util.Objects;

/** SYSTEM, from after that keyword. ON CLUSTER may stand before the table or after it. */
final class SystemParser {
    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;

    SystemParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
    }

    Statement system() {
        Statement statement = command();
        grammar.onCluster();
        return statement;
    }

    private Statement command() {
        if (tokens.at("START") || tokens.at("STOP")) {
            return toggle(tokens.next());
        }
        if (tokens.accept("SYNC REPLICA")) {
            return syncReplica();
        }
        if (tokens.accept("CHECK REPLICAS")) {
            return new SystemStatement.CompareReplicas(table(), null);
        }
        if (tokens.accept("REPAIR REPLICAS")) {
            QualifiedName table = table();
            tokens.expect("FROM");
            return new SystemStatement.CompareReplicas(table, terminals.string());
        }
        if (tokens.accept("DROP REPLICA")) {
            return dropReplica();
        }
        TableAction tableAction = tokens.acceptOneOf(TableAction.values());
        if (tableAction != null) {
            return new OnTable(tableAction, table());
        }
        NodeAction nodeAction = tokens.acceptOneOf(NodeAction.values());
        if (nodeAction == null) {
            throw unknown("SYSTEM");
        }
        return new OnNode(nodeAction);
    }

    private Statement toggle(Token verb) {
        Activity activity = tokens.acceptOneOf(Activity.values());
        if (activity == null) {
            throw unknown("SYSTEM " + verb.upperCase());
        }
        tokens.refuse("SYSTEM " + verb.upperCase() + " MERGES", "ON VOLUME");
        grammar.onCluster();
        boolean hasTable = tokens.at("{") || (tokens.peek().isName() && !tokens.at("FORMAT") && !tokens.at("SETTINGS"));
        return new Toggle(activity, verb.is("START"), hasTable ? terminals.qualifiedName() : null);
    }

    private Statement syncReplica() {
        QualifiedName table = table();
        boolean ifExists = tokens.accept("IF EXISTS");
        SyncMode mode = Objects.requireNonNullElse(tokens.acceptOneOf(SyncMode.values()), SyncMode.DEFAULT);
        boolean hasSources = mode == SyncMode.LIGHTWEIGHT && tokens.accept("FROM");
        return new SyncReplica(table, ifExists, mode, hasSources ? tokens.list(terminals::string) : List.of());
    }

    private Statement dropReplica() {
        grammar.onCluster();
        String replica = terminals.string();
        if (tokens.accept("FROM TABLE")) {
            return new DropReplica(replica, terminals.qualifiedName(), null, null);
        }
        if (tokens.accept("FROM DATABASE")) {
            return new DropReplica(replica, null, terminals.name(), null);
        }
        return new DropReplica(replica, null, null, tokens.accept("FROM ZKPATH") ? terminals.string() : null);
    }

    private QualifiedName table() {
        grammar.onCluster();
        return grammar.tableOnCluster();
    }

    /** ClickHouse has well over a hundred SYSTEM commands, so any words at all are taken for one of them. */
    private PandoException unknown(String start) {
        StringBuilder command = new StringBuilder(start);
        for (int ahead = 0; ahead < 4 && tokens.peek(ahead).kind() == Token.Kind.WORD; ahead++) {
            command.append(' ').append(tokens.peek(ahead).text());
        }
        return tokens.at(Token.Kind.WORD) ? tokens.notImplemented(command.toString()) : tokens.unexpected();
    }
}
