package dev.pando.query.internal.function.cast;

import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.DataType;

/** Tells which aggregate functions have the same states, so that one's can be stored or merged as another's. */
public final class StateTypes {
    private StateTypes() {}

    /** Returns the name without what makes no difference to a state: a last -If, and the plural of quantile. */
    public static String family(String name) {
        return name.replaceFirst("^(quantiles|median)", "quantile").replaceFirst("If$", "");
    }

    static boolean areInterchangeable(AggregateFunctionType left, AggregateFunctionType right) {
        return essence(left).equals(essence(right));
    }

    private static AggregateFunctionType essence(AggregateFunctionType type) {
        String name = type.function().replaceFirst("(?s)\\(.*", "");
        String family = family(name);
        String parameters = family.startsWith("quantile") && !family.contains("Resample")
                ? ""
                : type.function().substring(name.length());
        int count = family.equals("count") ? 0 : Math.max(0, type.arguments().size() - (name.endsWith("If") ? 1 : 0));
        return new AggregateFunctionType(
                family + parameters,
                type.arguments().stream().limit(count).map(DataType::plain).toList());
    }
}
