package dev.pando.internal.statement;

import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.column.LongColumn;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a statement's parameters: Java values for its question marks, in order, and for each {@code {name:Type}} the
 * setting {@code param_name} or the entry of a lone map. They become syntax, and never pass through SQL text.
 */
public final class Parameters {
    /** The most bytes of a statement's text, not counting the rows of an INSERT. 0 is the most that it can be. */
    public static final Setting<Long> MAX_QUERY_SIZE = Setting.number("max_query_size", SqlParser.DEFAULT_MAX_BYTES);

    private static final int LARGEST_QUERY_BYTES = 16 << 20;

    private final Settings settings;
    private final List<@Nullable Object> values;
    private int taken;

    public Parameters(Settings settings, @Nullable Object @Nullable ... values) {
        this.settings = settings;
        // Java passes a lone null as the array itself.
        this.values = values == null ? Collections.singletonList(null) : Arrays.asList(values);
    }

    /** Returns a parser that puts a value in place of each parameter. */
    public SqlParser parser() {
        return SqlParser.DEFAULT
                .withMaxBytes(maxQueryBytes())
                .withParameters(parameter ->
                        parameter instanceof ExpressionNode.NamedParameter named ? valueOf(named) : toSyntax(next()));
    }

    int maxQueryBytes() {
        long limit = settings.get(MAX_QUERY_SIZE);
        return limit == 0 ? LARGEST_QUERY_BYTES : (int) Math.min(limit, LARGEST_QUERY_BYTES);
    }

    private ExpressionNode valueOf(ExpressionNode.NamedParameter parameter) {
        if (values.size() == 1 && values.get(0) instanceof Map<?, ?> map && map.containsKey(parameter.name())) {
            taken = 1;
            return NamedValues.ofJava(parameter, map.get(parameter.name()));
        }
        String text = settings.values().get(SettingCatalog.PARAMETER_PREFIX + parameter.name());
        if (text == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_QUERY_PARAMETER,
                    "The parameter %1$s has no value; give param_%1$s".formatted(parameter.name()));
        }
        return NamedValues.ofText(parameter, text);
    }

    @Nullable
    Object next() {
        if (taken == values.size()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The statement has more question marks than the %d values given".formatted(values.size()));
        }
        return values.get(taken++);
    }

    void requireAllTaken() {
        if (taken < values.size()) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%d values are given for %d question marks".formatted(values.size(), taken));
        }
    }

    static ExpressionNode toSyntax(@Nullable Object value) {
        if (value == null) {
            return new LiteralNode.NullLiteral();
        }
        if (value instanceof Boolean flag) {
            return new LiteralNode.BooleanLiteral(flag);
        }
        if (value instanceof Number number) {
            return number(number);
        }
        if (value instanceof CharSequence || value instanceof Character) {
            return StringLiteral.of(value.toString());
        }
        if (value instanceof Enum<?> constant) {
            return StringLiteral.of(constant.name());
        }
        if (value instanceof byte[] bytes) {
            return StringLiteral.of(bytes);
        }
        if (value instanceof UUID) {
            return cast(value.toString(), "UUID");
        }
        if (value instanceof InetAddress address) {
            return cast(address.getHostAddress(), address instanceof Inet4Address ? "IPv4" : "IPv6");
        }
        return value instanceof Temporal time ? time(time) : collection(value);
    }

    private static ExpressionNode number(Number number) {
        if (number instanceof Double || number instanceof Float) {
            NumberLiteral literal = NumberLiteral.ofDouble(number.doubleValue());
            return number instanceof Float ? FunctionCall.of("toFloat32", literal) : literal;
        }
        BigDecimal exact = new BigDecimal(number.toString());
        if (!(number instanceof BigDecimal) && new NumberLiteral(exact.toString()).isInteger()) {
            return new NumberLiteral(exact.toString());
        }
        DataType type = Types.decimal(
                DecimalType.MAX_PRECISION, Math.max(0, Math.min(DecimalType.MAX_PRECISION, exact.scale())));
        return cast(((BigDecimal) requireNonNull(Column.of(type, exact).get(0))).toPlainString(), type.toString());
    }

    private static ExpressionNode time(Temporal time) {
        if (time instanceof LocalDate date) {
            Column.of(Types.DATE32, date);
            return cast(
                    date.toString(),
                    IntegerType.UINT16.wrap(date.toEpochDay()) == date.toEpochDay() ? "Date" : "Date32");
        }
        if (time instanceof LocalDateTime local) {
            return StringLiteral.of(
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local).replace('T', ' '));
        }
        if (!(time instanceof Instant || time instanceof ZonedDateTime || time instanceof OffsetDateTime)) {
            throw unknown(time);
        }
        Instant instant = Instant.from(time);
        if (instant.getNano() == 0 && IntegerType.UINT32.wrap(instant.getEpochSecond()) == instant.getEpochSecond()) {
            return FunctionCall.of("toDateTime", NumberLiteral.of(instant.getEpochSecond()));
        }
        int scale = instant.getNano() % 1000 == 0 ? 6 : 9;
        long ticks = ((LongColumn) Column.of(Types.dateTime64(scale), instant)).values()[0];
        return FunctionCall.of(
                "CAST",
                number(BigDecimal.valueOf(ticks, scale)),
                StringLiteral.of(Types.dateTime64(scale).toString()));
    }

    private static ExpressionNode collection(Object value) {
        if (value instanceof Map<?, ?> map) {
            return FunctionCall.of(
                    "map",
                    map.entrySet().stream()
                            .flatMap(entry -> Stream.of(toSyntax(entry.getKey()), toSyntax(entry.getValue())))
                            .toList());
        }
        if (value instanceof Collection<?> elements) {
            return FunctionCall.of(
                    "array", elements.stream().map(Parameters::toSyntax).toList());
        }
        if (!value.getClass().isArray()) {
            throw unknown(value);
        }
        return FunctionCall.of(
                "array",
                IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> toSyntax(Array.get(value, i)))
                        .toList());
    }

    private static ExpressionNode cast(String text, String type) {
        return FunctionCall.of("CAST", StringLiteral.of(text), StringLiteral.of(type));
    }

    private static PandoException unknown(Object value) {
        return new PandoException(
                ErrorCode.TYPE_MISMATCH,
                "A %s cannot be a parameter".formatted(value.getClass().getName()));
    }
}
