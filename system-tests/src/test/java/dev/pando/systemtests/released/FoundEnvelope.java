package dev.pando.systemtests.released;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.Envelope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** An envelope among other bytes. It is found by its tag and its checksum alone, so no reader of Pando's is trusted. */
record FoundEnvelope(String tag, int start, int end) {
    private static final int TAG_BYTES = 4;

    static List<FoundEnvelope> in(byte[] bytes, String tag) {
        String text = new String(bytes, ISO_8859_1);
        ByteBuffer numbers = littleEndian(bytes);
        List<FoundEnvelope> found = new ArrayList<>();
        for (int start = text.indexOf(tag); start >= 0; start = text.indexOf(tag, start + 1)) {
            CRC32C checksum = new CRC32C();
            for (int at = start; at + Integer.BYTES < bytes.length; at++) {
                checksum.update(bytes[at]);
                if (at >= start + TAG_BYTES && (int) checksum.getValue() == numbers.getInt(at + 1)) {
                    found.add(new FoundEnvelope(tag, start, at + 1 + Integer.BYTES));
                    break;
                }
            }
        }
        return found;
    }

    /** Returns the tags that the sources declare, but for those of messages and temporary files. */
    static Set<String> storedTags() throws IOException {
        Pattern declaration = Pattern.compile("new Envelope\\(\\s*\"(....)\"");
        Set<String> tags = new TreeSet<>();
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(
                Release.PROJECT, module -> Files.isDirectory(module.resolve("src/main/java")))) {
            for (Path module : modules) {
                try (Stream<Path> files = Files.walk(module.resolve("src/main/java"))) {
                    for (Path file : files.filter(Files::isRegularFile).toList()) {
                        declaration
                                .matcher(Files.readString(file))
                                .results()
                                .forEach(match -> tags.add(match.group(1)));
                    }
                }
            }
        }
        tags.removeAll(Set.of("PCMP", "PDLV", "PREP", "PROL", "PSHD", "PTSK", "SHRQ", "SPIL"));
        return tags;
    }

    int versionAt() {
        return start + TAG_BYTES;
    }

    ByteReader contents(byte[] bytes) {
        return new ByteReader(bytes, versionAt() + 1, end - Integer.BYTES - versionAt() - 1);
    }

    void fixChecksum(byte[] bytes) {
        littleEndian(bytes).putInt(end - Integer.BYTES, Envelope.checksum(bytes, start, end - Integer.BYTES - start));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
