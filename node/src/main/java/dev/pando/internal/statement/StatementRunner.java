package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.cluster.OnCluster;
import dev.pando.internal.definition.SettingClauses;
import dev.pando.internal.file.FormatDetection;
import dev.pando.internal.file.Outfile;
import dev.pando.internal.process.QueryKind;
import dev.pando.internal.process.RunningQuery;
import dev.pando.query.internal.format.Format;
import dev.pando.query.internal.format.FormatContext;
import dev.pando.query.internal.syntax.FileClause;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.SettingNode;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement;
import java.nio.file.Path;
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
        return run(request, session, start(request, base), defaultFormat);
    }

    /** Lists a statement among the node's processes. The caller must {@link #run(Request, Session, RunningQuery, String) run} it. */
    public RunningQuery start(Request request, QueryContext base) {
        Settings settings = SettingNode.apply(statementOf(request).settings(), base.settings(), services.settings());
        ReadOnly.check(request, ReadOnly.requireKept(base.settings(), settings));
        return services.processes()
                .start(
                        request.id(),
                        request.text(),
                        kindOf(request.statement().statement()),
                        base.withSettings(settings)
                                .withZone(settings.get(CoreSettings.SESSION_TIMEZONE)
                                        .orElse(base.zone())));
    }

    public Result run(Request request, Session session, RunningQuery query, String defaultFormat) {
        if (session.isEmbedded()) {
            query.context().control().allowAnyPath();
        }
        Result result = query.step(() -> {
            FileClause outfile = request.statement().outfile();
            if (outfile == null) {
                return open(request, session, query, defaultFormat);
            }
            Path file = services.userFiles(query.context())
                    .requireAnyPath("INTO OUTFILE", ErrorCode.INTO_OUTFILE_NOT_ALLOWED, "save the response instead")
                    .locate(outfile.path());
            try (Result written = open(
                    request,
                    session,
                    query,
                    FormatDetection.forOutput(outfile.path(), services.formats(), defaultFormat))) {
                // A failure must be recorded before closing the rows ends the statement well.
                return query.step(() -> {
                    new Outfile(services.seams().disk(), file, outfile)
                            .write(
                                    written::writeTo,
                                    services.seams().scheduler().randomLong());
                    return new Result(Optional.empty(), written.format(), written.formatContext(), query);
                });
            }
        });
        if (result.rows().isEmpty()) {
            query.finish();
        }
        return result;
    }

    private Result open(Request request, Session session, RunningQuery query, String defaultFormat) {
        Format format = services.formats()
                .find(Objects.requireNonNullElse(request.statement().format(), defaultFormat));
        FormatContext formatContext = new FormatContext(
                query.context(),
                new InsertedValues(request.parameters(), services.constants(query.context())),
                () -> query.usage().elapsed());
        Optional<BlockStream> rows = execute(request, session, formatContext, new Inserts(services, query.inserted()));
        return new Result(rows.map(query::endingWith), format, formatContext, query);
    }

    private Optional<BlockStream> execute(
            Request request, Session session, FormatContext formatContext, Inserts inserts) {
        ParsedStatement parsed = statementOf(request);
        Statement statement = parsed.statement();
        QueryContext context = formatContext.query();
        if (statement instanceof Statement.InsertData insert) {
            inserts.insertData(insert, request, formatContext);
            return Optional.empty();
        }
        request.parameters().requireAllTaken();
        if (statement instanceof Statement.InsertFile insert) {
            inserts.insertFile(insert, formatContext);
            return Optional.empty();
        }
        if (parsed.cluster() != null) {
            ClusterStatements.check(statement);
            return onCluster.run(
                    services.cluster(services.macros().expand(parsed.cluster())), SqlPrinter.print(statement), context);
        }
        if (statement instanceof Statement.SetSettings set) {
            session.change(settings ->
                    ReadOnly.requireKept(settings, SettingNode.apply(set.settings(), settings, services.settings())));
            return Optional.empty();
        }
        if (statement instanceof Statement.Use use) {
            services.catalog().requireDatabase(use.database());
            session.use(use.database());
            return Optional.empty();
        }
        return Backups.runs(statement)
                ? Optional.of(new Backups(services, !session.isEmbedded()).run(statement, context))
                : new LocalStatements(services).run(statement, context, inserts);
    }

    private ParsedStatement statementOf(Request request) {
        return SettingClauses.separate(request.statement(), services.settings());
    }

    private static QueryKind kindOf(Statement statement) {
        if (statement.isInsert()) {
            return QueryKind.INSERT;
        }
        return statement instanceof Statement.Select ? QueryKind.SELECT : QueryKind.OTHER;
    }
}
