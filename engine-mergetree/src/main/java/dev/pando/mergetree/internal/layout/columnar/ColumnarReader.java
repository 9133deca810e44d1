package dev.pando.mergetree.internal.layout.columnar;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.mergetree.internal.encoding.GranuleDecoder;
import dev.pando.mergetree.internal.layout.Granules;
import dev.pando.mergetree.internal.layout.PartInput;
import dev.pando.mergetree.internal.layout.PartLayout;
import dev.pando.mergetree.internal.layout.StoredColumn;
import java.util.HashMap;
import java.util.Map;

/** Reads, verifies and decodes granules. It fetches several at once when they are short and will be wanted. */
final class ColumnarReader implements PartLayout.Reader {
    private static final int READ_AHEAD_BYTES = 256 * 1024;

    private final Granules granules;
    private final PartInput files;
    private final Map<Integer, Marks> sharedMarks;
    private final Map<Integer, Window> windows = new HashMap<>();
    private final GranuleDecoder decoder = new GranuleDecoder();

    ColumnarReader(Granules granules, PartInput files, Map<Integer, Marks> sharedMarks) {
        this.granules = granules;
        this.files = files;
        this.sharedMarks = sharedMarks;
    }

    @Override
    public Column read(StoredColumn column, int granule, int expectedEnd) {
        Window window =
                windows.computeIfAbsent(column.id(), id -> new Window(ColumnWriter.dataFile(column), marksOf(column)));
        return decoder.read(window.verified(granule, expectedEnd), column.type(), granules.rows(granule));
    }

    private Marks marksOf(StoredColumn column) {
        // Not computeIfAbsent, which would hold a lock of the JDK's while the disk is read.
        Marks marks = sharedMarks.get(column.id());
        if (marks == null) {
            String name = ColumnWriter.marksFile(column);
            marks = new Marks(files.readVerified(name), files.describe(name), granules.count());
            sharedMarks.put(column.id(), marks);
        }
        return marks;
    }

    /** The granules of one column that were fetched last. */
    private final class Window {
        private final String file;
        private final Marks marks;
        private byte[] bytes = new byte[0];
        private int from;
        private int to;

        Window(String file, Marks marks) {
            this.file = file;
            this.marks = marks;
        }

        ByteReader verified(int granule, int expectedEnd) {
            if (granule < from || granule >= to) {
                fetch(granule, expectedEnd);
            }
            int offset = (int) (marks.start(granule) - marks.start(from));
            int length = (int) (marks.start(granule + 1) - marks.start(granule));
            if (Envelope.checksum(bytes, offset, length) != marks.checksum(granule)) {
                throw new PandoException(
                        ErrorCode.CHECKSUM_DOESNT_MATCH,
                        "%s is damaged: granule %d, of %d bytes at offset %d, does not match its checksum"
                                .formatted(files.describe(file), granule, length, marks.start(granule)));
            }
            return new ByteReader(bytes, offset, length);
        }

        private void fetch(int granule, int expectedEnd) {
            int end = granule + 1;
            while (end < expectedEnd && marks.start(end + 1) - marks.start(granule) <= READ_AHEAD_BYTES) {
                end++;
            }
            int length = (int) (marks.start(end) - marks.start(granule));
            if (bytes.length < length) {
                // With room to spare, so that a slightly longer stretch needs no new array.
                bytes = new byte[length + Math.min(length / 4, READ_AHEAD_BYTES)];
            }
            to = from;
            files.read(file, marks.start(granule), bytes, length);
            from = granule;
            to = end;
        }
    }
}
