package dev.pando.mergetree.internal.layout;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.text.Quoting;
import dev.pando.layout.ForeignFolder;
import dev.pando.layout.PartLayout;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The layouts on the class path. */
public final class Layouts {
    private final Map<String, PartLayout> byName = new TreeMap<>();

    public Layouts() {
        ServiceLoader.load(PartLayout.class, PartLayout.class.getClassLoader())
                .forEach(layout -> byName.putIfAbsent(layout.name(), layout));
    }

    /** Returns the layout that a table's settings ask for. */
    public PartLayout forWriting(String name) {
        return find(name, ErrorCode.BAD_ARGUMENTS);
    }

    /** Returns the layout that a part records. */
    public PartLayout forReading(String name, int version) {
        PartLayout layout = find(name, ErrorCode.UNKNOWN_FORMAT_VERSION);
        if (layout.version() != version) {
            throw new PandoException(
                    ErrorCode.UNKNOWN_FORMAT_VERSION,
                    "Version %d of the part layout %s is needed, but the class path has version %d"
                            .formatted(version, Quoting.string(name), layout.version()));
        }
        return layout;
    }

    /** Returns the rows of a folder that another program wrote, from the first layout that knows it. */
    public BlockStream readForeign(ForeignFolder folder) {
        for (PartLayout layout : byName.values()) {
            Optional<BlockStream> rows = layout.readForeign(folder);
            if (rows.isPresent()) {
                return rows.get();
            }
        }
        throw new PandoException(
                ErrorCode.FILE_DOESNT_EXIST,
                "It has no description, as a detached part has, and none of the layouts %s knows its files"
                        .formatted(byName.keySet()));
    }

    private PartLayout find(String name, ErrorCode whenMissing) {
        PartLayout layout = byName.get(name);
        if (layout == null) {
            throw new PandoException(
                    whenMissing,
                    "The part layout %s is not on the class path, which has %s"
                            .formatted(Quoting.string(name), byName.keySet()));
        }
        return layout;
    }
}
