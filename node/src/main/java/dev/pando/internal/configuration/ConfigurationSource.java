package dev.pando.internal.configuration;

import java.nio.file.Path;

/**
 * The file that a configuration was loaded from.
 *
 * @param loaded what the file said then, before any change from Java
 */
public record ConfigurationSource(Path file, NodeSettings loaded) {
    public static ConfigurationSource load(Path file) {
        return new ConfigurationSource(file.toAbsolutePath(), ConfigurationReader.read(file.toAbsolutePath()));
    }
}
