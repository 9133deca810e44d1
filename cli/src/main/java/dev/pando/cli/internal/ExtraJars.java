package dev.pando.cli.internal;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;

/** Layouts and codecs are found on the class path, so a command that is given jars runs again in a JVM that has them there. */
final class ExtraJars {
    private ExtraJars() {}

    /** Returns the exit status of that JVM, or nothing if this one has the jars. */
    static OptionalInt rerunWith(List<Path> jars, CommandSpec command) throws IOException, InterruptedException {
        List<String> classPath =
                new ArrayList<>(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        List<String> missing = new ArrayList<>();
        for (Path jar : jars) {
            missing.add(jar.toRealPath().toString());
        }
        missing.removeAll(classPath);
        if (missing.isEmpty()) {
            return OptionalInt.empty();
        }
        classPath.addAll(missing);
        List<String> line = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        line.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), Main.class.getName()));
        line.addAll(command.root().commandLine().getParseResult().originalArgs());
        return OptionalInt.of(new ProcessBuilder(line).inheritIO().start().waitFor());
    }
}
