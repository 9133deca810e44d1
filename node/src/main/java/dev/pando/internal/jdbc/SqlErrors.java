package dev.pando.internal.jdbc;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pando's errors as JDBC's. The vendor code is ClickHouse's, and the cause is the {@link PandoException}. */
final class SqlErrors {
    private SqlErrors() {}

    static <T extends @Nullable Object> T call(Supplier<T> action) throws SQLException {
        try {
            return action.get();
        } catch (PandoException e) {
            throw of(e);
        }
    }

    static void run(Runnable action) throws SQLException {
        try {
            action.run();
        } catch (PandoException e) {
            throw of(e);
        }
    }

    static SQLException of(PandoException error) {
        String message = error.getMessage();
        int code = error.code().number();
        return switch (error.code()) {
            case SYNTAX_ERROR,
                    UNKNOWN_FUNCTION,
                    UNKNOWN_TYPE,
                    UNKNOWN_SETTING,
                    UNKNOWN_DATABASE,
                    ILLEGAL_TYPE_OF_ARGUMENT,
                    NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    NOT_AN_AGGREGATE -> new SQLSyntaxErrorException(message, "42000", code, error);
            case TABLE_ALREADY_EXISTS -> new SQLSyntaxErrorException(message, "42S01", code, error);
            case UNKNOWN_TABLE -> new SQLSyntaxErrorException(message, "42S02", code, error);
            case UNKNOWN_IDENTIFIER, NO_SUCH_COLUMN_IN_TABLE, NOT_FOUND_COLUMN_IN_BLOCK ->
                new SQLSyntaxErrorException(message, "42S22", code, error);
            case VIOLATED_CONSTRAINT, CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN ->
                new SQLIntegrityConstraintViolationException(message, "23000", code, error);
            case TIMEOUT_EXCEEDED -> new SQLTimeoutException(message, "HYT00", code, error);
            case QUERY_WAS_CANCELLED -> new SQLException(message, "HY008", code, error);
            case NOT_IMPLEMENTED -> new SQLFeatureNotSupportedException(message, "0A000", code, error);
            case TOO_MANY_PARTS, TABLE_IS_READ_ONLY, KEEPER_EXCEPTION ->
                new SQLTransientException(message, "HY000", code, error);
            default ->
                error.code()
                                .name()
                                .matches(
                                        "CANNOT_(PARSE|CONVERT)_.*|TYPE_MISMATCH|INCORRECT_DATA|TOO_LARGE_STRING_SIZE|ILLEGAL_DIVISION")
                        ? new SQLDataException(message, "22000", code, error)
                        : new SQLException(message, "HY000", code, error);
        };
    }

    static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException(
                "Pando does not support " + feature, "0A000", ErrorCode.NOT_IMPLEMENTED.number());
    }

    /** Returns the error for a call that JDBC forbids. */
    static SQLException misuse(String reason) {
        return new SQLException(reason, "HY010");
    }

    static void checkLimit(long limit) throws SQLException {
        if (limit < 0) {
            throw misuse("A limit cannot be " + limit);
        }
    }

    static void checkPresent(@Nullable Object argument, String name) throws SQLException {
        if (argument == null) {
            throw new SQLException("The %s cannot be null".formatted(name), "HY009");
        }
    }
}
