package dev.pando.core.internal.setting;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The options that were given a value, as text under their main names, in the order given. Immutable. */
public record Settings(Map<String, String> values) {
    public static final Settings NONE = new Settings(new LinkedHashMap<>());

    public Settings {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    public static Settings read(ByteReader in) {
        return new Settings(in.readMap(in::readString, in::readString));
    }

    public void write(ByteWriter out) {
        out.writeMap(values, out::writeString, out::writeString);
    }

    /** Returns the value or the default. It parses, so call it outside loops. */
    public <T> T get(Setting<T> setting) {
        return setting.parse(text(setting));
    }

    public String text(Setting<?> setting) {
        return values.getOrDefault(setting.name(), setting.defaultText());
    }

    public boolean isSet(Setting<?> setting) {
        return values.containsKey(setting.name());
    }

    /** Returns these settings with one changed, or fails if the value does not suit it. */
    public Settings with(Setting<?> setting, String value) {
        var unused = setting.parse(value);
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.put(setting.name(), value);
        return new Settings(changed);
    }

    public Settings without(Setting<?> setting) {
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.remove(setting.name());
        return new Settings(changed);
    }
}
