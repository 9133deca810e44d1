package dev.pando.core.internal.setting;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings that may be given in one place, such as a query or a MergeTree table. */
public final class SettingCatalog {
    private final List<Setting<?>> settings;
    private final Map<String, Setting<?>> byName = new HashMap<>();

    /** Takes the declarations of several modules. */
    public SettingCatalog(List<List<Setting<?>>> declarations) {
        settings = declarations.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Setting::name))
                .toList();
        for (Setting<?> setting : settings) {
            Stream.concat(Stream.of(setting.name()), setting.aliases().stream()).forEach(name -> {
                if (byName.put(name, setting) != null) {
                    throw new IllegalArgumentException("Setting " + name + " is declared twice");
                }
            });
        }
    }

    /** Returns every setting, by name. */
    public List<Setting<?>> all() {
        return settings;
    }

    /** Returns the setting of this name or alias, or fails with UNKNOWN_SETTING. */
    public Setting<?> find(String name) {
        Setting<?> setting = byName.get(name);
        if (setting == null) {
            throw new PandoException(ErrorCode.UNKNOWN_SETTING, "Unknown setting " + Quoting.string(name));
        }
        return setting;
    }

    /** Returns {@code base} with one setting changed, after checking its name and value. */
    public Settings apply(Settings base, String name, String value) {
        return base.with(find(name), value);
    }
}
