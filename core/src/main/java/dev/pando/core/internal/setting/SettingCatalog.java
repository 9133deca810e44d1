package dev.pando.core.internal.setting;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.internal.text.Spelling;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that may be given in one place, such as a query or a MergeTree table. */
public final class SettingCatalog {
    /** Starts the name of a setting that holds the value of a query parameter. */
    public static final String PARAMETER_PREFIX = "param_";

    private final Map<String, Setting<?>> declared;
    private final Supplier<List<Setting<?>>> foreign;
    private final boolean takesParameters;

    /** The declared settings and the foreign ones, once a name has needed them: most nodes never do. */
    private volatile @Nullable Map<String, Setting<?>> everything;

    /** Takes the declarations of several modules. */
    public SettingCatalog(List<List<Setting<?>>> declarations) {
        this(declarations, List::of, false);
    }

    /** Takes {@link ForeignSettings} as well, which yield to a declared setting of the same name. */
    public SettingCatalog(
            List<List<Setting<?>>> declarations, Supplier<List<Setting<?>>> foreign, boolean takesParameters) {
        this.declared = new HashMap<>();
        this.foreign = foreign;
        this.takesParameters = takesParameters;
        declarations.stream()
                .flatMap(List::stream)
                .forEach(setting -> Stream.concat(Stream.of(setting.name()), setting.aliases().stream())
                        .forEach(name -> {
                            if (declared.put(name, setting) != null) {
                                throw new IllegalArgumentException("Setting " + name + " is declared twice");
                            }
                        }));
    }

    /** Returns every setting, by name. */
    public List<Setting<?>> all() {
        return everything().values().stream()
                .distinct()
                .sorted(Comparator.comparing(Setting::name))
                .toList();
    }

    public boolean has(String name) {
        return declared.containsKey(name) || everything().containsKey(name);
    }

    /** Returns the setting of this name or alias, or fails with UNKNOWN_SETTING. */
    public Setting<?> find(String name) {
        if (takesParameters && name.startsWith(PARAMETER_PREFIX)) {
            return Setting.text(name, "");
        }
        Setting<?> setting = (declared.containsKey(name) ? declared : everything()).get(name);
        if (setting == null) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_SETTING,
                    "Unknown setting " + Quoting.string(name)
                            + Spelling.suggestion(name, everything().keySet()));
        }
        return setting;
    }

    /** Returns {@code base} with one setting changed, after checking its name and value. */
    public Settings apply(Settings base, String name, String value) {
        return base.with(find(name), value);
    }

    private Map<String, Setting<?>> everything() {
        Map<String, Setting<?>> known = everything;
        if (known == null) {
            known = new HashMap<>(declared);
            for (Setting<?> setting : foreign.get()) {
                known.putIfAbsent(setting.name(), setting);
            }
            everything = known;
        }
        return known;
    }
}
