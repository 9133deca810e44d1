package dev.pando.query.internal.syntax;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a FROM clause reads. Joins lean left: the right side of one is never a join itself. */
public sealed interface TableReference {

    /** {@code source AS alias FINAL SAMPLE sample}. */
    record SingleTable(
            Source source,
            @Nullable String alias,
            boolean isFinal,
            @Nullable Sample sample) implements TableReference {
        public static SingleTable of(Source source) {
            return new SingleTable(source, null, false, null);
        }

        public SingleTable withSource(Source replacement) {
            return new SingleTable(replacement, alias, isFinal, sample);
        }
    }

    /** A join. It has {@code on} or {@code using}, or neither if it is a CROSS JOIN or a comma. */
    record Join(
            TableReference left,
            SingleTable right,
            JoinKind kind,
            Strictness strictness,
            boolean global,
            @Nullable ExpressionNode on,
            List<String> using)
            implements TableReference {
        public Join {
            using = List.copyOf(using);
        }
    }

    /** {@code input [LEFT] ARRAY JOIN arrays}. */
    record ArrayJoin(TableReference input, boolean left, List<ExpressionNode> arrays) implements TableReference {
        public ArrayJoin {
            arrays = List.copyOf(arrays);
        }
    }

    /** Where the rows of one table in a FROM clause come from. */
    sealed interface Source {}

    /** A table, a view or a name from a WITH clause. */
    record NamedTable(QualifiedName name) implements Source {}

    /** A call such as {@code numbers(10)}. */
    record TableFunction(String name, List<ExpressionNode> arguments) implements Source {
        public TableFunction {
            arguments = List.copyOf(arguments);
        }
    }

    /** A query in parentheses. */
    record DerivedTable(QueryNode query) implements Source {}

    /** {@code SAMPLE size OFFSET offset}. A size above 1 is a number of rows. */
    record Sample(Ratio size, @Nullable Ratio offset) {}

    /** {@code 1 / 10}, or {@code 0.1} with a denominator of 1. Neither is negative, and the denominator is not 0. */
    record Ratio(BigDecimal numerator, BigDecimal denominator) {}

    /** Which unmatched rows a join keeps. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        CROSS;

        public boolean keepsLeft() {
            return this == LEFT || this == FULL;
        }

        public boolean keepsRight() {
            return this == RIGHT || this == FULL;
        }
    }

    /** How many matches a row may have; UNSPECIFIED leaves it to {@code join_default_strictness}. */
    enum Strictness {
        UNSPECIFIED,
        ALL,
        ANY,
        SEMI,
        ANTI,
        ASOF
    }
}
