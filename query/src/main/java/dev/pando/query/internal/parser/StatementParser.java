package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.DefinitionStatement.CreateTable;
import dev.pando.query.internal.syntax.FileClause;
import dev.pando.query.internal.syntax.InspectionStatement;
import dev.pando.query.internal.syntax.InspectionStatement.Explain;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.QueryNode;
import dev.pando.query.internal.syntax.QueryNode.SetOperation;
import dev.pando.query.internal.syntax.SelectNode;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.Statement.Delete;
import dev.pando.query.internal.syntax.Statement.InsertData;
import dev.pando.query.internal.syntax.Statement.InsertFile;
import dev.pando.query.internal.syntax.Statement.InsertSelect;
import dev.pando.query.internal.syntax.Statement.Select;
import dev.pando.query.internal.syntax.Statement.SetSettings;
import dev.pando.query.internal.syntax.Statement.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses a statement's grammar by its first word, and reads the clauses that any statement may end with. */
final class StatementParser {
    /** As a statement's, these would cut only the rows that go to the client. */
    private static final Set<String> CUTTING_SETTINGS = Set.of("limit", "offset");

    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;
    private final List<SettingNode> settings = new ArrayList<>();

    StatementParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
    }

    /** Reads one statement. For an INSERT with data, no token after VALUES or the format's name is even cut. */
    ParsedStatement statement() {
        Statement statement = takeQuerySettings(body());
        String format = null;
        FileClause outfile = null;
        if (!(statement instanceof InsertData || statement instanceof InsertFile)) {
            acceptSettings();
            tokens.refuse("", "PARALLEL WITH");
            if ((statement instanceof Select || statement instanceof InspectionStatement)
                    && tokens.accept("INTO OUTFILE")) {
                outfile = outfile();
                acceptSettings();
            }
            if (tokens.accept("FORMAT")) {
                format = terminals.name();
                acceptSettings();
            }
        }
        return new ParsedStatement(statement, grammar.cluster(), settings, format, outfile);
    }

    private void acceptSettings() {
        if (tokens.accept("SETTINGS")) {
            settings.addAll(terminals.settings());
        }
    }

    private Statement body() {
        if (grammar.queries.startsAt(0) || tokens.at("(") || tokens.at("FROM")) {
            return new Select(grammar.queries.query());
        }
        tokens.refuse(
                "the statement",
                "UPDATE",
                "GRANT",
                "REVOKE",
                "BEGIN",
                "START TRANSACTION",
                "COMMIT",
                "ROLLBACK",
                "WATCH",
                "UNDROP",
                "SET ROLE",
                "SET DEFAULT ROLE",
                "SET TRANSACTION");
        Token first = tokens.next();
        return switch (first.kind() == Token.Kind.WORD ? first.upperCase() : "") {
            case "INSERT" -> insert();
            case "DELETE" -> delete();
            case "SET" -> new SetSettings(terminals.settings());
            case "USE" -> use();
            case "CREATE" -> new DefinitionParser(grammar).create();
            case "REPLACE" -> new DefinitionParser(grammar).replace();
            case "DROP" -> new DefinitionParser(grammar).drop();
            case "DETACH" -> new DefinitionParser(grammar).detach();
            case "ATTACH" -> new DefinitionParser(grammar).attach();
            case "RENAME" -> new DefinitionParser(grammar).rename();
            case "EXCHANGE" -> new DefinitionParser(grammar).exchange();
            case "TRUNCATE" -> new DefinitionParser(grammar).truncate();
            case "ALTER" -> new AlterParser(grammar).alter();
            case "OPTIMIZE" -> new MaintenanceParser(grammar).optimize();
            case "CHECK" -> new MaintenanceParser(grammar).check();
            case "KILL" -> new MaintenanceParser(grammar).kill();
            case "BACKUP" -> new MaintenanceParser(grammar).backup();
            case "RESTORE" -> new MaintenanceParser(grammar).restore();
            case "SHOW" -> new InspectionParser(grammar).show();
            case "DESCRIBE", "DESC" -> new InspectionParser(grammar).describe();
            case "EXISTS" -> new InspectionParser(grammar).exists();
            case "EXPLAIN" -> new InspectionParser(grammar).explain();
            case "SYSTEM" -> new SystemParser(grammar).system();
            default -> throw tokens.error(first, "expected a statement such as SELECT, INSERT, CREATE or ALTER");
        };
    }

    private Statement insert() {
        tokens.expect("INTO");
        tokens.skip("TABLE");
        tokens.refuse("INSERT INTO", "FUNCTION");
        QualifiedName table = terminals.qualifiedName();
        List<String> columns = List.of();
        if (!tokens.skip("( * )") && tokens.at("(") && !tokens.at("( (") && !grammar.queries.startsAt(1)) {
            tokens.refuse("INSERT with a column matcher:", "( *", "( COLUMNS (");
            columns = tokens.parenthesizedList(terminals::columnName);
        }
        if (tokens.accept("FROM INFILE")) {
            return insertFile(table, columns);
        }
        acceptSettings();
        if (tokens.accept("VALUES")) {
            return new InsertData(table, columns, InsertData.VALUES);
        }
        if (tokens.accept("FORMAT")) {
            return new InsertData(table, columns, terminals.name());
        }
        return new InsertSelect(table, columns, grammar.queries.query());
    }

    private Statement insertFile(QualifiedName table, List<String> columns) {
        FileClause file = new FileClause(terminals.string(), FileClause.IfExists.FAIL, compression(), null);
        acceptSettings();
        String format = tokens.accept("FORMAT") ? terminals.name() : null;
        acceptSettings();
        return new InsertFile(table, columns, file, format);
    }

    private FileClause outfile() {
        String path = terminals.string();
        tokens.refuse("INTO OUTFILE", "AND STDOUT");
        FileClause.IfExists ifExists = tokens.accept("APPEND")
                ? FileClause.IfExists.APPEND
                : tokens.accept("TRUNCATE") ? FileClause.IfExists.TRUNCATE : FileClause.IfExists.FAIL;
        return new FileClause(path, ifExists, compression(), tokens.accept("LEVEL") ? terminals.integer(1, 22) : null);
    }

    private String compression() {
        return tokens.accept("COMPRESSION") ? terminals.string() : FileClause.AUTOMATIC;
    }

    private Statement delete() {
        tokens.expect("FROM");
        QualifiedName table = grammar.tableOnCluster();
        PartitionNode partition = new PartitionParser(grammar).in();
        tokens.expect("WHERE");
        return new Delete(table, partition, grammar.expressions.expression());
    }

    private Statement use() {
        if (tokens.at("DATABASE") && TerminalParser.isFreeName(tokens.peek(1))) {
            tokens.next();
        }
        return new Use(terminals.name());
    }

    /** The SETTINGS that end a query which runs now are the statement's. A view keeps those of its query. */
    private Statement takeQuerySettings(Statement statement) {
        if (statement instanceof Select select) {
            return new Select(takeSettings(select.query(), Set.of()));
        }
        if (statement instanceof InsertSelect insert) {
            return new InsertSelect(insert.table(), insert.columns(), takeSettings(insert.query(), CUTTING_SETTINGS));
        }
        if (statement instanceof Explain explain) {
            return new Explain(explain.kind(), explain.options(), takeSettings(explain.query(), CUTTING_SETTINGS));
        }
        if (statement instanceof CreateTable create && create.asSelect() != null) {
            return new CreateTable(
                    create.name(),
                    create.mode(),
                    create.elements(),
                    create.storage(),
                    create.asTable(),
                    takeSettings(create.asSelect(), CUTTING_SETTINGS),
                    create.empty(),
                    create.comment());
        }
        return statement;
    }

    private QueryNode takeSettings(QueryNode query, Set<String> kept) {
        if (query instanceof SetOperation operation) {
            List<QueryNode> inputs = new ArrayList<>(operation.inputs());
            inputs.add(takeSettings(inputs.remove(inputs.size() - 1), kept));
            return new SetOperation(operation.operator(), inputs);
        }
        SelectNode select = (SelectNode) query;
        select.settings().stream()
                .filter(setting -> !kept.contains(setting.name()))
                .forEach(settings::add);
        return select.withSettings(select.settings().stream()
                .filter(setting -> kept.contains(setting.name()))
                .toList());
    }
}
