package dev.pando.query.internal.syntax;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** An expression as written. */
public sealed interface ExpressionNode
        permits LiteralNode,
                ExpressionNode.Identifier,
                ExpressionNode.FunctionCall,
                ExpressionNode.LambdaNode,
                ExpressionNode.Subquery,
                ExpressionNode.Asterisk,
                ExpressionNode.Aliased,
                ExpressionNode.NamedParameter,
                ExpressionNode.Placeholder {

    /** Returns the expressions directly inside this one. A subquery has none: {@link TreeRewriter} enters those. */
    default List<ExpressionNode> children() {
        return List.of();
    }

    /** Returns this node with {@code mapper} applied to each of its {@link #children}. */
    default ExpressionNode mapChildren(UnaryOperator<ExpressionNode> mapper) {
        return this;
    }

    /** Applies {@code rule} to this node and all below it, children first. */
    default ExpressionNode rewrite(UnaryOperator<ExpressionNode> rule) {
        return rule.apply(mapChildren(child -> child.rewrite(rule)));
    }

    /** A name such as {@code qty}, {@code t.qty} or {@code db.t.position.x}, with its quotes removed. */
    record Identifier(List<String> parts) implements ExpressionNode {
        public Identifier {
            parts = List.copyOf(parts);
            if (parts.isEmpty()) {
                throw new IllegalArgumentException("An identifier needs a name");
            }
        }

        public static Identifier of(String... parts) {
            return new Identifier(List.of(parts));
        }

        /** Returns the parts joined by dots, unquoted. */
        public String name() {
            return String.join(".", parts);
        }
    }

    /**
     * {@code name(parameters)(DISTINCT arguments)}. The name keeps the case that it was written in. Other syntax
     * becomes the call that ClickHouse makes of it:
     *
     * <pre>{@code
     * + - * / % DIV  -x       plus minus multiply divide modulo intDiv  negate
     * = != < <= > >= <=>      equals notEquals less lessOrEquals greater greaterOrEquals isNotDistinctFrom
     * AND OR ||               and or concat, each with two or more arguments
     * NOT, IS [NOT] NULL      not isNull isNotNull
     * IS [NOT] DISTINCT FROM  isDistinctFrom isNotDistinctFrom
     * [NOT] [I]LIKE, REGEXP   like notLike ilike notILike match
     * [GLOBAL] [NOT] IN       in notIn globalIn globalNotIn; x IN (1) is in(x, 1), x IN (1, 2) is in(x, tuple(1, 2))
     * x BETWEEN a AND b       and(greaterOrEquals(x, a), lessOrEquals(x, b)); with NOT, or(less(x, a), greater(x, b))
     * c ? a : b               if(c, a, b)
     * CASE WHEN               multiIf(condition, result, ..., else); a missing ELSE is NULL
     * CASE x WHEN             caseWithExpression(x, value, result, ..., else)
     * CAST(x AS T), x::T      CAST(x, 'T'); 1.10::T is CAST('1.10', 'T'), so that no digit is lost
     * INTERVAL 1 DAY          toIntervalDay(1)
     * dateAdd(DAY, 1, d)      plus(d, toIntervalDay(1)); dateDiff(DAY, a, b) is dateDiff('day', a, b)
     * a[i]  t.1  f(x).name    arrayElement(a, i)  tupleElement(t, 1)  tupleElement(f(x), 'name')
     * [a, b]  (a, b)  {k: v}  array(a, b)  tuple(a, b)  map(k, v)
     * EXTRACT(YEAR FROM d)    toYear(d)
     * TRIM(BOTH c FROM s)     trimBoth(s, c); also trimLeft and trimRight
     * EXISTS (SELECT ...)     exists(subquery)
     * count(*)                count()
     * f(x) FILTER (WHERE c)   fIf(x, c)
     * }</pre>
     */
    record FunctionCall(String name, List<ExpressionNode> parameters, List<ExpressionNode> arguments, boolean distinct)
            implements ExpressionNode {
        public FunctionCall {
            parameters = List.copyOf(parameters);
            arguments = List.copyOf(arguments);
        }

        public static FunctionCall of(String name, ExpressionNode... arguments) {
            return of(name, List.of(arguments));
        }

        public static FunctionCall of(String name, List<ExpressionNode> arguments) {
            return new FunctionCall(name, List.of(), arguments, false);
        }

        /** Tells whether this calls {@code function}, with neither parameters nor DISTINCT. */
        public boolean is(String function) {
            return name.equals(function) && parameters.isEmpty() && !distinct;
        }

        @Override
        public List<ExpressionNode> children() {
            return parameters.isEmpty()
                    ? arguments
                    : Stream.concat(parameters.stream(), arguments.stream()).toList();
        }

        @Override
        public FunctionCall mapChildren(UnaryOperator<ExpressionNode> mapper) {
            return new FunctionCall(name, Nodes.map(parameters, mapper), Nodes.map(arguments, mapper), distinct);
        }
    }

    /** {@code (x, y) -> body}. */
    record LambdaNode(List<String> parameters, ExpressionNode body) implements ExpressionNode {
        public LambdaNode {
            parameters = List.copyOf(parameters);
        }

        @Override
        public List<ExpressionNode> children() {
            return List.of(body);
        }

        @Override
        public LambdaNode mapChildren(UnaryOperator<ExpressionNode> mapper) {
            return new LambdaNode(parameters, mapper.apply(body));
        }
    }

    /** A query in parentheses: a scalar, or the argument of {@code in} or {@code exists}. */
    record Subquery(QueryNode query) implements ExpressionNode {}

    /** {@code qualifier.* EXCEPT (except) REPLACE (expression AS column)}. */
    record Asterisk(List<String> qualifier, List<String> except, List<Aliased> replace) implements ExpressionNode {
        /** A bare {@code *}. */
        public static final Asterisk ALL = new Asterisk(List.of(), List.of(), List.of());

        public Asterisk {
            qualifier = List.copyOf(qualifier);
            except = List.copyOf(except);
            replace = List.copyOf(replace);
        }

        @Override
        public List<ExpressionNode> children() {
            return replace.stream().map(Aliased::expression).toList();
        }

        @Override
        public Asterisk mapChildren(UnaryOperator<ExpressionNode> mapper) {
            return new Asterisk(qualifier, except, Nodes.map(replace, column -> column.mapChildren(mapper)));
        }
    }

    /** {@code expression AS alias}, which may stand at any depth of an expression. */
    record Aliased(ExpressionNode expression, String alias) implements ExpressionNode {
        @Override
        public List<ExpressionNode> children() {
            return List.of(expression);
        }

        @Override
        public Aliased mapChildren(UnaryOperator<ExpressionNode> mapper) {
            return new Aliased(mapper.apply(expression), alias);
        }
    }

    /** {@code {name:Type}}, when the parser was given no value for it. */
    record NamedParameter(String name, TypeNode type) implements ExpressionNode {}

    /** {@code ?}, numbered from 0 in the order of the text, when the parser was given no value for it. */
    record Placeholder(int index) implements ExpressionNode {}
}
