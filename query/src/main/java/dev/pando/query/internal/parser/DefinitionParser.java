package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ColumnDeclaration;
import dev.pando.query.internal.syntax.DefinitionStatement.AttachTable;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateDatabase;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateMaterializedView;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateMode;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateTable;
import dev.pando.query.internal.syntax.DefinitionStatement.CreateView;
import dev.pando.query.internal.syntax.DefinitionStatement.DetachTable;
import dev.pando.query.internal.syntax.DefinitionStatement.DropDatabase;
import dev.pando.query.internal.syntax.DefinitionStatement.DropTables;
import dev.pando.query.internal.syntax.DefinitionStatement.ExchangeTables;
import dev.pando.query.internal.syntax.DefinitionStatement.RenameTables;
import dev.pando.query.internal.syntax.DefinitionStatement.Renaming;
import dev.pando.query.internal.syntax.DefinitionStatement.TruncateTable;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.StorageClause;
import dev.pando.query.internal.syntax.TableElements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE, DROP, DETACH, ATTACH, RENAME, EXCHANGE and TRUNCATE, each from after its first keyword. */
final class DefinitionParser {
    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;
    private final TableDefinitionParser definitions;

    DefinitionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
        this.definitions = new TableDefinitionParser(grammar);
    }

    Statement create() {
        if (tokens.accept("DATABASE")) {
            boolean ifNotExists = tokens.accept("IF NOT EXISTS");
            String name = terminals.name();
            grammar.onCluster();
            return new CreateDatabase(name, ifNotExists, definitions.engine(), comment());
        }
        boolean orReplace = tokens.accept("OR REPLACE");
        if (tokens.accept("TABLE")) {
            return createTable(mode(orReplace));
        }
        if (tokens.accept("VIEW")) {
            return createView(mode(orReplace));
        }
        if (tokens.accept("MATERIALIZED VIEW")) {
            return createMaterializedView(mode(orReplace));
        }
        refuseOtherObjects("CREATE");
        throw tokens.unexpected();
    }

    Statement replace() {
        tokens.expect("TABLE");
        return createTable(CreateMode.REPLACE);
    }

    private CreateMode mode(boolean orReplace) {
        if (orReplace) {
            return CreateMode.OR_REPLACE;
        }
        return tokens.accept("IF NOT EXISTS") ? CreateMode.IF_NOT_EXISTS : CreateMode.CREATE;
    }

    private Statement createTable(CreateMode mode) {
        QualifiedName name = grammar.tableOnCluster();
        tokens.refuse("CREATE TABLE with", "UUID", "CLONE AS");
        TableElements elements = definitions.elements();
        QualifiedName asTable = asTable();
        StorageClause storage = definitions.storage();
        asTable = asTable == null ? asTable() : asTable;
        String comment = comment();
        boolean empty = asTable == null && tokens.skip("EMPTY AS");
        QueryNode asSelect = asTable == null && (empty || tokens.accept("AS")) ? grammar.queries.query() : null;
        return new CreateTable(name, mode, elements, storage, asTable, asSelect, empty, commentUnless(comment));
    }

    private @Nullable QualifiedName asTable() {
        if (!tokens.at("AS") || tokens.at("AS (") || grammar.queries.startsAt(1)) {
            return null;
        }
        tokens.expect("AS");
        QualifiedName table = terminals.qualifiedName();
        if (tokens.at("(")) {
            throw tokens.notImplemented("CREATE TABLE AS a table function");
        }
        return table;
    }

    private Statement createView(CreateMode mode) {
        QualifiedName name = grammar.tableOnCluster();
        if (tokens.at("(") && (tokens.peek(2).is(",") || tokens.peek(2).is(")"))) {
            throw tokens.notImplemented("a view's list of column names without types");
        }
        List<ColumnDeclaration> columns = tokens.at("(") ? tokens.parenthesizedList(definitions::column) : List.of();
        String comment = comment();
        return new CreateView(name, mode, columns, viewQuery(), commentUnless(comment));
    }

    private Statement createMaterializedView(CreateMode mode) {
        QualifiedName name = grammar.tableOnCluster();
        tokens.refuse("a materialized view with", "REFRESH");
        QualifiedName target = tokens.accept("TO") ? terminals.qualifiedName() : null;
        TableElements elements = definitions.elements();
        Token storageStart = tokens.peek();
        StorageClause storage = definitions.storage();
        if (target != null && !storage.equals(StorageClause.NONE)) {
            throw tokens.error(storageStart, "a view that writes TO a table has no engine or keys of its own");
        }
        boolean populate = target == null && tokens.accept("POPULATE");
        String comment = comment();
        return new CreateMaterializedView(
                name, mode, target, elements, storage, populate, viewQuery(), commentUnless(comment));
    }

    private QueryNode viewQuery() {
        tokens.refuse("a view with", "DEFINER", "SQL SECURITY");
        tokens.expect("AS");
        return grammar.queries.query();
    }

    private @Nullable String comment() {
        return tokens.accept("COMMENT") ? terminals.string() : null;
    }

    /** The comment may stand before the query or after it. */
    private @Nullable String commentUnless(@Nullable String earlier) {
        return earlier == null ? comment() : earlier;
    }

    Statement drop() {
        if (tokens.accept("DATABASE")) {
            boolean ifExists = tokens.accept("IF EXISTS");
            String name = terminals.name();
            grammar.onCluster();
            return new DropDatabase(name, ifExists, sync());
        }
        boolean view = tableOrView("DROP");
        boolean ifExists = tokens.accept("IF EXISTS");
        tokens.refuse("DROP TABLE", "IF EMPTY");
        List<QualifiedName> tables = tokens.list(terminals::qualifiedName);
        grammar.onCluster();
        return new DropTables(tables, view, ifExists, sync());
    }

    Statement detach() {
        tableOrView("DETACH");
        boolean ifExists = tokens.accept("IF EXISTS");
        Statement detach = new DetachTable(grammar.tableOnCluster(), ifExists, tokens.accept("PERMANENTLY"));
        sync();
        return detach;
    }

    Statement attach() {
        tableOrView("ATTACH");
        boolean ifNotExists = tokens.accept("IF NOT EXISTS");
        QualifiedName table = grammar.tableOnCluster();
        tokens.refuse("ATTACH with a definition:", "(", "ENGINE", "FROM", "UUID", "AS", "TO");
        return new AttachTable(table, ifNotExists);
    }

    Statement rename() {
        refuseOtherObjects("RENAME");
        tokens.expect("TABLE");
        List<Renaming> renamings = tokens.list(() -> {
            boolean ifExists = tokens.skip("IF EXISTS");
            QualifiedName from = terminals.qualifiedName();
            tokens.expect("TO");
            return new Renaming(from, terminals.qualifiedName(), ifExists);
        });
        grammar.onCluster();
        return new RenameTables(renamings);
    }

    Statement exchange() {
        tokens.refuse("EXCHANGE", "DICTIONARIES");
        tokens.expect("TABLES");
        QualifiedName first = terminals.qualifiedName();
        tokens.expect("AND");
        return new ExchangeTables(first, grammar.tableOnCluster());
    }

    Statement truncate() {
        tokens.refuse("TRUNCATE", "DATABASE", "TEMPORARY", "ALL TABLES", "TABLES FROM");
        tokens.skip("TABLE");
        boolean ifExists = tokens.accept("IF EXISTS");
        QualifiedName table = grammar.tableOnCluster();
        sync();
        return new TruncateTable(table, ifExists);
    }

    /** Returns true for a view. */
    private boolean tableOrView(String verb) {
        if (tokens.accept("VIEW") || tokens.skip("MATERIALIZED VIEW")) {
            return true;
        }
        refuseOtherObjects(verb);
        tokens.expect("TABLE");
        return false;
    }

    private boolean sync() {
        return tokens.accept("SYNC") || tokens.skip("NO DELAY");
    }

    /** Refuses the kinds of object that ClickHouse has and Pando does not, or not for this verb. */
    void refuseOtherObjects(String verb) {
        tokens.refuse(
                verb,
                "DATABASE",
                "TEMPORARY",
                "DICTIONARY",
                "FUNCTION",
                "INDEX",
                "UNIQUE INDEX",
                "LIVE VIEW",
                "WINDOW VIEW",
                "USER",
                "ROLE",
                "ROW POLICY",
                "POLICY",
                "QUOTA",
                "SETTINGS PROFILE",
                "PROFILE",
                "NAMED COLLECTION",
                "WORKLOAD",
                "RESOURCE");
    }
}
