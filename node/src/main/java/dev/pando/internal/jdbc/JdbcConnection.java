package dev.pando.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.pando.Pando;
import dev.pando.core.internal.text.Quoting;
import dev.pando.query.internal.analyzer.TypeResolver;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session on a node. Every statement commits by itself. {@code unwrap(Pando.class)} gives the Java API of that session. */
public final class JdbcConnection extends PlainConnection {
    private final JdbcUrl url;
    private final OpenNodes.Lease lease;
    private final Set<JdbcStatement> statements = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean isClosed = new AtomicBoolean();
    private volatile boolean isReadOnly;

    private JdbcConnection(JdbcUrl url, OpenNodes.Lease lease) {
        this.url = url;
        this.lease = lease;
    }

    public static Connection open(JdbcUrl url) throws SQLException {
        JdbcConnection connection = new JdbcConnection(url, SqlErrors.call(() -> OpenNodes.lease(url.directory())));
        try {
            for (Map.Entry<String, String> setting : url.settings().entrySet()) {
                connection.execute("SET " + Quoting.backquoted(setting.getKey()) + " = ?", setting.getValue());
            }
            connection.setSchema(url.database().orElse(null));
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    Pando session() throws SQLException {
        checkOpen();
        return lease.session();
    }

    String url() {
        return url.text();
    }

    void forget(JdbcStatement statement) {
        statements.remove(statement);
    }

    @Override
    void checkOpen() throws SQLException {
        if (isClosed()) {
            throw new SQLNonTransientConnectionException("The connection is closed", "08003");
        }
    }

    @Override
    public JdbcStatement createStatement() throws SQLException {
        return tracked(new JdbcStatement(this));
    }

    @Override
    public JdbcPreparedStatement prepareStatement(String sql) throws SQLException {
        SqlErrors.checkPresent(sql, "SQL");
        return tracked(new JdbcPreparedStatement(this, SqlErrors.call(() -> StatementShape.of(sql))));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        checkOpen();
        return new JdbcDatabaseMetaData(this);
    }

    @Override
    public String getSchema() throws SQLException {
        Pando session = session();
        return SqlErrors.call(() -> String.valueOf(
                session.query("SELECT currentDatabase()").toList().get(0).get(0)));
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        checkOpen();
        if (schema != null) {
            execute("USE " + Quoting.backquoted(schema));
        }
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        checkOpen();
        return isReadOnly;
    }

    /** Records the hint, which JDBC does not ask a driver to enforce. */
    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        checkOpen();
        isReadOnly = readOnly;
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        checkOpen();
        return new JdbcArray(SqlErrors.call(() -> TypeResolver.resolve(typeName)), (List<?>)
                requireNonNull(JdbcTypes.fromJdbc(elements)));
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return type == Pando.class ? type.cast(session()) : super.unwrap(type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type == Pando.class || super.isWrapperFor(type);
    }

    @Override
    public boolean isClosed() {
        return isClosed.get();
    }

    @Override
    public void close() throws SQLException {
        if (isClosed.getAndSet(true)) {
            return;
        }
        try {
            for (JdbcStatement statement : statements) {
                statement.cancelRunning();
                statement.close();
            }
        } finally {
            lease.session().close();
            SqlErrors.run(lease.release());
        }
    }

    private void execute(String sql, Object... parameters) throws SQLException {
        Pando session = session();
        SqlErrors.run(() -> session.execute(sql, parameters));
    }

    private <S extends JdbcStatement> S tracked(S statement) throws SQLException {
        checkOpen();
        statements.add(statement);
        return statement;
    }
}
