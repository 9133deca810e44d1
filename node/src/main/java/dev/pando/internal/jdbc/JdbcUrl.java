package dev.pando.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a URL and its properties ask for.
 *
 * @param directory nothing for a temporary database
 */
public record JdbcUrl(String text, Optional<Path> directory, Optional<String> database, Map<String, String> settings) {
    public static final String PREFIX = "jdbc:pando:";

    public static JdbcUrl parse(String url, @Nullable Properties properties) throws SQLException {
        String[] pathAndOptions = url.substring(PREFIX.length()).split("\\?", 2);
        Map<String, String> options = new TreeMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> options.put(name, properties.getProperty(name)));
        }
        try {
            for (String option : pathAndOptions.length == 1 ? new String[0] : pathAndOptions[1].split("&", -1)) {
                String[] nameAndValue = option.split("=", 2);
                if (nameAndValue.length == 1) {
                    throw new IllegalArgumentException("'%s' is not name=value".formatted(option));
                }
                options.put(nameAndValue[0], URLDecoder.decode(nameAndValue[1], UTF_8));
            }
            options.keySet().removeAll(List.of("user", "password"));
            return new JdbcUrl(
                    PREFIX + pathAndOptions[0],
                    Optional.of(pathAndOptions[0])
                            .filter(path -> !path.isEmpty())
                            .map(Path::of),
                    Optional.ofNullable(options.remove("database")),
                    options);
        } catch (IllegalArgumentException e) {
            throw new SQLException(
                    "The URL is not %sPATH?name=value: %s".formatted(PREFIX, e.getMessage()), "08001", e);
        }
    }
}
