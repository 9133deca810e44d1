package dev.pando.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.pando.Rows;
import dev.pando.core.PandoException;
import dev.pando.core.type.DateType;
import dev.pando.core.type.Field;
import dev.pando.core.type.IntegerType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads {@link Rows}. A getter that cannot hold a value exactly fails; none truncates. */
final class JdbcResultSet extends LabelledResultSet {
    private final JdbcStatement statement;
    private final Rows rows;
    private final JdbcResultSetMetaData columns;
    private final Map<String, Integer> byLabel = new HashMap<>();
    private final long maxRows;
    private long row;
    private boolean isOver;
    private boolean isClosed;
    private boolean wasNull;

    JdbcResultSet(JdbcStatement statement, Rows rows, long maxRows) {
        this.statement = statement;
        this.rows = rows;
        this.columns = new JdbcResultSetMetaData(rows.columns());
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        boolean hasRow = false;
        try {
            hasRow = row < maxRows && rows.next();
        } catch (PandoException e) {
            throw SqlErrors.of(e);
        } finally {
            isOver = !hasRow;
        }
        row += hasRow ? 1 : 0;
        return hasRow;
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        List<Field> fields = rows.columns();
        int column = byLabel.computeIfAbsent(
                label,
                name -> 1
                        + (Field.indexOf(fields, name) >= 0
                                ? Field.indexOf(fields, name)
                                : IntStream.range(0, fields.size())
                                        .filter(i -> fields.get(i).name().equalsIgnoreCase(name))
                                        .findFirst()
                                        .orElse(-1)));
        if (column == 0) {
            throw new SQLSyntaxErrorException("The result has no column %s, but %s".formatted(label, fields), "42S22");
        }
        return column;
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return isNull(column)
                ? null
                : JdbcTypes.toJdbc(rows.get(column - 1), columns.field(column).type());
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        SqlErrors.checkPresent(type, "class");
        if (type == Object.class || type == Array.class) {
            Object value = getObject(column);
            if (value != null && !type.isInstance(value)) {
                throw new SQLDataException("Column %s is no array".formatted(columns.field(column)), "22000");
            }
            return type.cast(value);
        }
        if (type == Date.class || type == Time.class || type == Timestamp.class) {
            return type.cast(
                    type == Date.class ? getDate(column) : type == Time.class ? getTime(column) : getTimestamp(column));
        }
        return isNull(column) ? null : SqlErrors.call(() -> rows.get(column - 1, type));
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return isNull(column) ? null : rows.getString(column - 1);
    }

    @Override
    public long getLong(int column) throws SQLException {
        if (isNull(column)) {
            return 0;
        }
        try {
            return columns.field(column).type().nonNull() instanceof IntegerType type && type != IntegerType.BOOL
                    ? rows.getLong(column - 1)
                    : requireNonNull(rows.get(column - 1, Long.class));
        } catch (PandoException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) within(column, IntegerType.INT32);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) within(column, IntegerType.INT16);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) within(column, IntegerType.INT8);
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        try {
            return isNull(column) ? 0 : rows.getDouble(column - 1);
        } catch (PandoException e) {
            throw SqlErrors.of(e);
        }
    }

    @Override
    public float getFloat(int column) throws SQLException {
        double value = getDouble(column);
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw new SQLDataException(
                    "Column %s holds %s, which is no Float32".formatted(columns.field(column), value), "22003");
        }
        return (float) value;
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return mapped(column, LocalDate.class, Date::valueOf);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return calendar == null
                ? getDate(column)
                : mapped(
                        column,
                        LocalDate.class,
                        date -> new Date(startOf(date, calendar).toEpochMilli()));
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return mapped(column, LocalTime.class, Time::valueOf);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return getTime(column);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return mapped(column, Instant.class, Timestamp::from);
    }

    /** A time is an instant, which no calendar changes. A date starts at midnight in the calendar's zone. */
    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        if (calendar == null || !(columns.field(column).type().nonNull() instanceof DateType)) {
            return getTimestamp(column);
        }
        return mapped(column, LocalDate.class, date -> Timestamp.from(startOf(date, calendar)));
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        return mapped(column, byte[].class, ByteArrayInputStream::new);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        return mapped(column, String.class, StringReader::new);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public int getRow() throws SQLException {
        checkOpen();
        return isOver ? 0 : PlainStatement.narrowed(row);
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        checkOpen();
        return isOver && row > 0;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return columns;
    }

    @Override
    public Statement getStatement() throws SQLException {
        checkOpen();
        return statement;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public void close() throws SQLException {
        if (!isClosed) {
            isClosed = true;
            SqlErrors.run(rows::close);
            statement.onResultClosed();
        }
    }

    void skipRest() throws SQLException {
        while (SqlErrors.call(rows::nextBlock) != null) {
            // Only a failure matters.
        }
    }

    private <T, R> @Nullable R mapped(int column, Class<T> type, Function<T, R> mapper) throws SQLException {
        T value = getObject(column, type);
        return value == null ? null : mapper.apply(value);
    }

    private static Instant startOf(LocalDate date, Calendar calendar) {
        return date.atStartOfDay(calendar.getTimeZone().toZoneId()).toInstant();
    }

    private long within(int column, IntegerType type) throws SQLException {
        long value = getLong(column);
        if (type.wrap(value) != value) {
            throw new SQLDataException(
                    "Column %s holds %d, which is no %s".formatted(columns.field(column), value, type), "22003");
        }
        return value;
    }

    private boolean isNull(int column) throws SQLException {
        checkOpen();
        if (row == 0 || isOver) {
            throw new SQLException(
                    "There is no current row: call next() first, and stop when it returns false", "24000");
        }
        var unused = columns.field(column);
        wasNull = rows.isNull(column - 1);
        return wasNull;
    }
}
