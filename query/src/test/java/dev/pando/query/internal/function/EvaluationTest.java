package dev.pando.query.internal.function;

import static dev.pando.query.internal.function.Expressions.FUNCTIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pando.core.column.Block;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.column.ConstantColumn;
import dev.pando.core.column.DictionaryColumn;
import dev.pando.core.column.DoubleColumn;
import dev.pando.core.column.LongColumn;
import dev.pando.core.column.NullableColumn;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.core.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The evaluator's and the filter's short cuts give what plain evaluation of one row at a time gives. */
class EvaluationTest {
    private static final List<Field> FIELDS = List.of(
            new Field("i", Types.INT64),
            new Field("u", Types.UINT64),
            new Field("n", Types.nullable(Types.INT8)),
            new Field("f", Types.FLOAT64),
            new Field("s", Types.STRING),
            new Field("t", Types.nullable(Types.STRING)));
    private static final long[] EDGES = {0, 1, 2, -1, -2, Long.MAX_VALUE, Long.MIN_VALUE, (1L << 53) + 1};
    private static final double[] FLOATS = {0, -0.0, 1, 1.5, -1, 0x1p53, 0x1p63, 0x1p64, -0x1p63, Double.NaN};
    private static final int ROWS = 200;

    private final SplittableRandom random = new SplittableRandom(7);
    private final Block block = randomBlock();

    /** The last dictionary entry is not a number, and only NULL rows use it. */
    private Block randomBlock() {
        BytesColumn entries = (BytesColumn) Column.of(Types.STRING, "0", "1", "12", "21", "junk");
        boolean[] nulls = new boolean[ROWS];
        int[] nullableCodes = random.ints(ROWS, 0, 5).toArray();
        IntStream.range(0, ROWS).forEach(row -> nulls[row] = nullableCodes[row] == 4);
        return Block.of(
                new LongColumn(Types.INT64, edges()),
                new LongColumn(Types.UINT64, edges()),
                new NullableColumn(
                        new LongColumn(Types.INT8, random.longs(ROWS, -2, 3).toArray()), nulls),
                new DoubleColumn(
                        Types.FLOAT64,
                        random.ints(ROWS, 0, FLOATS.length)
                                .mapToDouble(i -> FLOATS[i])
                                .toArray()),
                new DictionaryColumn(entries, random.ints(ROWS, 0, 4).toArray(), ROWS),
                new NullableColumn(new DictionaryColumn(entries, nullableCodes, ROWS), nulls));
    }

    private long[] edges() {
        return random.ints(ROWS, 0, EDGES.length).mapToLong(i -> EDGES[i]).toArray();
    }

    @Test
    void filtersAndBlocksAgreeWithSingleRows() {
        for (int round = 0; round < 150; round++) {
            String sql = condition(2);
            Expression condition = Expressions.of(sql, FIELDS);
            Column whole = Expressions.evaluate(condition, FIELDS, block);
            ExpressionCompiler.Evaluator evaluator = FUNCTIONS.evaluator(List.of(condition), FIELDS);
            List<Integer> expected = new ArrayList<>();
            for (int row = 0; row < ROWS; row++) {
                List<Column> constants = block.slice(row, row + 1).columns().stream()
                        .<Column>map(value -> new ConstantColumn(value, 1))
                        .toList();
                Object single =
                        evaluator.evaluate(new Block(constants, 1)).column(0).get(0);
                assertThat(whole.get(row)).as(sql).isEqualTo(single);
                if (Objects.equals(single, 1)) {
                    expected.add(row);
                }
            }
            int[] selected = new int[ROWS];
            int count = FUNCTIONS.filter(condition, FIELDS).select(block, selected);
            assertThat(Arrays.stream(selected, 0, count).boxed().toList())
                    .as(sql)
                    .isEqualTo(expected);
        }
    }

    private String condition(int depth) {
        String operator = pick("=", "!=", "<", "<=", ">", ">=");
        String number = pick(
                "0", "1", "-1", "1.5", "9223372036854775807", "-9223372036854775808", "18446744073709551615", "nan");
        return switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0, 1 -> pick("i", "u", "n", "f") + operator + number;
            case 2 -> pick("i", "u", "n", "f") + " IN (" + number + ", 2, NULL)";
            case 3 ->
                pick(
                        "s LIKE '%2%'",
                        "t IN ('1', '21')",
                        "toUInt8(s) " + operator + " 12",
                        "CAST(t AS Nullable(Int32)) > 1",
                        "(n != 0 AND intDiv(4, n) > 1)",
                        "if(n = 0, 1, 5 % n) = 1",
                        "arrayExists(x -> x = n, [1, 2])",
                        "(i, n) " + operator + " (1, 0)");
            case 4 -> "NOT (" + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + pick(" AND ", " AND ", " OR ") + condition(depth - 1) + ")";
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Test
    void numbersOfDifferentTypesCompareByExactValue() {
        for (String left : List.of("i", "u", "f")) {
            for (String right : List.of("i", "u", "f")) {
                Column less = Expressions.evaluate(Expressions.of(left + " < " + right, FIELDS), FIELDS, block);
                for (int row = 0; row < ROWS; row++) {
                    BigDecimal first = exact(left, row);
                    BigDecimal second = exact(right, row);
                    assertThat(less.get(row))
                            .isEqualTo(first != null && second != null && first.compareTo(second) < 0 ? 1 : 0);
                }
            }
        }
    }

    private BigDecimal exact(String column, int row) {
        Object value = block.column(Field.indexOf(FIELDS, column)).get(row);
        if (value instanceof Double floating) {
            return floating.isNaN() ? null : new BigDecimal(floating);
        }
        return new BigDecimal(value.toString());
    }

    @Test
    void constantThatCannotBeFoldedFailsOnlyWhenReached() {
        Expression unreached = Expressions.of("if(n > 100, intDiv(1, 0), 7)", FIELDS);
        assertThat(Expressions.evaluate(unreached, FIELDS, block).get(0)).isEqualTo(7);
        Expression reached = Expressions.of("if(n > 0, intDiv(1, 0), 7)", FIELDS);
        assertThatThrownBy(() -> Expressions.evaluate(reached, FIELDS, block)).hasMessageContaining("ILLEGAL_DIVISION");
    }

    @Test
    void comparisonLeavesTheColumnBareAndConvertsTheConstant() {
        assertThat(Expressions.of("u < '5'", FIELDS).children())
                .containsExactly(Expression.Input.of(FIELDS.get(1)), Expression.Constant.of(Types.UINT64, 5));
    }

    @Test
    void functionOfADictionaryKeepsItsCodes() {
        Block result = FUNCTIONS
                .evaluator(List.of(Expressions.of("concat(s, '!')", FIELDS)), FIELDS)
                .evaluate(block);
        assertThat(((DictionaryColumn) result.column(0)).codes())
                .isSameAs(((DictionaryColumn) block.column(4)).codes());
    }

    @Test
    void randDiffersBetweenRowsButIsComputedOnce() {
        Expression rand = Expressions.of("rand64()", FIELDS);
        Block result = FUNCTIONS.evaluator(List.of(rand, rand), FIELDS).evaluate(block);
        assertThat(FUNCTIONS.isDeterministic(Expressions.of("i + rand()", FIELDS)))
                .isFalse();
        assertThat(((LongColumn) result.column(0)).values()).doesNotHaveDuplicates();
        assertThat(result.column(1)).isSameAs(result.column(0));
    }
}
