package dev.pando.query.internal.function.text;

import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.type.DataType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Arguments;
import dev.pando.query.internal.function.kernel.Binding;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Lists;
import dev.pando.query.internal.function.kernel.Registry;
import dev.pando.query.internal.function.kernel.Strings;
import dev.pando.query.internal.function.kernel.Vectors;
import java.util.List;

/** Looks for several substrings or patterns at once. */
public final class MultiSearchFunctions {
    private MultiSearchFunctions() {}

    public static void declare(Registry registry) {
        registry.define("multiSearchAllPositions", 2, 2, arguments -> positions(arguments, false));
        registry.define("multiSearchAllPositionsUTF8", 2, 2, arguments -> positions(arguments, true));
        registry.formula(
                "multiSearchAllPositionsCaseInsensitive(s, needles)",
                "multiSearchAllPositions(lower(s), arrayMap(x -> lower(x), needles))");
        registry.formula(
                "multiSearchAllPositionsCaseInsensitiveUTF8(s, needles)",
                "multiSearchAllPositionsUTF8(lowerUTF8(s), arrayMap(x -> lowerUTF8(x), needles))");
        registry.define("multiSearchAny", 2, 2, MultiSearchFunctions::any);
        registry.formula("multiSearchAnyUTF8(s, needles)", "multiSearchAny(s, needles)");
        registry.formula(
                "multiSearchAnyCaseInsensitive(s, needles)",
                "multiSearchAny(lower(s), arrayMap(x -> lower(x), needles))");
        registry.formula(
                "multiSearchAnyCaseInsensitiveUTF8(s, needles)",
                "multiSearchAny(lowerUTF8(s), arrayMap(x -> lowerUTF8(x), needles))");
        for (String variant : List.of("", "UTF8", "CaseInsensitive", "CaseInsensitiveUTF8")) {
            String positions = "multiSearchAllPositions" + variant + "(s, needles)";

            ofPositions(
                    registry,
                    "multiSearchFirstIndex" + variant,
                    "toUInt64(arrayFirstIndex(x -> x > 0, " + positions + "))");
            ofPositions(
                    registry,
                    "multiSearchFirstPosition" + variant,
                    "arrayMin(arrayFilter(x -> x > 0, " + positions + "))");
        }
        registry.formula("multiMatchAny(s, patterns)", "arrayExists(x -> match(s, x), patterns)");
        registry.formula("multiMatchAnyIndex(s, patterns)", "toUInt64(arrayFirstIndex(x -> match(s, x), patterns))");
        registry.formula(
                "multiMatchAllIndices(s, patterns)",
                "arrayFilter((i, x) -> match(s, x), arrayMap(i -> toUInt64(i), arrayEnumerate(patterns)), patterns)");
    }

    /** An array cannot be NULL, so the result is made NULL for a NULL text afterwards. */
    private static void ofPositions(Registry registry, String name, String body) {
        registry.formula(name + "(s, needles)", body).keepingNulls();
    }

    private static void requireTextAndNeedles(Arguments arguments) {
        arguments.requireString(0);
        if (!Kinds.isString(arguments.requireArray(1)) && arguments.requireArray(1) != NothingType.NOTHING) {
            throw arguments.illegal(1, "an array of strings");
        }
    }

    /** Returns where the needle at a position among those of all rows first lies in a row's text, or -1. */
    private static int find(Strings texts, int row, Lists lists, int position) {
        BytesColumn needles = (BytesColumn) lists.elements();
        return ByteSearch.find(
                texts.bytes(),
                texts.start(row),
                texts.end(row),
                needles.bytes(),
                needles.offsets()[position],
                needles.length(position));
    }

    private static Binding any(Arguments arguments) {
        requireTextAndNeedles(arguments);
        return Binding.total(Types.UINT8, operands -> {
            Lists lists = operands.lists(1);
            if (operands.isConstant(1)) {
                BytesColumn column = (BytesColumn) operands.flat(0);
                long[] found = new long[operands.rows()];
                for (int i = lists.start(0); i < lists.end(0); i++) {
                    BlockSearch.markRows(column, ((BytesColumn) lists.elements()).toBytes(i), found);
                }
                return new LongColumn(Types.UINT8, found);
            }
            Strings texts = operands.strings(0);
            return operands.mapRows(Types.UINT8, row -> {
                for (int i = lists.start(row); i < lists.end(row); i++) {
                    if (find(texts, row, lists, i) >= 0) {
                        return 1;
                    }
                }
                return 0;
            });
        });
    }

    private static Binding positions(Arguments arguments, boolean utf8) {
        requireTextAndNeedles(arguments);
        DataType type = Types.array(Types.UINT64);
        return Binding.total(type, operands -> {
            Strings texts = operands.strings(0);
            Lists lists = operands.lists(1);
            return Vectors.arrays(type, operands.rows(), (row, positions) -> {
                int start = texts.start(row);
                for (int i = lists.start(row); i < lists.end(row); i++) {
                    int hit = find(texts, row, lists, i);
                    ((LongColumn.Builder) positions)
                            .append(
                                    hit < 0
                                            ? 0
                                            : 1L
                                                    + (utf8
                                                            ? ByteSearch.countCodePoints(texts.bytes(), start, hit)
                                                            : hit - start));
                }
            });
        });
    }
}
