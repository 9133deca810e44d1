package dev.pando.cli.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.query.internal.parser.SqlParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypedTextTest {
    @Test
    void enterRunsTextThatIsEnded() {
        assertThat(List.of(
                        "",
                        "exit",
                        "SELECT 1;",
                        "SELECT 1; -- it's done",
                        "SELECT 'a\\';'\\G",
                        "SELEC 1;",
                        "SELECT 1; SELECT $$'$$ ; ",
                        "INSERT INTO t VALUES ('a');",
                        "INSERT INTO t FORMAT CSV\n1,it's\n",
                        "INSERT INTO t FORMAT CSV\n1,it's\n\nSELECT 1;"))
                .allMatch(TypedTextTest::isComplete);
    }

    @Test
    void enterStartsAnotherLineOfTextThatIsNot() {
        assertThat(List.of(
                        "SELECT 1",
                        "SELECT 1\n",
                        "SELECT 'a;",
                        "SELECT 1 -- ;",
                        "SELECT 1; /* ;",
                        "SELECT 1; SELECT",
                        "INSERT INTO t VALUES ('a'),\n",
                        "INSERT INTO t FORMAT CSV",
                        "INSERT INTO t FORMAT CSV\n1,a;"))
                .noneMatch(TypedTextTest::isComplete);
    }

    private static boolean isComplete(String text) {
        return new TypedText(text).isComplete(SqlParser.DEFAULT);
    }
}
