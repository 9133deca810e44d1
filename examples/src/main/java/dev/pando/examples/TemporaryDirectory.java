package dev.pando.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives an example a data directory, and deletes it afterwards. */
final class TemporaryDirectory {
    private TemporaryDirectory() {}

    static void use(Consumer<Path> example) throws IOException {
        Path directory = Files.createTempDirectory("pando-example-");
        try {
            example.accept(directory);
        } finally {
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
