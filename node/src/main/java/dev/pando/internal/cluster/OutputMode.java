package dev.pando.internal.cluster;

/** The values of {@code distributed_ddl_output_mode}. */
enum OutputMode {
    THROW,
    NONE,
    NULL_STATUS_ON_TIMEOUT,
    NEVER_THROW,
    THROW_ONLY_ACTIVE,
    NONE_ONLY_ACTIVE,
    NULL_STATUS_ON_TIMEOUT_ONLY_ACTIVE;

    boolean hasRows() {
        return this != NONE && this != NONE_ONLY_ACTIVE;
    }

    boolean throwsOnError() {
        return this != NEVER_THROW;
    }

    boolean throwsOnTimeout() {
        return this == THROW || this == THROW_ONLY_ACTIVE || !hasRows();
    }

    boolean waitsForAbsentHosts() {
        return this != THROW_ONLY_ACTIVE && this != NONE_ONLY_ACTIVE && this != NULL_STATUS_ON_TIMEOUT_ONLY_ACTIVE;
    }

    /** Returns whether a host can have a row without a status. */
    boolean hasNulls() {
        return this != THROW;
    }
}
