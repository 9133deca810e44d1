package dev.pando.query.internal.aggregate;

import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.Choices.Rule;
import dev.pando.query.internal.aggregate.sketch.DistinctSample;
import dev.pando.query.internal.function.hash.DistinctHashes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregate functions that are not made by combinators, and their other names. */
final class Declarations {
    private final SortedMap<String, Function<Signature, Aggregate>> binders = new TreeMap<>();
    private final SortedMap<String, String> aliases = new TreeMap<>();
    private final Map<String, String> lowerCaseNames = new HashMap<>();

    Declarations() {
        declare("count", Sums::count, "count");
        declare("sum", Sums::sum, "sum");
        declare("sumWithOverflow", Sums::sumWithOverflow);
        declare("sumKahan", Statistics::compensatedSum);
        declare("sumCount", Sums::sumAndCount);
        declare("avg", Sums::average, "avg");
        declare("min", call -> Choices.pick(call, Rule.LEAST), "min");
        declare("max", call -> Choices.pick(call, Rule.GREATEST), "max");
        declare("any", call -> Choices.pick(call, Rule.FIRST), "any_value", "first_value");
        declare("anyLast", call -> Choices.pick(call, Rule.LAST), "last_value");
        declare(
                "any_respect_nulls",
                call -> Choices.pick(call, Rule.FIRST),
                "anyRespectNulls",
                "first_value_respect_nulls",
                "any_value_respect_nulls");
        declare(
                "anyLast_respect_nulls",
                call -> Choices.pick(call, Rule.LAST),
                "anyLastRespectNulls",
                "last_value_respect_nulls");
        declare("argMin", call -> Choices.pickBy(call, Rule.LEAST), "min_by");
        declare("argMax", call -> Choices.pickBy(call, Rule.GREATEST), "max_by");
        declare("argAndMin", call -> Choices.pickRow(call, Rule.LEAST));
        declare("argAndMax", call -> Choices.pickRow(call, Rule.GREATEST));
        declare("groupBitAnd", call -> Sums.bitwise(call, (left, right) -> left & right, -1), "BIT_AND");
        declare("groupBitOr", call -> Sums.bitwise(call, (left, right) -> left | right, 0), "BIT_OR");
        declare("groupBitXor", call -> Sums.bitwise(call, (left, right) -> left ^ right, 0), "BIT_XOR");
        declare("uniq", call -> estimateDistinct(call.withoutParameters()));
        declare("uniqHLL12", call -> estimateDistinct(call.withoutParameters()));
        declare("uniqCombined", call -> estimateDistinct(call.parameterCount(0, 1)));
        declare("uniqCombined64", call -> estimateDistinct(call.parameterCount(0, 1)));
        Collected.declare(this);
        Quantiles.declare(this);
        Statistics.declare(this);
        Frequencies.declare(this);
        MappedArrays.declare(this);
        Sequences.declare(this);
        SetOperations.declare(this);
        alias("countDistinct", "uniqExact");
        alias("array_concat_agg", "groupArrayArray");
    }

    private static Aggregate estimateDistinct(Signature call) {
        call.arity(1, Integer.MAX_VALUE);
        return new Aggregate(
                Types.UINT64,
                false,
                () -> new SketchStates<>(
                        DistinctSample::new,
                        DistinctHashes::of,
                        (sample, results) -> Results.appendLong(sample.estimate(), results)));
    }

    /** The further names match in any case, and may include the main one. */
    void declare(String name, Function<Signature, Aggregate> binder, String... anyCase) {
        binders.put(name, binder);
        for (String other : anyCase) {
            lowerCaseNames.put(other.toLowerCase(Locale.ROOT), name);
            if (!other.equals(name)) {
                alias(other, name);
            }
        }
    }

    void alias(String alias, String name) {
        aliases.put(alias, name);
    }

    @Nullable
    Function<Signature, Aggregate> binder(String mainName) {
        return binders.get(mainName);
    }

    /** Returns what a name stands for, which is itself unless it is an alias or in another case. */
    String resolve(String name) {
        return aliases.getOrDefault(name, lowerCaseNames.getOrDefault(name.toLowerCase(Locale.ROOT), name));
    }

    boolean isCaseInsensitive(String name) {
        return lowerCaseNames.containsKey(name.toLowerCase(Locale.ROOT));
    }

    List<String> names() {
        return Stream.concat(binders.keySet().stream(), aliases.keySet().stream())
                .sorted()
                .toList();
    }
}
