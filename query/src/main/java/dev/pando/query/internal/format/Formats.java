package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The formats on the class path, by name in any case. */
public final class Formats {
    /** The families of ClickHouse's formats, of which Pando lacks some or all members. */
    private static final String OTHER_FORMATS =
            "(?i)(JSON|CustomSeparated|Arrow|Avro|Protobuf|Template|LineAsString)\\w*"
                    + "|ORC|TSKV|XML|MsgPack|SQLInsert|Regexp|RawBLOB|BSONEachRow|Npy|MySQLDump|CapnProto|Prometheus|One";

    private final Map<String, Format> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Formats() {
        for (FormatProvider provider : ServiceLoader.load(FormatProvider.class, Formats.class.getClassLoader())) {
            provider.formats().forEach(format -> format.names().forEach(name -> byName.put(name, format)));
        }
    }

    public Format find(String name) {
        Format format = byName.get(name);
        if (format != null) {
            return format;
        }
        if (name.equalsIgnoreCase("Parquet")) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "The format Parquet comes with the pando command, and not with the library");
        }
        throw name.matches(OTHER_FORMATS)
                ? new PandoException(ErrorCode.NOT_IMPLEMENTED, "The format %s is not implemented".formatted(name))
                : new PandoException(
                        ErrorCode.UNKNOWN_FORMAT,
                        "Unknown format " + name + Spelling.suggestion(name, byName.keySet()));
    }

    /** Returns every name and alias. */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** Returns whether there is a format of this name or alias. */
    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public Format.Input input(String name) {
        return find(name)
                .input()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.UNKNOWN_FORMAT, "Format %s can be written but not read".formatted(name)));
    }
}
