package dev.pando.systemtests.released;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column of the table {@code states}, which holds the state of the first half of the table {@code facts}.
 *
 * @param ofHalf what the function gave for those rows, with no state stored; likewise {@code ofAll}
 */
record StoredAggregate(String function, String parameters, String arguments, String ofHalf, String ofAll) {
    static final String FIRST_HALF = " FROM facts WHERE position < 20";
    static final String SECOND_HALF = " FROM facts WHERE position >= 20";
    static final String FUNCTIONS =
            "SELECT name FROM system.functions WHERE is_aggregate AND alias_to = '' ORDER BY name";

    static List<StoredAggregate> read(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.split("\t", -1))
                .map(fields -> new StoredAggregate(fields[0], fields[1], fields[2], fields[3], fields[4]))
                .toList();
    }

    static String selectStates(List<StoredAggregate> all) {
        return IntStream.range(0, all.size())
                .mapToObj(i -> all.get(i).call("State") + " AS c" + i)
                .collect(Collectors.joining(", ", "SELECT 1 AS k, ", ""));
    }

    String call(String combinator) {
        return function + combinator + parameters + arguments;
    }

    String line() {
        return String.join("\t", function, parameters, arguments, ofHalf, ofAll) + "\n";
    }
}
