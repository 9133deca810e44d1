package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ColumnDeclaration.ColumnDefault;
import dev.pando.query.internal.syntax.DefinitionStatement.AlterTable;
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
import dev.pando.query.internal.syntax.StorageClause.TtlClause;
import dev.pando.query.internal.syntax.TableElements.ConstraintDeclaration;
import dev.pando.query.internal.syntax.TableElements.IndexDeclaration;
import java.util.List;

/** Canonical SQL of the statements that define databases, tables and views. */
final class DefinitionPrinter {
    private final String onCluster;
    private final boolean multiline;
    private final boolean settingsFollow;

    /**
     * Creates a printer for one statement.
     *
     * @param settingsFollow whether the statement's SETTINGS come next, which must not be taken for those of a table or
     *     of a view's query
     */
    DefinitionPrinter(String onCluster, boolean multiline, boolean settingsFollow) {
        this.onCluster = onCluster;
        this.multiline = multiline;
        this.settingsFollow = settingsFollow;
    }

    Words print(DefinitionStatement statement) {
        if (statement instanceof CreateTable create) {
            return createTable(create);
        }
        if (statement instanceof CreateView create) {
            return lines(head("VIEW", create.mode(), create.name()))
                    .add(elements(new TableElements(create.columns(), List.of(), List.of())))
                    .clause("COMMENT", create.comment(), Quoting::string)
                    .add(viewQuery(create.query()));
        }
        if (statement instanceof CreateMaterializedView create) {
            return lines(head("MATERIALIZED VIEW", create.mode(), create.name())
                            .clause("TO", create.target(), Quoting::name))
                    .add(elements(create.elements()))
                    .add(storage(create.storage(), separator()))
                    .addIf(create.populate(), "POPULATE")
                    .clause("COMMENT", create.comment(), Quoting::string)
                    .add(viewQuery(create.query()));
        }
        if (statement instanceof CreateDatabase create) {
            return lines(Words.of("CREATE DATABASE")
                            .addIf(create.ifNotExists(), "IF NOT EXISTS")
                            .add(Quoting.name(create.name()))
                            .add(onCluster))
                    .clause("ENGINE =", create.engine(), DefinitionPrinter::namedCall)
                    .clause("COMMENT", create.comment(), Quoting::string);
        }
        if (statement instanceof AlterTable alter) {
            return onTable("ALTER TABLE", false, alter.table()).listClause("", alter.commands(), AlterPrinter::print);
        }
        return catalogChange(statement);
    }

    private Words catalogChange(DefinitionStatement statement) {
        if (statement instanceof DropDatabase drop) {
            return Words.of("DROP DATABASE")
                    .addIf(drop.ifExists(), "IF EXISTS")
                    .add(Quoting.name(drop.name()))
                    .add(onCluster)
                    .addIf(drop.sync(), "SYNC");
        }
        if (statement instanceof DropTables drop) {
            return Words.of(drop.view() ? "DROP VIEW" : "DROP TABLE")
                    .listClause(drop.ifExists() ? "IF EXISTS" : "", drop.tables(), Quoting::name)
                    .add(onCluster)
                    .addIf(drop.sync(), "SYNC");
        }
        if (statement instanceof DetachTable detach) {
            return onTable("DETACH TABLE", detach.ifExists(), detach.table())
                    .addIf(detach.permanently(), "PERMANENTLY");
        }
        if (statement instanceof AttachTable attach) {
            return onTable(attach.ifNotExists() ? "ATTACH TABLE IF NOT EXISTS" : "ATTACH TABLE", false, attach.table());
        }
        if (statement instanceof RenameTables rename) {
            return Words.of("RENAME TABLE")
                    .listClause("", rename.renamings(), DefinitionPrinter::renaming)
                    .add(onCluster);
        }
        if (statement instanceof ExchangeTables exchange) {
            return onTable("EXCHANGE TABLES " + Quoting.name(exchange.first()) + " AND", false, exchange.second());
        }
        TruncateTable truncate = (TruncateTable) statement;
        return onTable("TRUNCATE TABLE", truncate.ifExists(), truncate.table());
    }

    private static String renaming(Renaming renaming) {
        return (renaming.ifExists() ? "IF EXISTS " : "") + Quoting.name(renaming.from()) + " TO "
                + Quoting.name(renaming.to());
    }

