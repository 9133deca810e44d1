package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.InfixOperator;
import dev.pando.query.internal.syntax.InspectionStatement.Describe;
import dev.pando.query.internal.syntax.InspectionStatement.ExistsDatabase;
import dev.pando.query.internal.syntax.InspectionStatement.ExistsTable;
import dev.pando.query.internal.syntax.InspectionStatement.Explain;
import dev.pando.query.internal.syntax.InspectionStatement.ExplainKind;
import dev.pando.query.internal.syntax.InspectionStatement.Listing;
import dev.pando.query.internal.syntax.InspectionStatement.Show;
import dev.pando.query.internal.syntax.InspectionStatement.ShowColumns;
import dev.pando.query.internal.syntax.InspectionStatement.ShowCreateDatabase;
import dev.pando.query.internal.syntax.InspectionStatement.ShowCreateTable;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.QualifiedName;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.Statement;
import dev.pando.query.internal.syntax.TableReference.DerivedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW, DESCRIBE, EXISTS and EXPLAIN, each from after its first keyword. */
final class InspectionParser {
    private final Grammar grammar;
    private final TokenStream tokens;
    private final TerminalParser terminals;

    InspectionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
        this.terminals = grammar.terminals;
    }

    Statement show() {
        if (tokens.accept("CREATE DATABASE") || tokens.skip("DATABASE")) {
            return new ShowCreateDatabase(terminals.name());
        }
        if (tokens.accept("CREATE") || tokens.at("TABLE") || tokens.at("VIEW")) {
            if (tokens.peek().isName() && TerminalParser.isFreeName(tokens.peek(1))) {
                new DefinitionParser(grammar).refuseOtherObjects("SHOW CREATE");
            }
            skipTableOrView();
            return new ShowCreateTable(terminals.qualifiedName());
        }
        if (tokens.accept("COLUMNS") || tokens.skip("FIELDS")) {
            return showColumns();
        }
        Listing listing = tokens.acceptOneOf(Listing.values());
        if (listing == null) {
            tokens.refuse(
                    "SHOW",
                    "FULL",
                    "EXTENDED",
                    "TEMPORARY",
                    "DICTIONARIES",
                    "INDEX",
                    "INDEXES",
                    "INDICES",
                    "KEYS",
                    "CLUSTER",
                    "SETTING",
                    "ENGINES",
                    "FUNCTIONS",
                    "MERGES",
                    "GRANTS",
                    "USERS",
                    "ROLES",
                    "PROFILES",
                    "POLICIES",
                    "QUOTA",
                    "QUOTAS",
                    "ACCESS",
                    "PRIVILEGES",
                    "FILESYSTEM");
            throw tokens.unexpected();
        }
        String database =
                (listing == Listing.TABLES || listing == Listing.FULL_TABLES) && from() ? terminals.name() : null;
        return new Show(listing, database, filter(), grammar.expressions.after("LIMIT"));
    }

    private Statement showColumns() {
        if (!from()) {
            throw tokens.unexpected();
        }
        QualifiedName table = terminals.qualifiedName();
        if (table.database() == null && from()) {
            table = table.qualify(terminals.name());
        }
        return new ShowColumns(table, filter(), grammar.expressions.after("LIMIT"));
    }

    private boolean from() {
        return tokens.accept("FROM") || tokens.skip("IN");
    }

    private @Nullable ExpressionNode filter() {
        for (InfixOperator operator :
                List.of(InfixOperator.LIKE, InfixOperator.NOT_LIKE, InfixOperator.ILIKE, InfixOperator.NOT_ILIKE)) {
            if (tokens.accept(operator.spelling())) {
                return FunctionCall.of(
                        operator.function(), Identifier.of("name"), StringLiteral.of(terminals.string()));
            }
        }
        return grammar.expressions.after("WHERE");
    }

    Statement describe() {
        if (grammar.queries.startsAt(0)) {
            return new Describe(new DerivedTable(grammar.queries.query()));
        }
        tokens.skip("TABLE");
        return new Describe(grammar.tables.source());
    }

    Statement exists() {
        tokens.refuse("EXISTS", "TEMPORARY", "DICTIONARY");
        if (tokens.accept("DATABASE")) {
            return new ExistsDatabase(terminals.name());
        }
        boolean view = tokens.at("VIEW");
        skipTableOrView();
        return new ExistsTable(terminals.qualifiedName(), view);
    }

    private void skipTableOrView() {
        if (!tokens.accept("TABLE")) {
            tokens.accept("VIEW");
        }
    }

    Statement explain() {
        tokens.refuse("EXPLAIN", "ANALYZE", "TABLE OVERRIDE", "CURRENT TRANSACTION");
        ExplainKind kind = tokens.acceptOneOf(ExplainKind.values());
        List<SettingNode> options = tokens.peek(1).is("=") ? terminals.settings() : List.of();
        tokens.refuse("EXPLAIN of", "INSERT", "CREATE", "ALTER", "DROP", "DELETE", "SYSTEM", "SHOW", "EXPLAIN");
        return new Explain(kind == null ? ExplainKind.PLAN : kind, options, grammar.queries.query());
    }
}
