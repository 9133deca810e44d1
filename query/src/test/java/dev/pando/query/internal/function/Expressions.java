package dev.pando.query.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pando.core.column.Block;
import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.jdk.JdkScheduler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.analyzer.SqlExpressionCompiler;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Compiles, evaluates and prints expressions for the tests of functions. */
final class Expressions {
    /** The scheduler is asked only for random numbers, so it starts no thread and needs no closing. */
    private static final SqlExpressionCompiler COMPILER = new SqlExpressionCompiler(
            ZoneId.of("UTC"), Instant.ofEpochSecond(1_700_000_000), new JdkScheduler("functions"));

    static final Functions FUNCTIONS = COMPILER.functions();

    private Expressions() {}

    static Expression of(String sql, List<Field> fields) {
        return of(SqlParser.DEFAULT.expression(sql), fields);
    }

    static Expression of(ExpressionNode node, List<Field> fields) {
        return COMPILER.compile(node, fields);
    }

    static Column evaluate(Expression expression, List<Field> fields, Block block) {
        Column result =
                FUNCTIONS.evaluator(List.of(expression), fields).evaluate(block).column(0);
        assertThat(result.type()).isEqualTo(expression.type().plain());
        return result.flat();
    }

    static String print(Column column, int row) {
        ByteWriter out = new ByteWriter();
        ValuePrinter.literal(column.type(), ValuePrinter.Style.of(FUNCTIONS.zone()))
                .print(column, row, out);
        return new String(out.toByteArray(), UTF_8);
    }
}
