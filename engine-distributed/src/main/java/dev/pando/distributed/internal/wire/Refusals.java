package dev.pando.distributed.internal.wire;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import java.util.Set;

/** What a sender can conclude from the error of a delivery. */
public final class Refusals {
    private static final Set<ErrorCode> DATA_ERRORS = Set.of(
            ErrorCode.TYPE_MISMATCH,
            ErrorCode.CANNOT_CONVERT_TYPE,
            ErrorCode.ILLEGAL_TYPE_OF_ARGUMENT,
            ErrorCode.CANNOT_INSERT_NULL_IN_ORDINARY_COLUMN,
            ErrorCode.UNKNOWN_ELEMENT_OF_ENUM,
            ErrorCode.TOO_LARGE_STRING_SIZE,
            ErrorCode.DECIMAL_OVERFLOW,
            ErrorCode.ILLEGAL_DIVISION,
            ErrorCode.INCORRECT_DATA,
            ErrorCode.VIOLATED_CONSTRAINT,
            ErrorCode.FUNCTION_THROW_IF_VALUE_IS_NON_ZERO,
            ErrorCode.SIZES_OF_ARRAYS_DONT_MATCH,
            ErrorCode.BAD_ARGUMENTS,
            ErrorCode.ARGUMENT_OUT_OF_BOUND,
            ErrorCode.PARAMETER_OUT_OF_BOUND,
            ErrorCode.TOO_LARGE_ARRAY_SIZE,
            ErrorCode.ZERO_ARRAY_OR_TUPLE_INDEX,
            ErrorCode.INDEX_OF_POSITIONAL_ARGUMENT_IS_OUT_OF_RANGE,
            ErrorCode.CANNOT_COMPILE_REGEXP,
            ErrorCode.CANNOT_PRINT_FLOAT_OR_DOUBLE_NUMBER,
            ErrorCode.NOT_IMPLEMENTED);
    private static final Set<ErrorCode> CERTAIN = Set.of(
            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
            ErrorCode.AUTHENTICATION_FAILED,
            ErrorCode.UNKNOWN_DATABASE,
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.TABLE_IS_DROPPED,
            ErrorCode.TABLE_IS_READ_ONLY,
            ErrorCode.TOO_MANY_PARTS,
            ErrorCode.NOT_ENOUGH_SPACE);
    private static final Set<ErrorCode> ABSENCES = Set.of(
            ErrorCode.ALL_CONNECTION_TRIES_FAILED,
            ErrorCode.NETWORK_ERROR,
            ErrorCode.SOCKET_TIMEOUT,
            ErrorCode.UNKNOWN_DATABASE,
            ErrorCode.UNKNOWN_TABLE,
            ErrorCode.TABLE_IS_DROPPED);

    private Refusals() {}

    /** Returns whether the error is in the rows themselves, so that no later attempt can get past it. */
    public static boolean canNeverFit(PandoException error) {
        return DATA_ERRORS.contains(error.code()) || error.code().name().startsWith("CANNOT_PARSE_");
    }

    /** Returns whether the replica certainly did not take the delivery. */
    public static boolean isCertain(PandoException error) {
        return CERTAIN.contains(error.code());
    }

    /** Returns whether the replica or its table is away, as opposed to there and unable. */
    public static boolean isAbsence(PandoException error) {
        return ABSENCES.contains(error.code());
    }
}