    private Words createTable(CreateTable create) {
        // With nothing between them, the statement's settings would be read as the table's.
        boolean needsDivider = settingsFollow
                && create.comment() == null
                && create.asSelect() == null
                && create.storage().settings().isEmpty();
        return lines(head("TABLE", create.mode(), create.name()))
                .add(elements(create.elements()))
                .clause("AS", create.asTable(), Quoting::name)
                .add(storage(create.storage(), separator()))
                .clause("COMMENT", needsDivider ? "" : create.comment(), Quoting::string)
                .clause(create.empty() ? "EMPTY AS" : "AS", create.asSelect(), QueryPrinter::query);
    }

    private Words head(String object, CreateMode mode, QualifiedName name) {
        String verb = switch (mode) {
            case CREATE -> "CREATE " + object;
            case IF_NOT_EXISTS -> "CREATE " + object + " IF NOT EXISTS";
            case OR_REPLACE -> "CREATE OR REPLACE " + object;
            case REPLACE -> "REPLACE " + object;
        };
        return onTable(verb, false, name);
    }

    private Words onTable(String verb, boolean ifExists, QualifiedName table) {
        return Words.of(verb)
                .addIf(ifExists, "IF EXISTS")
                .add(Quoting.name(table))
                .add(onCluster);
    }

    private String viewQuery(QueryNode query) {
        return "AS " + (settingsFollow ? QueryPrinter.parenthesized(query) : QueryPrinter.query(query));
    }

    private Words lines(Words head) {
        return Words.separatedBy(separator()).add(head.toString());
    }

    private String separator() {
        return multiline ? "\n" : " ";
    }

    private String elements(TableElements elements) {
        Words list = Words.separatedBy(multiline ? ",\n    " : ", ");
        elements.columns().forEach(column -> list.add(column(column)));
        elements.indexes().forEach(index -> list.add("INDEX " + index(index)));
        elements.constraints().forEach(constraint -> list.add("CONSTRAINT " + constraint(constraint)));
        if (elements.equals(TableElements.NONE)) {
            return "";
        }
        return multiline ? "(\n    " + list + "\n)" : "(" + list + ")";
    }

    static String column(ColumnDeclaration column) {
        return Words.of(Quoting.backQuoted(column.name()))
                .clause("", column.type(), ExpressionPrinter::type)
                .clause("", column.defaultValue(), DefinitionPrinter::columnDefault)
                .clause("COMMENT", column.comment(), Quoting::string)
                .addIf(
                        !column.codecs().isEmpty(),
                        "CODEC(" + Words.list(column.codecs(), DefinitionPrinter::namedCall) + ")")
                .clause("TTL", column.ttl())
                .toString();
    }

    private static String columnDefault(ColumnDefault value) {
        return value.kind() + " " + ExpressionPrinter.unaliased(value.expression());
    }

    static String index(IndexDeclaration index) {
        return Quoting.name(index.name()) + " " + ExpressionPrinter.unaliased(index.expression()) + " TYPE "
                + namedCall(index.type()) + " GRANULARITY " + index.granularity();
    }

    static String constraint(ConstraintDeclaration constraint) {
        return Quoting.name(constraint.name()) + " CHECK " + ExpressionPrinter.unaliased(constraint.condition());
    }

    static String namedCall(NamedCall call) {
        return Quoting.word(call.name())
                + (call.arguments().isEmpty() ? "" : "(" + ExpressionPrinter.list(call.arguments()) + ")");
    }

    static String storage(StorageClause storage, String separator) {
        return Words.separatedBy(separator)
                .clause("ENGINE =", storage.engine(), DefinitionPrinter::namedCall)
                .clause("PARTITION BY", storage.partitionBy())
                .clause("PRIMARY KEY", storage.primaryKey())
                .clause("ORDER BY", storage.orderBy())
                .clause("SAMPLE BY", storage.sampleBy())
                .listClause("TTL", storage.ttl(), DefinitionPrinter::ttl)
                .listClause("SETTINGS", storage.settings(), QueryPrinter::setting)
                .toString();
    }

    static String ttl(TtlClause rule) {
        return Words.of(ttlElement(rule.expiry()))
                .clause("WHERE", rule.where())
                .listClause("GROUP BY", rule.groupBy(), DefinitionPrinter::ttlElement)
                .listClause("SET", rule.assignments(), DefinitionPrinter::assignment)
                .toString();
    }

    /** After a comma, a column called {@code delete} or {@code comment} could start the next command of an ALTER. */
    private static String ttlElement(ExpressionNode expression) {
        String text = ExpressionPrinter.unaliased(expression);
        return Quoting.isStatementKeyword(text.split(" ", 2)[0]) ? "(" + text + ")" : text;
    }

    static String assignment(Assignment assignment) {
        return Quoting.name(assignment.column()) + " = " + ExpressionPrinter.unaliased(assignment.value());
    }
}
