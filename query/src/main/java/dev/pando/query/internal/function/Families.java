package dev.pando.query.internal.function;

import dev.pando.query.internal.function.cast.ConversionFunctions;
import dev.pando.query.internal.function.collection.ArrayFunctions;
import dev.pando.query.internal.function.collection.HigherOrderFunctions;
import dev.pando.query.internal.function.collection.LookupFunctions;
import dev.pando.query.internal.function.collection.MapFunctions;
import dev.pando.query.internal.function.collection.TupleFunctions;
import dev.pando.query.internal.function.hash.HashFunctions;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.logic.ComparisonFunctions;
import dev.pando.query.internal.function.logic.ConditionalFunctions;
import dev.pando.query.internal.function.logic.LogicFunctions;
import dev.pando.query.internal.function.logic.UtilityFunctions;
import dev.pando.query.internal.function.number.ArithmeticFunctions;
import dev.pando.query.internal.function.number.BitFunctions;
import dev.pando.query.internal.function.number.DivisionFunctions;
import dev.pando.query.internal.function.number.MathFunctions;
import dev.pando.query.internal.function.number.RoundingFunctions;
import dev.pando.query.internal.function.text.EncodingFunctions;
import dev.pando.query.internal.function.text.RegexFunctions;
import dev.pando.query.internal.function.text.SearchFunctions;
import dev.pando.query.internal.function.text.StringFunctions;
import dev.pando.query.internal.function.text.SubstringFunctions;
import dev.pando.query.internal.function.time.DatePartFunctions;
import dev.pando.query.internal.function.time.EpochFunctions;
import dev.pando.query.internal.function.time.TimeArithmeticFunctions;
import dev.pando.query.internal.function.time.TimeFormatFunctions;
import dev.pando.query.internal.function.time.TruncationFunctions;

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
        BitFunctions.declare(registry);
        RoundingFunctions.declare(registry);
        MathFunctions.declare(registry);
        HashFunctions.declare(registry);
        DatePartFunctions.declare(registry);
        TruncationFunctions.declare(registry);
        TimeArithmeticFunctions.declare(registry);
        EpochFunctions.declare(registry);
        TimeFormatFunctions.declare(registry);
        StringFunctions.declare(registry);
        SubstringFunctions.declare(registry);
        SearchFunctions.declare(registry);
        RegexFunctions.declare(registry);
        EncodingFunctions.declare(registry);
        TupleFunctions.declare(registry);
        ArrayFunctions.declare(registry);
        LookupFunctions.declare(registry);
        MapFunctions.declare(registry);
        HigherOrderFunctions.declare(registry);
        return registry;
    }
}
