package dev.pando.internal.server;

import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings and parameters that shape a response. */
public final class HttpSettings {
    static final Setting<Boolean> COMPRESSION = Setting.flag("enable_http_compression", true);
    static final Setting<Long> COMPRESSION_LEVEL = Setting.number("http_zlib_compression_level", 3, 1, 9);
    static final Setting<Boolean> WAIT_END_OF_QUERY =
            Setting.flag("http_wait_end_of_query", false).withAlias("wait_end_of_query");

    public static final List<Setting<?>> ALL = List.of(COMPRESSION, COMPRESSION_LEVEL, WAIT_END_OF_QUERY);

    /** The parameters that are no settings. The last three are taken, and have no effect. */
    static final Set<String> RESERVED = Set.of(
            "query",
            "database",
            "default_format",
            "query_id",
            "user",
            "password",
            "compress",
            "decompress",
            "session_id",
            "session_timeout",
            "session_check",
            "close_session",
            "quota_key",
            "stacktrace",
            "buffer_size");

    private HttpSettings() {}

    static boolean isOn(Map<String, String> parameters, String name) {
        return parameters.containsKey(name)
                && Settings.NONE
                        .with(Setting.flag(name, false), parameters.get(name))
                        .get(Setting.flag(name, false));
    }
}
