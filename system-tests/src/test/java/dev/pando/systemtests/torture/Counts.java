package dev.pando.systemtests.torture;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** How often each thing happened in a run. Any thread may use it. */
final class Counts {
    private final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    void add(String event) {
        counts.merge(event, 1L, Long::sum);
    }

    long get(String event) {
        return counts.getOrDefault(event, 0L);
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(count -> "%8d %s%n".formatted(count.getValue(), count.getKey()))
                .collect(Collectors.joining());
    }
}
