package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Unsupported;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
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
            case "values" -> ListedRows.of(call);
            case "zeros", "zeros_mt" -> zeros(call);
            case "generate_series", "generateseries" -> series(call);
            default ->
                catalog.function(call).orElseThrow(() -> Unsupported.feature("The table function " + call.name()));
        };
    }

    private static Relation numbers(TableCall call) {
        call.requireArguments(0, 3, "[start,] count[, step]");
        List<Long> arguments = counts(call);
        return switch (arguments.size()) {
            case 0 -> Numbers.of(0, Long.MAX_VALUE);
            case 1 -> Numbers.of(0, Counts.saturated(arguments.get(0)));
            default -> stepped("number", arguments, Counts.saturated(arguments.get(1)));
        };
    }

    private static Relation zeros(TableCall call) {
        call.requireArguments(1, 1, "count");
        return Numbers.zeros(Counts.saturated(counts(call).get(0)));
    }

    private static Relation series(TableCall call) {
        call.requireArguments(2, 3, "first, last[, step]");
        List<Long> arguments = counts(call);
        boolean isEmpty = Long.compareUnsigned(arguments.get(1), arguments.get(0)) < 0;
        return stepped(
                "generate_series",
                arguments,
                isEmpty ? 0 : Counts.sum(Counts.saturated(arguments.get(1) - arguments.get(0)), 1));
    }

    private static Relation stepped(String column, List<Long> arguments, long span) {
        long step = arguments.size() > 2 ? Counts.saturated(arguments.get(2)) : 1;
        if (step == 0) {
            throw new PandoException(ErrorCode.BAD_ARGUMENTS, "The step must be positive");
        }
        return new Numbers(
                new Field(column, Types.UINT64), arguments.get(0), span == 0 ? 0 : (span - 1) / step + 1, step);
    }

    private static List<Long> counts(TableCall call) {
        return IntStream.range(0, call.arguments().size())
                .mapToObj(position -> Counts.of(call.constant(position), "An argument of " + call.name()))
                .toList();
    }
}
