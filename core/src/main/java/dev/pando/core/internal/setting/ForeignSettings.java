package dev.pando.core.internal.setting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/** ClickHouse's settings that Pando takes, so that its scripts run, and does not act on. They are listed in a resource. */
public final class ForeignSettings {
    private static final Pattern NUMBER =
            Pattern.compile("(?i)-?[0-9]+(\\.[0-9]*)?(e[-+]?[0-9]+)?|[0-9]+[kmgt]i?|true|false|auto");

    private ForeignSettings() {}

    /** Reads the list beside a class. */
    public static List<Setting<?>> load(Class<?> owner, String resource) {
        try (InputStream list = requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return new String(list.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .<Setting<?>>map(line -> setting(line.split("\t", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Setting<?> setting(String[] fields) {
        String name = fields[0];
        Setting.Support support = Setting.Support.valueOf(fields[2].toUpperCase(Locale.ROOT));
        String defaultText = fields.length > 3 ? fields[3].replace("\\t", "\t").replace("\\n", "\n") : "";
        Function<String, Object> parser = switch (fields[1]) {
            case "flag" -> Setting.flag(name, false).parser()::apply;
            case "number" -> ForeignSettings::number;
            default -> text -> text;
        };
        return new Setting<>(
                name,
                List.of(),
                defaultText,
                text -> {
                    Object value = parser.apply(text);
                    if (support == Setting.Support.DEFAULT_ONLY
                            && !value.toString()
                                    .equalsIgnoreCase(parser.apply(defaultText).toString())) {
                        throw new PandoException(
                                ErrorCode.NOT_IMPLEMENTED,
                                "The setting %s with another value than %s is not implemented"
                                        .formatted(name, Quoting.string(defaultText)));
                    }
                    return value;
                },
                support);
    }

    private static Object number(String text) {
        if (!NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException("a number");
        }
        return text.matches("-?[0-9]{1,18}") ? Long.valueOf(text) : text;
    }
}
