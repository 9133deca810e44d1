package dev.pando.jdbc;

import dev.pando.internal.jdbc.JdbcConnection;
import dev.pando.internal.jdbc.JdbcUrl;
import dev.pando.internal.jdbc.Version;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens {@code jdbc:pando:PATH}, and a temporary database for {@code jdbc:pando:}.
 *
 * <p>Connections to one path share one node, which closes with the last of them. Each has a session of its own. The property
 * {@code database} chooses the current one, {@code user} and {@code password} are ignored, and any other is a setting. They
 * may follow the path too, as in {@code jdbc:pando:data?database=shop&max_threads=2}.
 *
 * <p>Any thread may open a connection. A statement and its result belong to one thread at a time, though any may cancel it. The
 * vendor code of an {@link SQLException} is ClickHouse's number for the error.
 */
public final class PandoDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new PandoDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    public PandoDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? JdbcConnection.open(JdbcUrl.parse(url, properties)) : null;
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw new SQLException("The URL is null");
        }
        return url.startsWith(JdbcUrl.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        DriverPropertyInfo database = new DriverPropertyInfo("database", "default");
        database.description = "The database of table names that have none";
        return new DriverPropertyInfo[] {database};
    }

    @Override
    public int getMajorVersion() {
        return Version.MAJOR;
    }

    @Override
    public int getMinorVersion() {
        return Version.MINOR;
    }

    /** Returns false, as there are no transactions. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Pando logs through SLF4J");
    }
}
