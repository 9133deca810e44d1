package dev.pando.core.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void lackOfHeapOrStackIsToldFromABug() {
        assertThat(Failures.asError(new OutOfMemoryError()).code()).isEqualTo(ErrorCode.MEMORY_LIMIT_EXCEEDED);
        assertThat(Failures.asError(new StackOverflowError()).code()).isEqualTo(ErrorCode.TOO_DEEP_RECURSION);
        assertThat(Failures.asError(new IllegalStateException("broken")))
                .hasMessageContaining("broken")
                .hasMessageEndingWith("(LOGICAL_ERROR)");
    }
}
