package dev.pando.query.internal.function;

import dev.pando.query.internal.function.cast.ConversionFunctions;
import dev.pando.query.internal.function.collection.TupleFunctions;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.logic.ComparisonFunctions;
import dev.pando.query.internal.function.logic.ConditionalFunctions;
import dev.pando.query.internal.function.logic.LogicFunctions;
import dev.pando.query.internal.function.logic.UtilityFunctions;
import dev.pando.query.internal.function.number.ArithmeticFunctions;
import dev.pando.query.internal.function.number.DivisionFunctions;

/** The list of the classes that declare functions. */
final class Families {
    private Families() {}

    static Registry registry() {
        Registry registry = new Registry();
        ConversionFunctions.declare(registry);
        ComparisonFunctions.declare(registry);
        LogicFunctions.declare(registry);
        ConditionalFunctions.declare(registry);
        UtilityFunctions.declare(registry);
        ArithmeticFunctions.declare(registry);
        DivisionFunctions.declare(registry);
        TupleFunctions.declare(registry);
        return registry;
    }
}
