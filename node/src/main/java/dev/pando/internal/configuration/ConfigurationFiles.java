package dev.pando.internal.configuration;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.jdk.JdkDisk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Finds and parses a configuration file and its overrides. */
final class ConfigurationFiles {
    private static final int MAX_FILE_BYTES = 2 * 1024 * 1024;

    private ConfigurationFiles() {}

    /** Returns the file's root, merged with the files of the {@code config.d} beside it in the order of their names. */
    static Element load(Path file) {
        Element merged = parse(file);
        Path directory = file.resolveSibling("config.d");
        for (String name : new JdkDisk().list(directory)) {
            if (!name.startsWith(".") && (name.endsWith(".xml") || name.endsWith(".conf") || isYaml(name))) {
                merged = merged.mergedWith(parse(directory.resolve(name)));
            }
        }
        return merged;
    }

    static boolean isRoot(String name) {
        return name.equals("clickhouse") || name.equals("yandex");
    }

    private static boolean isYaml(String name) {
        return name.endsWith(".yaml") || name.endsWith(".yml");
    }

    private static Element parse(Path file) {
        byte[] content = read(file);
        try {
            return isYaml(file.toString()) ? YamlElements.parse(file, content) : XmlElements.parse(file, content);
        } catch (IOException malformed) {
            throw new PandoException(
                    ErrorCode.CANNOT_PARSE_TEXT,
                    "Cannot parse %s: %s".formatted(file, malformed.getMessage()),
                    malformed);
        }
    }

    private static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) {
                throw new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "The configuration file %s is over the limit of 2 MiB".formatted(file));
            }
            return content;
        } catch (IOException failure) {
            throw new PandoException(
                    failure instanceof NoSuchFileException ? ErrorCode.FILE_DOESNT_EXIST : ErrorCode.CANNOT_OPEN_FILE,
                    "Cannot read the configuration file %s: %s".formatted(file, failure),
                    failure);
        }
    }
}
