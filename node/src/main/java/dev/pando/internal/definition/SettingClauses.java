package dev.pando.internal.definition;

import dev.pando.core.internal.setting.ForeignSettings;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.mergetree.internal.state.MergeTreeSettings;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.SettingNode;
import java.util.List;

/** Between {@code name = value} lists and {@link Settings}. */
public final class SettingClauses {
    private SettingClauses() {}

    public static Settings apply(SettingCatalog catalog, Settings base, List<SettingNode> changes) {
        Settings settings = base;
        for (SettingNode change : changes) {
            String value = change.valueText();
            settings = value == null
                    ? settings.without(catalog.find(change.name()))
                    : catalog.apply(settings, change.name(), value);
        }
        return settings;
    }

    public static List<Setting<?>> foreignToQueries() {
        return ForeignSettings.load(SettingClauses.class, "query-settings.tsv");
    }

    /** Returns the settings of a table of the MergeTree family. */
    public static SettingCatalog ofMergeTree() {
        return new SettingCatalog(
                List.of(MergeTreeSettings.ALL),
                () -> ForeignSettings.load(SettingClauses.class, "merge-tree-settings.tsv"),
                false);
    }

    static List<SettingNode> of(Settings settings) {
        return settings.values().entrySet().stream()
                .map(setting -> new SettingNode(
                        setting.getKey(),
                        setting.getValue().matches("[0-9]+(\\.[0-9]+)?")
                                ? new LiteralNode.NumberLiteral(setting.getValue())
                                : LiteralNode.StringLiteral.of(setting.getValue())))
                .toList();
    }
}
