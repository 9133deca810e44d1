package dev.pando.query.internal.format;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The formats on the class path, by name in any case. */
public final class Formats {
    /** The families of ClickHouse's formats. */
    private static final String OTHER_FORMATS =
            "(?i)(JSON|Pretty|RowBinary|CustomSeparated|Arrow|Avro|Protobuf|(TSV|TabSeparated)Raw|Raw)\\w*"
                    + "|Native|Parquet|ORC|Vertical|Markdown|TSKV|XML|MsgPack|SQLInsert|LineAsString|Template|Regexp";

    private final Map<String, Format> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Formats() {
        for (FormatProvider provider : ServiceLoader.load(FormatProvider.class, Formats.class.getClassLoader())) {
            provider.formats().forEach(format -> format.names().forEach(name -> byName.put(name, format)));
        }
    }

    public Format find(String name) {
        Format format = byName.get(name);
        if (format == null) {
            List<String> known = byName.values().stream()
                    .map(each -> each.names().get(0))
                    .distinct()
                    .toList();
            String choice = "Pando has " + String.join(", ", known);
            throw name.matches(OTHER_FORMATS)
                    ? new PandoException(
                            ErrorCode.NOT_IMPLEMENTED, "The format %s is not implemented. %s".formatted(name, choice))
                    : new PandoException(ErrorCode.UNKNOWN_FORMAT, "Unknown format %s. %s".formatted(name, choice));
        }
        return format;
    }

    public Format.Input input(String name) {
        return find(name)
                .input()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.UNKNOWN_FORMAT, "Format %s can be written but not read".formatted(name)));
    }
}
