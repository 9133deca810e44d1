package dev.pando.internal.statement;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;

/** The setting {@code readonly}, by which a client keeps itself from writing. Its values 1 and 2 are alike here. */
public final class ReadOnly {
    public static final Setting<Long> SETTING = Setting.number("readonly", 0, 0, 2);

    private ReadOnly() {}

    /** Fails if a change of settings would lift it. */
    public static Settings requireKept(Settings before, Settings after) {
        if (before.get(SETTING) > 0 && after.get(SETTING) == 0) {
            throw new PandoException(ErrorCode.READONLY, "The setting readonly cannot be lifted");
        }
        return after;
    }

    static void check(Request request, Settings settings) {
        if (request.changesNode()) {
            requireWritable(settings);
        }
    }

    static void requireWritable(Settings settings) {
        if (settings.get(SETTING) > 0) {
            throw new PandoException(ErrorCode.READONLY, "Under the setting readonly, a statement can only read");
        }
    }
}
