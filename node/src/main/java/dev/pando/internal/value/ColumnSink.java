package dev.pando.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ColumnBuilder;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DateTime64Type;
import dev.pando.core.type.DateTimeType;
import dev.pando.core.type.DateType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.FloatType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.value.ValueParser;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.BitSet;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the values of one column. Numbers and strings that need no conversion go straight into its arrays. */
final class ColumnSink {
    private static final DateTimeFormatter MICROSECONDS = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final DateTimeFormatter NANOSECONDS = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    private final DataType type;
    private final ZoneId zone;

    /** The longs that are held as they are: none, if the first is the greater. */
    private final long least;

    private final long greatest;

    private @Nullable ValueParser parser;
    private ColumnBuilder builder;
    private ColumnBuilder inner;
    private BitSet omitted = new BitSet();

    ColumnSink(DataType type, ZoneId zone) {
        this.type = type.plain();
        this.zone = zone;
        DataType held = type.nonNull() instanceof DateTimeType ? Types.UINT32 : type.nonNull();
        this.least = held instanceof IntegerType integer ? integer.least() : 1;
        this.greatest = held instanceof IntegerType integer ? integer.greatestLong() : 0;
        this.builder = ColumnBuilder.of(type, 0);
        this.inner = innerOf(builder);
    }

    void append(long value) {
        if (value >= least && value <= greatest) {
            ((LongColumn.Builder) inner).append(value);
            endValue();
        } else if (inner instanceof DoubleColumn.Builder) {
            append((double) value);
        } else {
            convert(value);
        }
    }

    void append(double value) {
        if (inner instanceof DoubleColumn.Builder doubles) {
            doubles.append(doubles.type() == FloatType.FLOAT32 ? (float) value : value);
            endValue();
        } else {
            convert(value);
        }
    }

    void append(@Nullable Object value) {
        if (value == null) {
            if (type.isNullable()) {
                builder.appendDefault();
            } else {
                omit();
            }
        } else if (value instanceof String text) {
            appendText(text);
        } else if (value instanceof Long || value instanceof Integer) {
            append(((Number) value).longValue());
        } else {
            convert(value);
        }
    }

    void omit() {
        omitted.set(builder.size());
        builder.appendDefault();
    }

    Column values() {
        return builder.build();
    }

    BitSet omitted() {
        return omitted;
    }

    void truncate(int rows) {
        builder.truncate(rows);
        omitted.clear(rows);
    }

    void restart(int expectedRows) {
        builder = ColumnBuilder.of(type, expectedRows);
        inner = innerOf(builder);
        omitted = new BitSet();
    }

    private void appendText(String text) {
        if (inner instanceof BytesColumn.Builder strings) {
            strings.append(text);
            endValue();
            return;
        }
        if (parser == null) {
            parser = ValueParser.plain(type, zone, ValueParser.Mode.STRICT);
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (!parser.parse(bytes, 0, bytes.length, builder)) {
            throw ValueParser.failure(type, bytes, 0, bytes.length);
        }
    }

    private void convert(Object value) {
        if (inner.type() == Types.STRING
                && (value instanceof Number
                        || value instanceof UUID
                        || value instanceof LocalDate
                        || value instanceof Boolean)) {
            appendText(value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString());
        } else if (value instanceof Boolean flag
                && (inner.type() instanceof FloatType || inner.type() instanceof DecimalType)) {
            append(flag ? 1 : 0);
        } else if (value instanceof LocalDateTime local) {
            // Text keeps a time that daylight saving skips.
            convertTime(
                    local.atZone(inner.type() == Types.STRING ? ZoneOffset.UTC : TimeZones.of(type, zone)),
                    ISO_LOCAL_TIME);
        } else if (value instanceof Instant || value instanceof ZonedDateTime || value instanceof OffsetDateTime) {
            ZonedDateTime time = Instant.from((Temporal) value).atZone(TimeZones.of(type, zone));
            boolean isDateTime =
                    time.getNano() == 0 && IntegerType.UINT32.wrap(time.toEpochSecond()) == time.toEpochSecond();
            convertTime(time, isDateTime ? ISO_LOCAL_TIME : time.getNano() % 1000 == 0 ? MICROSECONDS : NANOSECONDS);
        } else if (value instanceof LocalDate date
                && (inner.type() instanceof DateTimeType || inner.type() instanceof DateTime64Type)) {
            builder.appendValue(date.atStartOfDay(TimeZones.of(type, zone)));
        } else {
            builder.appendValue(value);
        }
    }

    /** A String gets the text that a statement's parameter would give. A date holds only its midnight exactly. */
    private void convertTime(ZonedDateTime time, DateTimeFormatter timeOfDay) {
        if (inner.type() == Types.STRING) {
            appendText(time.toLocalDate() + " " + timeOfDay.format(time));
        } else if (inner.type() instanceof DateType
                && time.isEqual(time.toLocalDate().atStartOfDay(time.getZone()))) {
            builder.appendValue(time.toLocalDate());
        } else {
            builder.appendValue(time);
        }
    }

    private void endValue() {
        if (builder instanceof NullableColumn.Builder nullable) {
            nullable.endValue();
        }
    }

    private static ColumnBuilder innerOf(ColumnBuilder builder) {
        return builder instanceof NullableColumn.Builder nullable ? nullable.values() : builder;
    }
}
