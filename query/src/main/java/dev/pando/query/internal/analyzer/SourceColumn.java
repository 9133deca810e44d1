package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Input;
import java.util.List;
import java.util.Optional;

/**
 * A column that a FROM clause offers.
 *
 * @param starred whether an asterisk includes it
 * @param problem why a query may not use it, if it may not
 */
record SourceColumn(String name, Input input, boolean starred, Optional<String> problem) {
    SourceColumn(String name, Input input, boolean starred) {
        this(name, input, starred, Optional.empty());
    }

    Expression read() {
        if (problem.isPresent()) {
            throw new PandoException(ErrorCode.UNKNOWN_IDENTIFIER, problem.get());
        }
        return input;
    }

    SourceColumn withInput(Input newInput) {
        return new SourceColumn(name, newInput, starred, problem);
    }

    static Optional<SourceColumn> find(List<SourceColumn> columns, String name) {
        return columns.stream().filter(column -> column.name.equals(name)).findFirst();
    }
}
