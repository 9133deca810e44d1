package dev.pando.query.internal.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.syntax.ParsedStatement;
import dev.pando.query.internal.syntax.QueryNode.SetOperation;
import dev.pando.query.internal.syntax.SqlPrinter;
import dev.pando.query.internal.syntax.Statement.Select;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    private static final SqlParser PARSER = SqlParser.DEFAULT;

    @Test
    void syntaxErrorSaysWhereWhatAndWhatWasExpected() {
        assertThatThrownBy(() -> PARSER.statement("SELECT 1,\n  ('é' 2)\nFROM t"))
                .hasMessage("Code: 62. DB::Exception: Syntax error at position 19 (line 2, column 8), near \"2)\": "
                        + "expected one of ',', ')'. (SYNTAX_ERROR)");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            SELECT * FORM t => 62 => near "FORM t": expected one of ',', FROM
            SELECT 1 + => 62 => at the end of the text: expected an expression
            SELECT FROM t => 62 => near "FROM t": expected an expression
            SELECT 'a => 62 => position 8
            SELECT 1 /* a => 62 => never closed
            SELECT 1.5x => 62 => not a number
            SELECT t..5 => 62 => a dot cannot follow a dot
            SELECT `\\xFF` => 62 => valid UTF-8
            SELECT f(1 -> 2) => 62 => plain names
            SELECT 1; SELECT 2 => 62 => only one statement
            SELECT 1 FROM t JOIN u => 62 => USING, ON
            SELECT 1 FROM t SAMPLE 1 / 0 => 62 => cannot be 0
            SELECT 1 FROM t SAMPLE 1e-999999999 => 62 => at most 30 digits
            CREATE TABLE t (a) => 62 => a type or a DEFAULT
            CREATE TABLE t (a Int8 PRIMARY KEY) PRIMARY KEY a => 36 => only one PRIMARY KEY
            SELECT sum(a) OVER (ORDER BY b) => 48 => window functions
            WITH RECURSIVE r AS (SELECT 1) SELECT 1 => 48 => WITH RECURSIVE
            WITH c AS (SELECT 1) INSERT INTO t SELECT * FROM c => 48 => WITH before INSERT INTO
            SELECT 1 FROM t JOIN u USING (a AS b) => 48 => USING with AS
            SELECT s NOT ILIKE 'a!%' ESCAPE '!' => 48 => LIKE with ESCAPE
            WITH c(x) AS (SELECT 1) SELECT x FROM c => 48 => a list of column names
            SELECT x FROM (SELECT 1) AS s(x) => 48 => a list of column names
            SELECT 1 INTO OUTFILE 'f' AND STDOUT => 48 => AND STDOUT
            CREATE DICTIONARY d => 48 => CREATE DICTIONARY
            CREATE TABLE t (a Int8, PROJECTION p (SELECT a)) => 48 => PROJECTION
            CREATE TABLE t (d Date) TTL d TO DISK 'cold' => 48 => TO DISK
            ALTER TABLE t FREEZE => 48 => FREEZE
            SYSTEM DROP MARK CACHE => 48 => SYSTEM DROP MARK CACHE
            """)
    void refusalNamesItsCause(String sql, int code, String cause) {
        assertThatThrownBy(() -> PARSER.statement(sql))
                .hasMessageStartingWith("Code: " + code + ".")
                .hasMessageContaining(cause);
    }

    @Test
    void textPastTheLimitIsRefusedUnlessTheLimitIsRaised() {
        String longest = "SELECT '" + "x".repeat(SqlParser.DEFAULT_MAX_BYTES - 9) + "'";

        assertThat(PARSER.statement(longest).statement()).isInstanceOf(Select.class);
        assertThatThrownBy(() -> PARSER.statement(" " + longest)).hasMessageContaining("longer than 262144 bytes");
        assertThat(PARSER.withMaxBytes(1 << 20).statement(" " + longest)).isEqualTo(PARSER.statement(longest));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT             | (                 | 1        | )
            SELECT             | f(                | 1        | )
            SELECT             | [                 | 1        | ]
            SELECT             | CAST(             | 1        | AS Int8)
            SELECT             | NOT               | 1        | ~~
            SELECT             | -                 | a        | ~~
            SELECT             | x ->              | 1        | ~~
            SELECT             | a ? b :           | 1        | ~~
            SELECT             | a - (             | 1        | )
            SELECT             | CASE WHEN         | 1        | THEN 1 END
            SELECT             | * REPLACE (       | 1        | AS a)
            SELECT             | ~~                | 1        | + 1
            SELECT             | ~~                | a        | [1]
            SELECT             | ~~                | a        | ::Int8
            SELECT             | (SELECT           | 1        | )
            SELECT 1 FROM      | (SELECT 1 FROM    | t        | )
            SELECT 1 FROM      | ~~                | t        | , t
            DESCRIBE           | f(                | 1        | + 1 + 1)
            ~~                 | (                 | SELECT 1 | )
            ~~                 | WITH a AS (       | SELECT 1 | ) SELECT 1
            ~~                 | ~~                | SELECT 1 | UNION SELECT 1 EXCEPT SELECT 1
            ALTER TABLE t ADD COLUMN a | Array(    | Int8     | )
            """)
    void whateverDepthIsAcceptedLeavesAQuarterOfTheDefaultStack(String start, String open, String middle, String close)
            throws Exception {
        IntFunction<String> nested =
                depth -> start + " " + (open + " ").repeat(depth) + middle + (" " + close).repeat(depth);
        FutureTask<Integer> deepest = new FutureTask<>(() -> {
            assertThatThrownBy(() -> PARSER.statement(nested.apply(5_000))).hasMessageContaining("TOO_DEEP_RECURSION");
            int depth = 1;
            while (isAccepted(nested.apply(depth + 1))) {
                depth++;
            }
            ParsedStatement parsed = PARSER.statement(nested.apply(depth));
            assertThat(PARSER.statement(SqlPrinter.print(parsed)))
                    .isEqualTo(parsed)
                    .hasSameHashCodeAs(parsed);
            return depth;
        });
        new Thread(null, deepest, "small-stack", 768 * 1024).start();

        assertThat(deepest.get()).isBetween(20, 2 * SqlParser.MAX_DEPTH);
    }

    @Test
    void longRunsOfOneOperatorAreWideAndNotDeep() {
        assertThat(PARSER.expression("a" + " OR a = 1".repeat(5_000)).children())
                .hasSize(5_001);
        Select union = (Select) PARSER.statement("SELECT 1" + " UNION ALL SELECT 1".repeat(5_000))
                .statement();
        assertThat(((SetOperation) union.query()).inputs()).hasSize(5_001);
    }

    @Test
    void nestedBetweenCannotBlowUp() {
        assertThatThrownBy(() -> PARSER.expression("a" + " BETWEEN 1 AND 2".repeat(60)))
                .hasMessageContaining("TOO_BIG_AST");
    }

    private static boolean isAccepted(String sql) {
        try {
            PARSER.statement(sql);
            return true;
        } catch (PandoException refused) {
            assertThat(refused.code()).isEqualTo(ErrorCode.TOO_DEEP_RECURSION);
            return false;
        }
    }
}
