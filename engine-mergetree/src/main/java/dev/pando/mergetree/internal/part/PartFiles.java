package dev.pando.mergetree.internal.part;

import static dev.pando.mergetree.internal.part.PartMetadata.PART_FILE;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Disk;
import dev.pando.layout.PartInput;
import dev.pando.mergetree.internal.layout.LazyChunks;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** Finds and verifies the files of a written part, whether they are embedded or stand alone. */
final class PartFiles implements PartInput {
    private static final int VERIFY_BUFFER_BYTES = 256 * 1024;

    private final Disk disk;
    private final Path directory;
    private final Path partFile;
    private final PartMetadata metadata;
    private final Map<String, Place> places = new LinkedHashMap<>();
    private final long partFileSize;
    private final LongAdder bytesRead;

    /** Where in which of the directory's files a file starts. */
    private record Place(FileEntry entry, long offset) {}

    private PartFiles(Disk disk, Path directory, PartMetadata metadata, long firstEmbeddedOffset, LongAdder bytesRead) {
        this.bytesRead = bytesRead;
        this.disk = disk;
        this.directory = directory;
        this.partFile = directory.resolve(PART_FILE);
        this.metadata = metadata;
        long offset = firstEmbeddedOffset;
        for (FileEntry entry : metadata.files()) {
            places.put(entry.name(), new Place(entry, entry.isEmbedded() ? offset : 0));
            offset += entry.isEmbedded() ? entry.size() : 0;
        }
        partFileSize = offset;
    }

    /** Reads the metadata, and fails unless it is that of the part with this checksum. */
    static PartFiles open(Disk disk, Path directory, Hash128 checksum, LongAdder bytesRead) {
        Path path = directory.resolve(PART_FILE);
        try (Disk.ReadableFile file = disk.open(path)) {
            byte[] bytes = readMetadata(path, file);
            // Read first: a later version may also have another kind of checksum, and must not pass for damage.
            PartMetadata metadata = PartMetadata.fromBytes(bytes, path);
            if (!Hash128.of(bytes).equals(checksum)) {
                throw damaged(path, "its metadata does not match the part's checksum " + checksum);
            }
            PartFiles files = new PartFiles(disk, directory, metadata, (long) Integer.BYTES + bytes.length, bytesRead);
            requireSize(path, file, files.partFileSize);
            return files;
        }
    }

    /** Returns the checksum that the part in a directory has, unless it is damaged. */
    static Hash128 checksumIn(Disk disk, Path directory) {
        Path path = directory.resolve(PART_FILE);
        try (Disk.ReadableFile file = disk.open(path)) {
            return Hash128.of(readMetadata(path, file));
        }
    }

    private static byte[] readMetadata(Path path, Disk.ReadableFile file) {
        byte[] prefix = new byte[Integer.BYTES];
        file.read(0, prefix, 0, prefix.length);
        int length = new ByteReader(prefix).readInt();
        if (length < 0 || length > file.size() - prefix.length) {
            throw damaged(path, "its %d bytes cannot hold metadata of %d".formatted(file.size(), length));
        }
        byte[] bytes = new byte[length];
        file.read(prefix.length, bytes, 0, length);
        return bytes;
    }

    PartMetadata metadata() {
        return metadata;
    }

    boolean has(String name) {
        return places.containsKey(name);
    }

    FileEntry entry(String name) {
        return place(name).entry;
    }

    Path path(String name) {
        return entry(name).isEmbedded() ? partFile : directory.resolve(name);
    }

    @Override
    public byte[] readVerified(String name) {
        byte[] bytes = new byte[Math.toIntExact(entry(name).size())];
        read(name, 0, bytes, bytes.length);
        requireHash(name, Hash128.of(bytes));
        return bytes;
    }

    @Override
    public void read(String name, long position, byte[] into, int length) {
        Place place = place(name);
        Objects.checkFromIndexSize(position, length, place.entry.size());
        Path path = path(name);
        try (Disk.ReadableFile file = disk.open(path)) {
            requireSize(path, file, place.entry.isEmbedded() ? partFileSize : place.entry.size());
            file.read(place.offset + position, into, 0, length);
        }
        bytesRead.add(length);
    }

    @Override
    public long size(String name) {
        return entry(name).size();
    }

    @Override
    public Chunks openChunks(String stem, int count) {
        return new LazyChunks(this, stem, count);
    }

    @Override
    public String describe(String name) {
        return entry(name).isEmbedded()
                ? name + " in " + path(name)
                : path(name).toString();
    }

    /** Reads every byte, and fails unless the directory holds the part's files and no others. */
    void verify() {
        for (String name : disk.list(directory)) {
            if (!name.equals(PART_FILE)
                    && (!places.containsKey(name) || entry(name).isEmbedded())) {
                throw new PandoException(ErrorCode.CORRUPTED_DATA, directory.resolve(name) + " is no file of the part");
            }
        }
        byte[] buffer = new byte[0];
        for (FileEntry entry : metadata.files()) {
            Hash128.Digest digest = new Hash128.Digest();
            for (long position = 0; position < entry.size(); position += VERIFY_BUFFER_BYTES) {
                int length = (int) Math.min(VERIFY_BUFFER_BYTES, entry.size() - position);
                buffer = buffer.length < length ? new byte[length] : buffer;
                read(entry.name(), position, buffer, length);
                digest.add(buffer, 0, length);
            }
            requireHash(entry.name(), digest.finish());
        }
    }

    private Place place(String name) {
        Place place = places.get(name);
        if (place == null) {
            throw new IllegalArgumentException("The part in " + directory + " has no file " + name);
        }
        return place;
    }

    private void requireHash(String name, Hash128 found) {
        if (!found.equals(entry(name).hash())) {
            throw damaged(describe(name), "its bytes do not match their hash");
        }
    }

    private static void requireSize(Path path, Disk.ReadableFile file, long expected) {
        long size = file.size();
        if (size != expected) {
            throw damaged(path, "it has %d bytes, where %d were written".formatted(size, expected));
        }
    }

    private static PandoException damaged(Object file, String problem) {
        return new PandoException(ErrorCode.CHECKSUM_DOESNT_MATCH, file + " is damaged: " + problem);
    }
}
