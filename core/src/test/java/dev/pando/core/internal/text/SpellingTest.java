package dev.pando.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
    private static final List<String> KNOWN = List.of("max_threads", "max_block_size", "sum", "count");

    @Test
    void findsNamesThatAreAFewEditsAway() {
        assertThat(Spelling.nearest("max_thread", KNOWN)).contains("max_threads");
        assertThat(Spelling.nearest("MAX_BLOKC_SIZE", KNOWN)).contains("max_block_size");
        assertThat(Spelling.nearest("smu", KNOWN)).contains("sum");
    }

    @Test
    void suggestsNothingForAnUnrelatedName() {
        assertThat(Spelling.suggestion("median", KNOWN)).isEmpty();
        assertThat(Spelling.suggestion("cont", KNOWN)).isEqualTo(". Did you mean count?");
    }
}
