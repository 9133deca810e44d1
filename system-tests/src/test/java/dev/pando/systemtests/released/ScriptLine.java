package dev.pando.systemtests.released;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A line such as {@code a> SELECT 1}, and the lines of its answer below it. */
record ScriptLine(String node, String statement, List<String> answer) {
    static List<ScriptLine> read(Path file) throws IOException {
        List<ScriptLine> script = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (line.matches("[abc]> .*")) {
                script.add(new ScriptLine(line.substring(0, 1), line.substring(3), new ArrayList<>()));
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                script.get(script.size() - 1).answer.add(line);
            }
        }
        return script;
    }
}
