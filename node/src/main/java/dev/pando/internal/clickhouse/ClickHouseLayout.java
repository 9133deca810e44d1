package dev.pando.internal.clickhouse;

import dev.pando.core.column.BlockStream;
import dev.pando.layout.ForeignFolder;
import dev.pando.layout.GranuleSizes;
import dev.pando.layout.PartInput;
import dev.pando.layout.PartLayout;
import dev.pando.layout.PartOutput;
import dev.pando.layout.PartSchema;
import dev.pando.layout.StoredColumn;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Parts that ClickHouse can attach as they are. */
public final class ClickHouseLayout implements PartLayout {
    /** Pando's note of the columns, in order of id, and their declared types. */
    static final String FIELDS_FILE = "pando.fields";

    /** For {@link java.util.ServiceLoader}. */
    public ClickHouseLayout() {}

    @Override
    public String name() {
        return "clickhouse";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public Writer newWriter(PartSchema schema, PartOutput files) {
        return new WideWriter(schema, files);
    }

    @Override
    public Source open(List<StoredColumn> columns, GranuleSizes granules, PartInput files) {
        return new WideSource(columns, granules, files);
    }

    @Override
    public Optional<BlockStream> readForeign(ForeignFolder folder) {
        return folder.names().contains(ColumnList.FILE) ? Optional.of(new ForeignRows(folder)) : Optional.empty();
    }
}
