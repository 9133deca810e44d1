package dev.pando.core.internal.setting;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One option, with ClickHouse's name and default.
 *
 * @param aliases other names that ClickHouse takes for it
 * @param parser reads a value, and throws IllegalArgumentException with what it expected
 */
public record Setting<T>(
        String name, List<String> aliases, String defaultText, Function<String, T> parser, Support support) {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]{1,20}");
    private static final Pattern SIZE = Pattern.compile("([0-9]{1,9}) ?([kKMG])(i)?B?");
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,12}(\\.[0-9]{1,9})?");

    /** What Pando does with a value. */
    public enum Support {
        HONOURED,
        NO_EFFECT,
        DEFAULT_ONLY
    }

    public Setting(String name, List<String> aliases, String defaultText, Function<String, T> parser) {
        this(name, aliases, defaultText, parser, Support.HONOURED);
    }

    public static Setting<Boolean> flag(String name, boolean defaultValue) {
        return new Setting<>(name, List.of(), defaultValue ? "1" : "0", text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw new IllegalArgumentException("0 or 1");
        });
    }

    /** Declares a whole number that is not negative. */
    public static Setting<Long> number(String name, long defaultValue) {
        return number(name, defaultValue, 0, Long.MAX_VALUE);
    }

    public static Setting<Long> number(String name, long defaultValue, long least, long greatest) {
        return new Setting<>(name, List.of(), Long.toString(defaultValue), text -> {
            OptionalLong value = wholeNumber(text);
            if (value.isEmpty() || value.getAsLong() < least || value.getAsLong() > greatest) {
                throw new IllegalArgumentException(
                        "a whole number from " + least + (greatest == Long.MAX_VALUE ? "" : " to " + greatest));
            }
            return value.getAsLong();
        });
    }

    /** Declares a length of time that is given in seconds, with a fraction if need be. */
    public static Setting<Duration> seconds(String name, long defaultValue) {
        return new Setting<>(name, List.of(), Long.toString(defaultValue), text -> {
            if (!SECONDS.matcher(text).matches()) {
                throw new IllegalArgumentException("a number of seconds");
            }
            return Duration.ofMillis(new BigDecimal(text).movePointRight(3).longValue());
        });
    }

    public static Setting<String> text(String name, String defaultValue) {
        return new Setting<>(name, List.of(), defaultValue, text -> text);
    }

    /** Declares a choice among an enum's constants, which users write in lower case. */
    public static <E extends Enum<E>> Setting<E> choice(String name, E defaultValue) {
        List<E> choices = List.of(defaultValue.getDeclaringClass().getEnumConstants());
        return new Setting<>(
                name,
                List.of(),
                defaultValue.name().toLowerCase(Locale.ROOT),
                text -> choices.stream()
                        .filter(choice -> choice.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(
                                "one of " + choices.toString().toLowerCase(Locale.ROOT))));
    }

    /** Declares a size, which may end in K, M or G for powers of 1,000, or in Ki, Mi or Gi for powers of 1,024. */
    public static Setting<Long> bytes(String name, long defaultValue) {
        Function<String, Long> plain = number(name, defaultValue).parser;
        return new Setting<>(name, List.of(), Long.toString(defaultValue), text -> {
            Matcher size = SIZE.matcher(text);
            return !size.matches()
                    ? plain.apply(text)
                    : Long.parseLong(size.group(1))
                            * (long) Math.pow(
                                    size.group(3) == null ? 1000 : 1024,
                                    1 + "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT)));
        });
    }

    public Setting<T> withAlias(String alias) {
        return new Setting<>(
                name, Stream.concat(aliases.stream(), Stream.of(alias)).toList(), defaultText, parser);
    }

    T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Setting %s takes %s, not %s".formatted(name, e.getMessage(), Quoting.string(text)),
                    e);
        }
    }

    private static OptionalLong wholeNumber(String text) {
        // Settings are read for every statement and part, and nearly all are a few digits.
        boolean isShort = !text.isEmpty() && text.length() <= 18;
        for (int at = 0; isShort && at < text.length(); at++) {
            isShort = text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }
        if (isShort) {
            return OptionalLong.of(Long.parseLong(text));
        }
        // ClickHouse's numbers are unsigned, and its users write the largest one for "no limit".
        BigInteger value = WHOLE_NUMBER.matcher(text).matches()
                ? new BigInteger(text).min(BigInteger.valueOf(Long.MAX_VALUE))
                : null;
        return value == null || value.bitLength() >= Long.SIZE
                ? OptionalLong.empty()
                : OptionalLong.of(value.longValue());
    }
}
