package dev.pando.internal.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/** What every JDBC object must do, for one that wraps nothing. */
interface Unwrappable extends Wrapper {
    @Override
    default <T> T unwrap(Class<T> type) throws SQLException {
        if (!type.isInstance(this)) {
            throw SqlErrors.misuse("This is no " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    default boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
