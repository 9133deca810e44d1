package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.InspectionStatement.Describe;
import dev.pando.query.internal.syntax.InspectionStatement.ExistsDatabase;
import dev.pando.query.internal.syntax.InspectionStatement.ExistsTable;
import dev.pando.query.internal.syntax.InspectionStatement.Explain;
import dev.pando.query.internal.syntax.InspectionStatement.Show;
import dev.pando.query.internal.syntax.InspectionStatement.ShowColumns;
import dev.pando.query.internal.syntax.InspectionStatement.ShowCreateDatabase;
import dev.pando.query.internal.syntax.InspectionStatement.ShowCreateTable;
import dev.pando.query.internal.syntax.MaintenanceStatement.BackupDatabase;
import dev.pando.query.internal.syntax.MaintenanceStatement.BackupTable;
import dev.pando.query.internal.syntax.MaintenanceStatement.CheckTable;
import dev.pando.query.internal.syntax.MaintenanceStatement.KillMutation;
import dev.pando.query.internal.syntax.MaintenanceStatement.Optimize;
import dev.pando.query.internal.syntax.MaintenanceStatement.RestoreDatabase;
import dev.pando.query.internal.syntax.MaintenanceStatement.RestoreTable;
import dev.pando.query.internal.syntax.Statement.Delete;
import dev.pando.query.internal.syntax.Statement.InsertData;
import dev.pando.query.internal.syntax.Statement.InsertSelect;
import dev.pando.query.internal.syntax.Statement.Select;
import dev.pando.query.internal.syntax.Statement.SetSettings;
import dev.pando.query.internal.syntax.Statement.Use;
import dev.pando.query.internal.syntax.SystemStatement.DropReplica;
import dev.pando.query.internal.syntax.SystemStatement.OnNode;
import dev.pando.query.internal.syntax.SystemStatement.OnTable;
import dev.pando.query.internal.syntax.SystemStatement.SyncMode;
import dev.pando.query.internal.syntax.SystemStatement.SyncReplica;
import dev.pando.query.internal.syntax.SystemStatement.Toggle;
import java.util.List;

/** Canonical SQL of one whole statement. */
final class StatementPrinter {
    private final ParsedStatement parsed;
    private final String onCluster;

    StatementPrinter(ParsedStatement parsed) {
        this.parsed = parsed;
        this.onCluster = parsed.cluster() == null ? "" : "ON CLUSTER " + Quoting.name(parsed.cluster());
    }

    String print(boolean multiline) {
        if (parsed.statement() instanceof InsertData insert) {
            return insertInto(insert.table(), insert.columns())
                    .listClause("SETTINGS", parsed.settings(), QueryPrinter::setting)
                    .add(
                            insert.format().equals(InsertData.VALUES)
                                    ? "VALUES"
                                    : "FORMAT " + Quoting.word(insert.format()))
                    .toString();
        }
        if (parsed.statement() instanceof Statement.InsertFile insert) {
            return insertInto(insert.table(), insert.columns())
                    .clause("FROM INFILE", insert.file(), StatementPrinter::file)
                    .listClause("SETTINGS", parsed.settings(), QueryPrinter::setting)
                    .clause("FORMAT", insert.format(), Quoting::word)
                    .toString();
        }
        return body(parsed.statement(), multiline)
                .clause("INTO OUTFILE", parsed.outfile(), StatementPrinter::file)
                .clause("FORMAT", parsed.format(), Quoting::word)
                .listClause("SETTINGS", parsed.settings(), QueryPrinter::setting)
                .toString();
    }

    private static String file(FileClause file) {
        return Quoting.string(file.path())
                + (file.ifExists() == FileClause.IfExists.FAIL ? "" : " " + file.ifExists())
                + (file.compression().equals(FileClause.AUTOMATIC)
                        ? ""
                        : " COMPRESSION " + Quoting.string(file.compression()))
                + (file.level() == null ? "" : " LEVEL " + file.level());
    }

    private Words body(Statement statement, boolean multiline) {
        if (statement instanceof DefinitionStatement definition) {
            boolean settingsFollow =
                    parsed.format() == null && !parsed.settings().isEmpty();
            return new DefinitionPrinter(onCluster, multiline, settingsFollow).print(definition);
        }
        if (statement instanceof MaintenanceStatement maintenance) {
            return maintenance(maintenance);
        }
        if (statement instanceof InspectionStatement inspection) {
            return inspection(inspection);
        }
        if (statement instanceof SystemStatement system) {
            return system(system);
        }
        if (statement instanceof Select select) {
            return Words.of(QueryPrinter.query(select.query()));
        }
        if (statement instanceof InsertSelect insert) {
            return insertInto(insert.table(), insert.columns()).add(QueryPrinter.query(insert.query()));
        }
        if (statement instanceof Delete delete) {
            return onTable("DELETE FROM", delete.table())
                    .add(AlterPrinter.in(delete.partition()))
                    .clause("WHERE", delete.where());
        }
        if (statement instanceof SetSettings set) {
            return Words.of("SET").listClause("", set.settings(), QueryPrinter::setting);
        }
        return Words.of("USE").add(Quoting.name(((Use) statement).database()));
    }

    private static Words insertInto(QualifiedName table, List<String> columns) {
        return Words.of("INSERT INTO").add(Quoting.name(table)).parenthesized("", columns, Quoting::identifier);
    }

