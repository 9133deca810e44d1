package dev.pando.testkit.lab;

import dev.pando.core.internal.text.Quoting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One way to store the data. What it does not set is as the schema has it. It is immutable: each method returns a changed copy. */
public final class Candidate {
    private final String name;
    private final Map<String, String> choices;

    private Candidate(String name, Map<String, String> choices) {
        this.name = name;
        this.choices = choices;
    }

    public static Candidate named(String name) {
        return new Candidate(name, new TreeMap<>());
    }

    public String name() {
        return name;
    }

    public Candidate layout(String layout) {
        return with("part_layout", Quoting.string(layout));
    }

    public Candidate granuleRows(int rows) {
        return with("index_granularity", Integer.toString(rows));
    }

    /** Sets the sorting key: SQL expressions with commas between them. */
    public Candidate orderBy(String key) {
        return with("order by", key);
    }

    /** Gives a codec, such as {@code Delta, ZSTD(3)}, to every column whose type takes it. */
    public Candidate codec(String codec) {
        return with("codec", codec);
    }

    /** Gives one column a codec. */
    public Candidate codec(String column, String codec) {
        return with("codec of " + column, codec);
    }

    Optional<String> sortingKey() {
        return Optional.ofNullable(choices.get("order by"));
    }

    Optional<String> commonCodec() {
        return Optional.ofNullable(choices.get("codec"));
    }

    Map<String, String> ownCodecs() {
        Map<String, String> codecs = new TreeMap<>();
        choices.forEach((choice, value) -> {
            if (choice.startsWith("codec of ")) {
                codecs.put(choice.substring("codec of ".length()), value);
            }
        });
        return codecs;
    }

    /** Returns its table settings, as {@code name = value}. */
    List<String> settings() {
        return Stream.of("part_layout", "index_granularity")
                .filter(choices::containsKey)
                .map(setting -> setting + " = " + choices.get(setting))
                .toList();
    }

    private Candidate with(String choice, String value) {
        Map<String, String> changed = new TreeMap<>(choices);
        changed.put(choice, value);
        return new Candidate(name, changed);
    }
}
