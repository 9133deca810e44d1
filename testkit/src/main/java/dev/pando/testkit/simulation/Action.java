package dev.pando.testkit.simulation;

import java.util.function.Consumer;

/** Something that a workload has declared. It is drawn in proportion to its weight, among those of its kind. */
record Action(String name, Kind kind, int weight, Consumer<Step> body) {
    enum Kind {
        OPERATION,
        FAULT,
        INVARIANT,
        REPAIR,
        AT_REST
    }

    Action {
        if (weight < 1) {
            throw new IllegalArgumentException(
                    "The weight of '%s' must be positive, but is %d".formatted(name, weight));
        }
    }
}
