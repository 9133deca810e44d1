package dev.pando.internal.statement;

import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.internal.cluster.OnCluster;
import dev.pando.internal.definition.SettingClauses;
import dev.pando.internal.insert.InsertTally;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.util.Objects;
import java.util.Optional;

/** Runs any statement on a node. Any thread may use it. */
public final class StatementRunner {
    private final Services services;
    private final OnCluster onCluster;

    public StatementRunner(Services services, OnCluster onCluster) {
        this.services = services;
        this.onCluster = onCluster;
    }

    /** Runs a statement under its session's database and settings. */
    public Result run(Request request, Session session, String defaultFormat) {
        return run(request, session, services.newContext(session.settings(), session.database()), defaultFormat);
    }

    /** Runs a statement under a context that may differ from the session's, as an HTTP request's parameters make it. */
    public Result run(Request request, Session session, QueryContext base, String defaultFormat) {
        ParsedStatement parsed = request.statement();
        QueryContext context =
                base.withSettings(SettingClauses.apply(services.settings(), base.settings(), parsed.settings()));
        Format format = services.formats().find(Objects.requireNonNullElse(parsed.format(), defaultFormat));
        FormatContext formatContext =
                new FormatContext(context, new InsertedValues(request.parameters(), services.constants(context)));
        Statement statement = parsed.statement();
        Inserts inserts = new Inserts(services, new InsertTally());
        if (statement instanceof Statement.InsertData insert) {
            inserts.insertData(insert, request, formatContext);
            return new Result(Optional.empty(), format, formatContext, inserts.tally());
        }
        request.parameters().requireAllTaken();
        Optional<BlockStream> rows = Optional.empty();
        if (parsed.cluster() != null) {
            rows = onCluster.run(
                    services.cluster(services.macros().expand(parsed.cluster())), SqlPrinter.print(statement), context);
        } else if (statement instanceof Statement.SetSettings set) {
            session.change(settings -> SettingClauses.apply(services.settings(), settings, set.settings()));
        } else if (statement instanceof Statement.Use use) {
            services.catalog().requireDatabase(use.database());
            session.use(use.database());
        } else if (Backups.runs(statement)) {
            rows = Optional.of(new Backups(services, !session.isEmbedded()).run(statement, context));
        } else {
            rows = new LocalStatements(services).run(statement, context, inserts);
        }
        return new Result(rows, format, formatContext, inserts.tally());
    }
}
