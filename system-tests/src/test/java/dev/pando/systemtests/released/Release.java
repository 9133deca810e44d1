package dev.pando.systemtests.released;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folder of what one release stored. */
record Release(Path folder) {
    static final Path PROJECT = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(path -> Files.isDirectory(path.resolve("system-tests")))
            .findFirst()
            .orElseThrow();
    static final Path FOLDERS = PROJECT.resolve("system-tests/src/test/resources/released");

    /** Returns every release, oldest first. */
    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(FOLDERS)) {
            return folders.filter(Files::isDirectory)
                    .map(Release::new)
                    .sorted(Comparator.comparing(release -> ModuleDescriptor.Version.parse(release.toString())))
                    .toList();
        }
    }

    Path data() {
        return folder.resolve("data.zip");
    }

    Path answers() {
        return folder.resolve("answers.txt");
    }

    Path aggregates() {
        return folder.resolve("aggregates.tsv");
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
