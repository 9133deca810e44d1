package dev.pando.internal.configuration;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** An element at its place in the merged configuration. It reads typed values, and its errors name the file and key. */
final class Key {
    private final Element element;
    private final String path;
    private final Map<String, String> environment;

    Key(Element root, Map<String, String> environment) {
        this(root, "", environment);
    }

    private Key(Element element, String path, Map<String, String> environment) {
        this.element = element;
        this.path = path;
        this.environment = environment;
    }

    String name() {
        return element.name();
    }

    /** Returns the dotted path from the root, with the index of a repeated key after the first: {@code a.shard[1]}. */
    String path() {
        return path;
    }

    List<Key> children() {
        refuseAttributes("incl", "from_zk", "from_env");
        if (!element.text().isEmpty()) {
            throw error(ErrorCode.BAD_ARGUMENTS, "It must hold keys, not a value");
        }
        Map<String, Integer> seen = new HashMap<>();
        List<Key> children = new ArrayList<>();
        for (Element child : element.children()) {
            int index = seen.merge(child.name(), 1, Integer::sum) - 1;
            String step = index == 0 ? child.name() : child.name() + "[" + index + "]";
            children.add(new Key(child, path.isEmpty() ? step : path + "." + step, environment));
        }
        return children;
    }

    /** Returns the children, and refuses any name that comes twice. */
    List<Key> distinctChildren() {
        List<Key> children = children();
        Set<String> seen = new HashSet<>();
        for (Key child : children) {
            if (!seen.add(child.name())) {
                throw child.repeated();
            }
        }
        return children;
    }

    List<Key> all(String name) {
        return children().stream().filter(child -> child.name().equals(name)).toList();
    }

    Optional<Key> optional(String name) {
        List<Key> found = all(name);
        if (found.size() > 1) {
            throw found.get(1).repeated();
        }
        return found.stream().findFirst();
    }

    Key required(String name) {
        return optional(name).orElseThrow(() -> error(ErrorCode.NO_ELEMENTS_IN_CONFIG, "It needs the key " + name));
    }

    /** Refuses children of any other name. */
    void allowOnly(String... names) {
        for (Key child : children()) {
            if (!List.of(names).contains(child.name())) {
                throw child.error(
                        ErrorCode.UNKNOWN_ELEMENT_IN_CONFIG, "Unknown key; expected " + String.join(", ", names));
            }
        }
    }

    String text() {
        refuseAttributes("incl", "from_zk");
        if (!element.children().isEmpty()) {
            throw error(ErrorCode.BAD_ARGUMENTS, "It must hold a value, not keys");
        }
        String variable = element.attributes().get("from_env");
        if (variable == null) {
            return element.text();
        }
        if (!environment.containsKey(variable) && element.text().isEmpty()) {
            throw error(ErrorCode.BAD_ARGUMENTS, "The environment variable %s is not set".formatted(variable));
        }
        return environment.getOrDefault(variable, element.text());
    }

    int integer() {
        String text = text();
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException malformed) {
            throw error(ErrorCode.CANNOT_PARSE_NUMBER, "'%s' is not a whole number of 32 bits".formatted(text));
        }
    }

    long longInteger() {
        try {
            return Long.parseLong(text());
        } catch (NumberFormatException malformed) {
            throw error(ErrorCode.CANNOT_PARSE_NUMBER, "'%s' is not a whole number of 64 bits".formatted(text()));
        }
    }

    Path file() {
        if (text().isEmpty()) {
            throw error(ErrorCode.BAD_ARGUMENTS, "The path is empty");
        }
        try {
            return Path.of(text());
        } catch (InvalidPathException malformed) {
            throw error(ErrorCode.BAD_ARGUMENTS, "It is not a path: " + malformed.getReason());
        }
    }

    boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw error(ErrorCode.BAD_ARGUMENTS, "'%s' is neither true nor false".formatted(text()));
        };
    }

    /** Hands a value of this key to code that checks it, and blames this key for a refusal. */
    <T> void give(T value, Consumer<T> receiver) {
        checked(() -> {
            receiver.accept(value);
            return value;
        });
    }

    /** Builds something from values that are already read, and blames this key for a refusal. */
    <T> T checked(Supplier<T> construction) {
        try {
            return construction.get();
        } catch (PandoException refusal) {
            throw error(refusal.code(), refusal.reason());
        }
    }

    PandoException error(ErrorCode code, String reason) {
        return new PandoException(
                code, "In %s%s: %s".formatted(element.file(), path.isEmpty() ? "" : ", key " + path, reason));
    }

    private PandoException repeated() {
        return error(ErrorCode.BAD_ARGUMENTS, "The key is given twice");
    }

    private void refuseAttributes(String... names) {
        for (String name : names) {
            if (element.attributes().containsKey(name)) {
                throw error(ErrorCode.NOT_IMPLEMENTED, "The attribute %s is not supported here".formatted(name));
            }
        }
    }
}
