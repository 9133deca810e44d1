package dev.pando.query.internal.analyzer;

import dev.pando.core.internal.storage.Relation;
import dev.pando.query.internal.operator.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The table functions that need nothing of a node. The {@link Catalog} has the others. */
final class TableFunctions {
    private TableFunctions() {}

    static Relation call(TableCall call, Catalog catalog) {
        return switch (call.name().toLowerCase(Locale.ROOT)) {
            case "numbers", "numbers_mt" -> numbers(call);
            default ->
                catalog.function(call).orElseThrow(() -> Unsupported.feature("The table function " + call.name()));
        };
    }

    private static Relation numbers(TableCall call) {
        List<Long> arguments = IntStream.range(0, call.arguments().size())
                .mapToObj(position -> Counts.of(call.constant(position), "An argument of numbers"))
                .toList();
        return switch (arguments.size()) {
            case 0 -> Numbers.of(0, Long.MAX_VALUE);
            case 1 -> Numbers.of(0, Counts.saturated(arguments.get(0)));
            case 2 -> Numbers.of(arguments.get(0), Counts.saturated(arguments.get(1)));
            default -> throw Unsupported.feature("numbers with more arguments than a start and a count");
        };
    }
}
