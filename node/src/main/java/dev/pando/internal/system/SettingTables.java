package dev.pando.internal.system;

import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.SettingCatalog;
import dev.pando.core.internal.setting.Settings;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Types;
import java.util.Locale;
import java.util.function.Function;

/** The system tables that list settings, and what Pando does with each. */
final class SettingTables {
    private SettingTables() {}

    static Relation of(SettingCatalog catalog, Function<ScanRequest, Settings> current) {
        record Row(Setting<?> setting, Settings current) {}
        return new SystemTable<>(
                        request -> catalog.all().stream().map(setting -> new Row(setting, current.apply(request))))
                .text("name", row -> row.setting().name())
                .text("value", row -> row.current().text(row.setting()))
                .column("changed", Types.UINT8, row -> row.current().isSet(row.setting()))
                .text("default", row -> row.setting().defaultText())
                .text("support", row -> row.setting().support().name().toLowerCase(Locale.ROOT))
                .text("description", row -> switch (row.setting().support()) {
                    case HONOURED -> "";
                    case NO_EFFECT -> "Has no effect in Pando";
                    case DEFAULT_ONLY -> "Pando refuses any value but the default";
                });
    }
}
