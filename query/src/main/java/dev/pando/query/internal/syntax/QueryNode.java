package dev.pando.query.internal.syntax;

import java.util.List;

/** Something that yields rows: one SELECT, or several combined. */
public sealed interface QueryNode permits SelectNode, QueryNode.SetOperation {

    /**
     * Two or more queries combined from left to right. ORDER BY and LIMIT belong to single inputs, never to the whole.
     * The WITH clause of the first input is visible in the others.
     */
    record SetOperation(SetOperator operator, List<QueryNode> inputs) implements QueryNode {
        public SetOperation {
            inputs = List.copyOf(inputs);
            if (inputs.size() < 2) {
                throw new IllegalArgumentException(operator + " needs two inputs");
            }
        }
    }

    /** EXCEPT and INTERSECT are ALL unless they say otherwise. A bare UNION leaves it to {@code union_default_mode}. */
    enum SetOperator {
        UNION,
        UNION_ALL,
        UNION_DISTINCT,
        EXCEPT_ALL,
        EXCEPT_DISTINCT,
        INTERSECT_ALL,
        INTERSECT_DISTINCT
    }
}
