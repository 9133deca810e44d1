package dev.pando.systemtests.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The statements of one conformance file. {@code conformance/README.md} gives the format. */
record CaseFile(Path path, List<Statement> statements) {
    /** A statement with its data, the node that gets it, and the lines that say what it answers. */
    record Statement(int line, String node, boolean isEventual, StringBuilder text, List<String> expected) {}

    static List<Path> under(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("..", "conformance", folder))) {
            List<Path> found = files.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .toList();
            assertThat(found).isNotEmpty();
            return found;
        }
    }

    static CaseFile read(Path path) throws IOException {
        List<Statement> statements = new ArrayList<>();
        String node = "s1r1";
        boolean isEventual = false;
        boolean isOpen = false;
        String[] lines = Files.readString(path).split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            String line = lines[i];
            if (!isOpen && !line.isBlank() && !line.startsWith("--")) {
                statements.add(new Statement(i + 1, node, isEventual, new StringBuilder(), new ArrayList<>()));
                isEventual = false;
                isOpen = true;
            }
            Statement last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
            if (isOpen) {
                isOpen = !line.stripTrailing().endsWith(";");
                last.text()
                        .append(isOpen ? line : line.substring(0, line.lastIndexOf(';')))
                        .append('\n');
            } else if (line.startsWith("-->") || line.startsWith("--!")) {
                last.expected().add(line);
            } else if (line.startsWith("--<")) {
                last.text().append(line.substring(Math.min(4, line.length()))).append('\n');
            } else if (line.startsWith("--@ ")) {
                node = line.substring(4).strip();
            } else {
                isEventual |= line.strip().equals("--~ eventually");
            }
        }
        return new CaseFile(path, statements);
    }
}
