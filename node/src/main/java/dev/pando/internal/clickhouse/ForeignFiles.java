package dev.pando.internal.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.internal.compression.Frames;
import dev.pando.layout.ForeignFolder;
import dev.pando.query.internal.format.binary.BinaryInput;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files of a part that ClickHouse wrote, and the small ones that say what is in the others. */
final class ForeignFiles {
    private static final String SUBSTREAMS = "columns_substreams.txt";
    private static final int MOST_TEXT_BYTES = 16 << 20;
    private static final int BUFFER_BYTES = 32 << 10;

    private final ForeignFolder folder;
    private final Set<String> names;

    /** Every stream, as often as columns have it. Older parts do not list them, and have none that needs listing. */
    private final List<String> listed;

    ForeignFiles(ForeignFolder folder) {
        this.folder = folder;
        this.names = new HashSet<>(folder.names());
        this.listed = names.contains(SUBSTREAMS)
                ? text(SUBSTREAMS)
                        .lines()
                        .filter(line -> line.startsWith("\t"))
                        .map(String::strip)
                        .toList()
                : List.of();
    }

    boolean isCompact() {
        return Stream.of("data.mrk3", "data.cmrk3", "data.mrk4", "data.cmrk4").anyMatch(names::contains);
    }

    String text(String name) {
        try {
            return new String(raw(name).readNBytes(MOST_TEXT_BYTES), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long rowCount() {
        String count = text("count.txt").strip();
        if (!count.matches("[0-9]{1,18}")) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "count.txt holds no number");
        }
        long rows = Long.parseLong(count);
        // Any other count is checked as the streams are read.
        if (rows == 0 && hasValues()) {
            throw new PandoException(ErrorCode.CORRUPTED_DATA, "Its files hold rows, but count.txt says 0");
        }
        return rows;
    }

    boolean hasStream(String stream) {
        return listed.contains(stream) || names.contains(fileOf(stream));
    }

    /** Fails if the part has a stream that no decoder would read, and so is in a serialization that Pando does not know. */
    void requireOnly(List<String> known) {
        for (String stream : listed) {
            if (!known.contains(stream) && !known.contains(stream.replaceFirst("_prefix$", ""))) {
                throw new PandoException(
                        ErrorCode.NOT_IMPLEMENTED, "Pando cannot read the serialization that has the stream " + stream);
            }
        }
        if (isCompact()
                && listed.isEmpty()
                && names.contains("serialization.json")
                && text("serialization.json").matches("(?s).*(Sparse|\"string\":1).*")) {
            throw new PandoException(
                    ErrorCode.NOT_IMPLEMENTED,
                    "Pando cannot read a compact part that has sparse columns and no " + SUBSTREAMS);
        }
    }

    BinaryInput open(String stream) {
        return new BinaryInput(Frames.decompress(raw(fileOf(stream)), fileOf(stream)));
    }

    /** Reads a compact part's marks. Each has two numbers for every column, or every stream, and then its rows. */
    int[] granuleRows(int columnCount) throws IOException {
        String name = Stream.of("data.cmrk4", "data.mrk4", "data.cmrk3", "data.mrk3")
                .filter(names::contains)
                .findFirst()
                .orElseThrow();
        BinaryInput marks = new BinaryInput(name.contains(".c") ? Frames.decompress(raw(name), name) : raw(name));
        IntStream.Builder rows = IntStream.builder();
        while (!marks.isAtEnd()) {
            marks.take(2L * Long.BYTES * (name.endsWith("4") ? listed.size() : columnCount));
            rows.add(marks.atMost(marks.readLong(), 1 << 27, ErrorCode.CORRUPTED_DATA, "rows"));
        }
        return rows.build().filter(count -> count > 0).toArray();
    }

    /** A dictionary starts with its version even when it is empty. */
    private boolean hasValues() {
        return names.stream()
                .anyMatch(name -> name.endsWith(".bin")
                        && !name.endsWith(".dict.bin")
                        && !text(name).isEmpty());
    }

    private String fileOf(String stream) {
        return names.contains(StreamName.hashed(stream) + ".bin")
                ? StreamName.hashed(stream) + ".bin"
                : stream + ".bin";
    }

    private InputStream raw(String name) {
        if (!names.contains(name)) {
            throw new PandoException(ErrorCode.NO_FILE_IN_DATA_PART, "It has no file " + name);
        }
        return new BufferedInputStream(folder.open(name), BUFFER_BYTES);
    }
}
