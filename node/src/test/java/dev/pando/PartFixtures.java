package dev.pando;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Tables of {@code p}, {@code k} and {@code v} whose parts stay as they were inserted, and damage to their files. */
abstract class PartFixtures extends OpenNode {
    static final String LAYOUT = "ENGINE = MergeTree PARTITION BY p ORDER BY k";

    void create(String table) {
        db.execute("CREATE TABLE %s (p UInt8, k UInt32, v String) %s".formatted(table, LAYOUT));
    }

    void run(String... statements) {
        Stream.of(statements).forEach(db::execute);
    }

    List<String> contents(String table) {
        return rows("SELECT p, k, v FROM " + table + " ORDER BY p, k, v");
    }

    Path partFile(String table, String part) {
        return Path.of(
                rows("SELECT path FROM system.parts WHERE table = ? AND name = ?", table, part)
                        .get(0),
                "part.pando");
    }

    Path detached(String table) {
        return Path.of(
                rows("SELECT data_paths[1] FROM system.tables WHERE name = ?", table)
                        .get(0),
                "detached");
    }

    /** Doing it twice repairs the file. */
    static void flipLastByte(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1] ^= (byte) 0xFF;
        Files.write(file, bytes);
    }

    static List<Path> filesUnder(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
