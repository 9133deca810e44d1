package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.SqlPrinter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The aliases of one SELECT or one lambda. Each is visible throughout, before its definition too. */
final class Aliases {
    private final Map<String, ExpressionNode> definitions = new HashMap<>();

    static Aliases in(ExpressionNode expression) {
        Aliases aliases = new Aliases();
        aliases.collect(expression);
        return aliases;
    }

    /** Adds the aliases at any depth of an expression, but for those inside its lambdas and subqueries. */
    void collect(@Nullable ExpressionNode expression) {
        if (expression instanceof Aliased aliased) {
            ExpressionNode earlier = definitions.putIfAbsent(aliased.alias(), aliased.expression());
            if (earlier != null && !earlier.equals(aliased.expression())) {
                throw new PandoException(
                        ErrorCode.MULTIPLE_EXPRESSIONS_FOR_ALIAS,
                        "The alias %s stands for both %s and %s"
                                .formatted(
                                        SqlPrinter.quoteName(aliased.alias()),
                                        SqlPrinter.print(earlier),
                                        SqlPrinter.print(aliased.expression())));
            }
        }
        if (expression != null && !(expression instanceof ExpressionNode.LambdaNode)) {
            expression.children().forEach(this::collect);
        }
    }

    Optional<ExpressionNode> find(String name) {
        return Optional.ofNullable(definitions.get(name));
    }
}
