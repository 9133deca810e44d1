package dev.pando.query.internal.syntax;

import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code name = value} in a SET or a SETTINGS clause.
 *
 * @param value a literal, or a parameter that was given no value; null for {@code name = DEFAULT}
 */
public record SettingNode(String name, @Nullable ExpressionNode value) {
    /** Returns the settings that a list of changes makes of {@code base}. */
    public static Settings apply(List<SettingNode> changes, Settings base, SettingCatalog catalog) {
        Settings settings = base;
        for (SettingNode change : changes) {
            String value = change.valueText();
            settings = value == null
                    ? settings.without(catalog.find(change.name()))
                    : catalog.apply(settings, change.name(), value);
        }
        return settings;
    }

    /** Returns the value as an HTTP parameter would give it, so a string without its quotes; null for DEFAULT. */
    public @Nullable String valueText() {
        if (value == null) {
            return null;
        }
        return value instanceof StringLiteral string ? string.text() : SqlPrinter.print(value);
    }
}
