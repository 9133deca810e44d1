package dev.pando.systemtests.api;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;

/** The lines of one surface that the releases have promised. */
record Baseline(SortedSet<String> released) {
    /** Returns what would stop a program that was written against a release. */
    List<String> breaks(Set<String> current) {
        Stream<String> gone = released.stream()
                .filter(line -> !current.contains(line) && !line.contains(JavaSurface.DUTY))
                .map(line -> "No longer true: " + line);
        Stream<String> duties = additions(current).stream()
                .filter(line -> line.contains(JavaSurface.DUTY))
                .filter(line ->
                        released.stream().anyMatch(known -> known.startsWith(line.substring(0, line.indexOf(' ') + 1))))
                .map(line -> "A new duty: " + line);
        return Stream.concat(gone, duties).toList();
    }

    List<String> additions(Set<String> current) {
        return current.stream()
                .filter(line -> !released.contains(line))
                .sorted()
                .toList();
    }
}