    private Words onTable(String verb, QualifiedName table) {
        return Words.of(verb).add(Quoting.name(table)).add(onCluster);
    }

    private Words maintenance(MaintenanceStatement statement) {
        if (statement instanceof Optimize optimize) {
            return onTable("OPTIMIZE TABLE", optimize.table())
                    .clause("", optimize.partition(), AlterPrinter::partition)
                    .addIf(optimize.isFinal(), "FINAL")
                    .addIf(optimize.cleanup(), "CLEANUP")
                    .addIf(optimize.deduplicate(), "DEDUPLICATE")
                    .listClause("BY", optimize.deduplicateBy(), ExpressionPrinter::unaliased);
        }
        if (statement instanceof CheckTable check) {
            return onTable("CHECK TABLE", check.table()).clause("", check.partition(), AlterPrinter::partition);
        }
        if (statement instanceof MaintenanceStatement.KillQuery kill) {
            return Words.of("KILL QUERY")
                    .add(onCluster)
                    .clause("WHERE", kill.where())
                    .add(kill.mode().name());
        }
        if (statement instanceof KillMutation kill) {
            return Words.of("KILL MUTATION")
                    .add(onCluster)
                    .clause("WHERE", kill.where())
                    .addIf(kill.test(), "TEST");
        }
        if (statement instanceof BackupTable backup) {
            return Words.of("BACKUP TABLE").add(Quoting.name(backup.table())).add(file("TO", backup.directory()));
        }
        if (statement instanceof BackupDatabase backup) {
            return Words.of("BACKUP DATABASE")
                    .add(Quoting.name(backup.database()))
                    .add(file("TO", backup.directory()));
        }
        if (statement instanceof RestoreTable restore) {
            return Words.of("RESTORE TABLE")
                    .add(Quoting.name(restore.table()))
                    .clause("AS", restore.newName(), Quoting::name)
                    .add(file("FROM", restore.directory()));
        }
        RestoreDatabase restore = (RestoreDatabase) statement;
        return Words.of("RESTORE DATABASE")
                .add(Quoting.name(restore.database()))
                .clause("AS", restore.newName(), Quoting::name)
                .add(file("FROM", restore.directory()));
    }

    private String file(String preposition, String directory) {
        return Words.of(onCluster)
                .add(preposition)
                .add("File(" + Quoting.string(directory) + ")")
                .toString();
    }

    private Words inspection(InspectionStatement statement) {
        if (statement instanceof Show show) {
            return Words.of("SHOW " + Words.keywords(show.listing()))
                    .clause("FROM", show.database(), Quoting::name)
                    .clause("WHERE", show.filter())
                    .clause("LIMIT", show.limit());
        }
        if (statement instanceof ShowColumns show) {
            return onTable("SHOW COLUMNS FROM", show.table())
                    .clause("WHERE", show.filter())
                    .clause("LIMIT", show.limit());
        }
        if (statement instanceof ShowCreateTable show) {
            return onTable("SHOW CREATE TABLE", show.table());
        }
        if (statement instanceof ShowCreateDatabase show) {
            return Words.of("SHOW CREATE DATABASE").add(Quoting.name(show.database()));
        }
        if (statement instanceof Describe describe) {
            return Words.of("DESCRIBE TABLE").add(QueryPrinter.source(describe.source()));
        }
        if (statement instanceof ExistsTable exists) {
            return onTable(exists.view() ? "EXISTS VIEW" : "EXISTS TABLE", exists.table());
        }
        if (statement instanceof ExistsDatabase exists) {
            return Words.of("EXISTS DATABASE").add(Quoting.name(exists.database()));
        }
        Explain explain = (Explain) statement;
        return Words.of("EXPLAIN " + Words.keywords(explain.kind()))
                .listClause("", explain.options(), QueryPrinter::setting)
                .add(QueryPrinter.query(explain.query()));
    }

    private Words system(SystemStatement statement) {
        if (statement instanceof Toggle toggle) {
            return system((toggle.start() ? "START " : "STOP ") + Words.keywords(toggle.activity()))
                    .clause("", toggle.table(), Quoting::name);
        }
        if (statement instanceof OnTable action) {
            return system(Words.keywords(action.action())).add(Quoting.name(action.table()));
        }
        if (statement instanceof OnNode action) {
            return system(Words.keywords(action.action()));
        }
        if (statement instanceof SyncReplica sync) {
            return system("SYNC REPLICA")
                    .add(Quoting.name(sync.table()))
                    .addIf(sync.ifExists(), "IF EXISTS")
                    .addIf(sync.mode() != SyncMode.DEFAULT, sync.mode().name())
                    .listClause("FROM", sync.sources(), Quoting::string);
        }
        if (statement instanceof SystemStatement.CompareReplicas compare) {
            return system(compare.source() == null ? "CHECK REPLICAS" : "REPAIR REPLICAS")
                    .add(Quoting.name(compare.table()))
                    .clause("FROM", compare.source(), Quoting::string);
        }
        DropReplica drop = (DropReplica) statement;
        return system("DROP REPLICA")
                .add(Quoting.string(drop.replica()))
                .clause("FROM TABLE", drop.table(), Quoting::name)
                .clause("FROM DATABASE", drop.database(), Quoting::name)
                .clause("FROM ZKPATH", drop.keeperPath(), Quoting::string);
    }

    private Words system(String command) {
        return Words.of("SYSTEM").add(command).add(onCluster);
    }
}
