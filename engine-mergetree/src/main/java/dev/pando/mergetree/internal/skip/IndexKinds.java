package dev.pando.mergetree.internal.skip;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.definition.Algorithm;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.type.DataType;
import dev.pando.core.type.DecimalType;
import dev.pando.core.type.Representation;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** Reads the {@code TYPE} of a skip index, and refuses bad ones with the errors that ClickHouse gives. */
final class IndexKinds {
    private static final double USUAL_FALSE_POSITIVE_RATE = 0.025;
    private static final int MOST_FILTER_BYTES = 16 << 20;
    private static final int MOST_HASHES = 64;
    private static final int MOST_GRAM_BYTES = 1024;

    private IndexKinds() {}

    /** Takes the plain types of the index's elements. */
    static IndexKind of(Algorithm type, List<DataType> elements) {
        return switch (type.name().toLowerCase(Locale.ROOT)) {
            case "minmax" -> {
                requireArguments(type, 0, ErrorCode.INCORRECT_QUERY);
                yield new MinMaxKind();
            }
            case "set" -> {
                requireArguments(type, 1, ErrorCode.INCORRECT_QUERY);
                yield new SetKind(number(type, 0, 0, Long.MAX_VALUE, ErrorCode.INCORRECT_QUERY));
            }
            case "bloom_filter" -> {
                requireValues(type, elements, IndexKinds::isHashable, ErrorCode.ILLEGAL_COLUMN);
                yield BloomKind.ofValues(falsePositiveRate(type));
            }
            case "tokenbf_v1" -> text(type, elements, false);
            case "ngrambf_v1" -> text(type, elements, true);
            case "text", "sparse_grams", "vector_similarity", "hypothesis" ->
                throw new PandoException(
                        ErrorCode.NOT_IMPLEMENTED, "The index type " + type.name() + " is not implemented");
            default ->
                throw new PandoException(
                        ErrorCode.INCORRECT_QUERY,
                        "Unknown index type %s. There are minmax, set, bloom_filter, tokenbf_v1 and ngrambf_v1"
                                .formatted(Quoting.string(type.name())));
        };
    }

    private static boolean isHashable(DataType type) {
        return switch (type.representation()) {
            case LONG, DOUBLE, WIDE, BYTES -> !(type instanceof DecimalType);
            case NULLABLE, ARRAY, TUPLE -> false;
        };
    }

    private static double falsePositiveRate(Algorithm type) {
        if (type.arguments().isEmpty()) {
            return USUAL_FALSE_POSITIVE_RATE;
        }
        requireArguments(type, 1, ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH);
        String text = type.arguments().get(0);
        double rate = text.matches("[0-9]*\\.?[0-9]+([eE]-?[0-9]+)?") ? Double.parseDouble(text) : 0;
        if (rate <= 0 || rate >= 1) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, type + " needs a rate of false positives between 0 and 1");
        }
        return rate;
    }

    private static IndexKind text(Algorithm type, List<DataType> elements, boolean hasGrams) {
        ErrorCode code = ErrorCode.BAD_ARGUMENTS;
        int first = hasGrams ? 1 : 0;
        requireValues(type, elements, values -> values.representation() == Representation.BYTES, code);
        requireArguments(type, first + 3, code);
        long seed = number(type, first + 2, 0, Long.MAX_VALUE, code);
        return BloomKind.ofText(
                hasGrams
                        ? new Terms.Grams((int) number(type, 0, 1, MOST_GRAM_BYTES, code), seed)
                        : new Terms.Tokens(seed),
                (int) number(type, first, 1, MOST_FILTER_BYTES, code),
                (int) number(type, first + 1, 1, MOST_HASHES, code));
    }

    private static void requireValues(
            Algorithm type, List<DataType> elements, Predicate<DataType> suits, ErrorCode otherwise) {
        for (DataType element : elements) {
            if (!suits.test(BloomKind.valueType(element))) {
                throw new PandoException(otherwise, "%s cannot index values of %s".formatted(type.name(), element));
            }
        }
    }

    private static void requireArguments(Algorithm type, int count, ErrorCode otherwise) {
        if (type.arguments().size() != count) {
            throw new PandoException(otherwise, "%s takes %d arguments, unlike %s".formatted(type.name(), count, type));
        }
    }

    private static long number(Algorithm type, int position, long least, long greatest, ErrorCode otherwise) {
        String text = type.arguments().get(position);
        long value = text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
        if (value < least || value > greatest) {
            throw new PandoException(
                    otherwise,
                    "Argument %d of %s must be a whole number from %d%s"
                            .formatted(position + 1, type, least, greatest == Long.MAX_VALUE ? "" : " to " + greatest));
        }
        return value;
    }
}
