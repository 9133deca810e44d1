package dev.pando.query.internal.parser;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The statements of the conformance cases. */
final class ConformanceStatements {
    private ConformanceStatements() {}

    record Case(String sql, boolean expectsSyntaxError) {}

    static List<Case> all() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("..", "conformance"))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".sql"))
                    .sorted()
                    .toList()) {
                read(Files.readAllLines(file), cases);
            }
        }
        return cases;
    }

    private static void read(List<String> lines, List<Case> cases) {
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (sql.isEmpty() && (line.isBlank() || line.startsWith("--"))) {
                continue;
            }
            sql.append(line).append('\n');
            if (line.stripTrailing().endsWith(";")) {
                cases.add(new Case(
                        sql.toString(), i + 1 < lines.size() && lines.get(i + 1).startsWith("--! 62 ")));
                sql.setLength(0);
            }
        }
    }
}
