package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.type.Representation;
import dev.pando.mergetree.internal.encoding.GranuleEncoder;
import dev.pando.mergetree.internal.layout.Granule;
import dev.pando.mergetree.internal.layout.PartOutput;
import dev.pando.mergetree.internal.layout.StoredColumn;
import java.util.List;

/** Writes the two files of one column. */
final class ColumnWriter {
    private final StoredColumn column;
    private final PartOutput.Sink dataFile;
    private final PartOutput.Sink marksFile;
    private final Marks.Builder marks = new Marks.Builder();

    ColumnWriter(StoredColumn column, PartOutput files) {
        this.column = column;
        this.dataFile = files.create(dataFile(column));
        this.marksFile = files.create(marksFile(column));
    }

    static String dataFile(StoredColumn column) {
        return column.id() + ".data";
    }

    static String marksFile(StoredColumn column) {
        return column.id() + ".marks";
    }

    boolean isQuick() {
        Representation values = column.type().nonNull().representation();
        return values == Representation.LONG || values == Representation.DOUBLE;
    }

    void write(List<? extends Granule> granules) {
        GranuleEncoder encoder = new GranuleEncoder();
        ByteWriter encoded = new ByteWriter();
        for (Granule granule : granules) {
            encoded.truncate(0);
            encoder.write(encoded, granule.column(column));
            marks.add(encoded.array(), encoded.size());
            dataFile.write(encoded.array(), 0, encoded.size());
        }
    }

    void finish() {
        byte[] file = marks.toFile();
        marksFile.write(file, 0, file.length);
    }
}
