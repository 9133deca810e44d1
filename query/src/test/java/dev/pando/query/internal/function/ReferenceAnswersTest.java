package dev.pando.query.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.internal.expression.Expression;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks functions against what ClickHouse 26.7 answered. A line of a table is an expression, then its value as a
 * literal and its type, or else an error's number.
 */
class ReferenceAnswersTest {
    private static final Block THREE_ROWS = new Block(List.of(), 3);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "numbers",
                "conversions",
                "logic",
                "times",
                "strings",
                "collections",
                "hashes",
                "urls",
                "json",
                "aggregates"
            })
    void functionsAnswerAsClickHouseDoes(String table) throws IOException {
        List<String> differences = new ArrayList<>();
        try (InputStream in = getClass().getResourceAsStream(table + ".tsv")) {
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            assertThat(lines).isNotEmpty();
            for (String line : lines) {
                check(line.substring(0, line.indexOf('\t')), line.substring(line.indexOf('\t') + 1), differences);
            }
        }
        assertThat(String.join("\n", differences)).isEmpty();
    }

    /** Tries the call as it is, and then with each argument as a column. */
    private static void check(String sql, String expected, List<String> differences) {
        ExpressionNode.FunctionCall call = (ExpressionNode.FunctionCall) SqlParser.DEFAULT.expression(sql);
        String folded = answer(call);
        if (!folded.equals(expected)) {
            differences.add(sql + " gave " + folded + " and not " + expected);
            return;
        }
        boolean hasSyntaxForArguments = call.name().equals("in")
                || Expressions.FUNCTIONS.positionOfTypeName(
                                call.name(), call.arguments().size())
                        >= 0;
        for (int i = 0;
                i < (hasSyntaxForArguments ? 1 : call.arguments().size()) && !expected.startsWith("error");
                i++) {
            List<ExpressionNode> arguments = new ArrayList<>(call.arguments());
            if (arguments.get(i) instanceof ExpressionNode.LambdaNode) {
                continue;
            }
            arguments.set(
                    i, new ExpressionNode.FunctionCall("materialize", List.of(), List.of(arguments.get(i)), false));
            String varying = answer(new ExpressionNode.FunctionCall(call.name(), List.of(), arguments, false));
            boolean needsConstant = varying.equals("error " + ErrorCode.ILLEGAL_COLUMN.number())
                    || varying.equals("error " + ErrorCode.NO_COMMON_TYPE.number());
            if (!needsConstant && !varying.equals(expected)) {
                differences.add(
                        sql + " with argument " + (i + 1) + " as a column gave " + varying + " and not " + expected);
            }
        }
    }

    private static String answer(ExpressionNode node) {
        try {
            Expression expression = Expressions.of(node, List.of());
            return Expressions.print(Expressions.evaluate(expression, List.of(), THREE_ROWS), 2) + "\t"
                    + expression.type();
        } catch (PandoException e) {
            return "error " + e.code().number();
        }
    }
}
