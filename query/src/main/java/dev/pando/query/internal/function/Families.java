package dev.pando.query.internal.function;

import dev.pando.query.internal.function.cast.ConversionFunctions;
import dev.pando.query.internal.function.cast.Reinterpretations;
import dev.pando.query.internal.function.collection.ArrayFunctions;
import dev.pando.query.internal.function.collection.HigherOrderFunctions;
import dev.pando.query.internal.function.collection.LookupFunctions;
import dev.pando.query.internal.function.collection.MapFunctions;
import dev.pando.query.internal.function.collection.ReducingFunctions;
import dev.pando.query.internal.function.collection.ReshapingFunctions;
import dev.pando.query.internal.function.collection.SetFunctions;
import dev.pando.query.internal.function.collection.TupleFunctions;
import dev.pando.query.internal.function.collection.VectorFunctions;
import dev.pando.query.internal.function.hash.HashFunctions;
import dev.pando.query.internal.function.json.JsonFunctions;
import dev.pando.query.internal.function.json.SimpleJsonFunctions;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.logic.ComparisonFunctions;
import dev.pando.query.internal.function.logic.ConditionalFunctions;
import dev.pando.query.internal.function.logic.ExtremeFunctions;
import dev.pando.query.internal.function.logic.LogicFunctions;
import dev.pando.query.internal.function.logic.NullFunctions;
import dev.pando.query.internal.function.logic.RandomFunctions;
import dev.pando.query.internal.function.logic.UtilityFunctions;
import dev.pando.query.internal.function.number.ArithmeticFunctions;
import dev.pando.query.internal.function.number.BitFunctions;
import dev.pando.query.internal.function.number.DivisionFunctions;
import dev.pando.query.internal.function.number.MathFunctions;
import dev.pando.query.internal.function.number.RoundingFunctions;
import dev.pando.query.internal.function.text.AddressFunctions;
import dev.pando.query.internal.function.text.EncodingFunctions;
import dev.pando.query.internal.function.text.FormatFunctions;
import dev.pando.query.internal.function.text.MultiSearchFunctions;
import dev.pando.query.internal.function.text.RegexFunctions;
import dev.pando.query.internal.function.text.SearchFunctions;
import dev.pando.query.internal.function.text.SimilarityFunctions;
import dev.pando.query.internal.function.text.SplitFunctions;
import dev.pando.query.internal.function.text.StringFunctions;
import dev.pando.query.internal.function.text.SubstringFunctions;
import dev.pando.query.internal.function.text.UnicodeFunctions;
import dev.pando.query.internal.function.text.UrlFunctions;
import dev.pando.query.internal.function.time.CalendarFunctions;
import dev.pando.query.internal.function.time.DatePartFunctions;
import dev.pando.query.internal.function.time.EpochFunctions;
import dev.pando.query.internal.function.time.TimeArithmeticFunctions;
import dev.pando.query.internal.function.time.TimeFormatFunctions;
import dev.pando.query.internal.function.time.TruncationFunctions;

/** The list of the classes that declare functions. */
final class Families {
    private Families() {}

    static Registry registry() {
        return new Registry(() -> Rare.REGISTRY)
                .family("Conversions", ConversionFunctions::declare)
                .family("Comparisons and logic", ComparisonFunctions::declare)
                .family("Comparisons and logic", LogicFunctions::declare)
                .family("Conditions and NULL", ConditionalFunctions::declare)
                .family("Conditions and NULL", NullFunctions::declare)
                .family("Conditions and NULL", ExtremeFunctions::declare)
                .family("Other", UtilityFunctions::declare)
                .family("Arithmetic", ArithmeticFunctions::declare)
                .family("Arithmetic", DivisionFunctions::declare)
                .family("Rounding", RoundingFunctions::declare)
                .family("Dates and times", DatePartFunctions::declare)
                .family("Dates and times", TruncationFunctions::declare)
                .family("Dates and times", TimeArithmeticFunctions::declare)
                .family("Dates and times", EpochFunctions::declare)
                .family("Strings", StringFunctions::declare)
                .family("Strings", SubstringFunctions::declare)
                .family("Search", SearchFunctions::declare)
                .family("Tuples", TupleFunctions::declare)
                .family("Arrays", ArrayFunctions::declare)
                .family("Arrays", LookupFunctions::declare);
    }

    /** Linking the lambdas of these takes a tenth of a second, which a process need not spend until it calls one. */
    private static final class Rare {
        static final Registry REGISTRY = new Registry(null)
                .family("Conversions", Reinterpretations::declare)
                .family("Bits", BitFunctions::declare)
                .family("Mathematics", MathFunctions::declare)
                .family("Random values", RandomFunctions::declare)
                .family("Hashes", HashFunctions::declare)
                .family("Dates and times", TimeFormatFunctions::declare)
                .family("Dates and times", CalendarFunctions::declare)
                .family("Strings", UnicodeFunctions::declare)
                .family("Strings", SplitFunctions::declare)
                .family("Search", MultiSearchFunctions::declare)
                .family("Search", SimilarityFunctions::declare)
                .family("Regular expressions", RegexFunctions::declare)
                .family("Encodings", EncodingFunctions::declare)
                .family("Formatting", FormatFunctions::declare)
                .family("URLs", UrlFunctions::declare)
                .family("Addresses and UUIDs", AddressFunctions::declare)
                .family("JSON", JsonFunctions::declare)
                .family("JSON", SimpleJsonFunctions::declare)
                .family("Arrays", HigherOrderFunctions::declare)
                .family("Arrays", ReshapingFunctions::declare)
                .family("Arrays", SetFunctions::declare)
                .family("Aggregate states and bitmaps", ReducingFunctions::declare)
                .family("Vectors", VectorFunctions::declare)
                .family("Maps", MapFunctions::declare);
    }
}
