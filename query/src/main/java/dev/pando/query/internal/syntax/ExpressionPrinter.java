package dev.pando.query.internal.syntax;

import dev.pando.query.internal.syntax.ExpressionNode.Aliased;
import dev.pando.query.internal.syntax.ExpressionNode.Asterisk;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Identifier;
import dev.pando.query.internal.syntax.ExpressionNode.LambdaNode;
import dev.pando.query.internal.syntax.ExpressionNode.NamedParameter;
import dev.pando.query.internal.syntax.ExpressionNode.Placeholder;
import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import dev.pando.query.internal.syntax.LiteralNode.BooleanLiteral;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import dev.pando.query.internal.syntax.LiteralNode.StringLiteral;
import dev.pando.query.internal.syntax.TypeArgument.EnumEntry;
import dev.pando.query.internal.syntax.TypeArgument.NamedElement;
import dev.pando.query.internal.syntax.TypeArgument.Value;
import java.util.List;

/** Canonical SQL of expressions and types. */
final class ExpressionPrinter {
    private ExpressionPrinter() {}

    /** Prints for a place that takes {@code AS alias}. */
    static String aliased(ExpressionNode expression) {
        return print(expression, Precedence.ALIAS);
    }

    /** Prints for a place where an alias needs parentheses. */
    static String unaliased(ExpressionNode expression) {
        return print(expression, Precedence.LAMBDA);
    }

    private static String print(ExpressionNode expression, Precedence context) {
        String text = expression instanceof FunctionCall call ? call(call) : other(expression);
        return precedence(expression).isAtLeast(context) ? text : "(" + text + ")";
    }

    private static Precedence precedence(ExpressionNode expression) {
        if (expression instanceof FunctionCall call) {
            InfixOperator operator = InfixOperator.canonicalFor(call);
            return operator == null ? unaryPrecedence(call) : operator.precedence();
        }
        if (expression instanceof Aliased) {
            return Precedence.ALIAS;
        }
        // An operator after an asterisk could be taken for one of its transformers.
        return expression instanceof LambdaNode || expression instanceof Asterisk
                ? Precedence.LAMBDA
                : Precedence.OPERAND;
    }

    private static Precedence unaryPrecedence(FunctionCall call) {
        if (call.arguments().size() != 1 || !call.is(call.name())) {
            return Precedence.OPERAND;
        }
        return switch (call.name()) {
            case "not" -> Precedence.NOT;
            case "negate" -> Precedence.NEGATION;
            case "isNull", "isNotNull" -> Precedence.NULL_TEST;
            default -> Precedence.OPERAND;
        };
    }

    private static String call(FunctionCall call) {
        InfixOperator operator = InfixOperator.canonicalFor(call);
        if (operator != null) {
            return infix(operator, call.arguments());
        }
        List<ExpressionNode> arguments = call.arguments();
        return switch (unaryPrecedence(call)) {
            case NOT -> "NOT " + print(arguments.get(0), Precedence.NOT);
            case NULL_TEST ->
                print(arguments.get(0), Precedence.NULL_TEST) + (call.is("isNull") ? " IS NULL" : " IS NOT NULL");
            // Without parentheses the sign would become part of the number.
            case NEGATION ->
                arguments.get(0) instanceof NumberLiteral number
                        ? "-(" + number.text() + ")"
                        : "-" + print(arguments.get(0), Precedence.OPERAND);
            default -> bracketed(call);
        };
    }

    private static String infix(InfixOperator operator, List<ExpressionNode> operands) {
        Precedence tighter = operator.precedence().tighter();
        Words words = Words.of(print(operands.get(0), operator.isVariadic() ? tighter : operator.precedence()));
        for (ExpressionNode operand : operands.subList(1, operands.size())) {
            boolean needsParentheses = operator.isMembership() && !isBracketedSet(operand);
            words.add(operator.spelling())
                    .add(needsParentheses ? "(" + aliased(operand) + ")" : print(operand, tighter));
        }
        return words.toString();
    }

    private static boolean isBracketedSet(ExpressionNode set) {
        return set instanceof Subquery || (set instanceof FunctionCall call && (call.is("array") || call.is("tuple")));
    }

    private static String bracketed(FunctionCall call) {
        List<ExpressionNode> arguments = call.arguments();
        if (call.is("array")) {
            return "[" + list(arguments) + "]";
        }
        if (call.is("tuple") && arguments.size() > 1) {
            return "(" + list(arguments) + ")";
        }
        if (arguments.size() == 2
                && !(arguments.get(0) instanceof LiteralNode || arguments.get(0) instanceof Placeholder)) {
            if (call.is("arrayElement")) {
                return print(arguments.get(0), Precedence.OPERAND) + "[" + unaliased(arguments.get(1)) + "]";
            }
            if (call.is("tupleElement")
                    && arguments.get(1) instanceof NumberLiteral index
                    && index.isInteger()
                    && !index.isNegative()) {
                return print(arguments.get(0), Precedence.OPERAND) + "." + index.text();
            }
        }
        return functionName(call.name())
                + (call.parameters().isEmpty() ? "" : "(" + list(call.parameters()) + ")")
                + (call.distinct() ? "(DISTINCT " : "(")
                + list(arguments)
                + ")";
    }

    /** The parser gives COLUMNS and TRIM a grammar of their own, unless they are quoted. */
    private static String functionName(String name) {
        return name.equalsIgnoreCase("columns") || name.equalsIgnoreCase("trim")
                ? Quoting.backQuoted(name)
                : Quoting.identifier(name);
    }

    static String list(List<ExpressionNode> expressions) {
        return Words.list(expressions, ExpressionPrinter::unaliased);
    }

    private static String other(ExpressionNode expression) {
        if (expression instanceof LiteralNode literal) {
            return literal(literal);
        }
        if (expression instanceof Identifier identifier) {
            return Words.join(".", identifier.parts(), Quoting::identifier);
        }
        if (expression instanceof Aliased aliased) {
            return alias(aliased);
        }
        if (expression instanceof LambdaNode lambda) {
            String parameters = Words.list(lambda.parameters(), Quoting::identifier);
            return (lambda.parameters().size() == 1 ? parameters : "(" + parameters + ")") + " -> "
                    + unaliased(lambda.body());
        }
        if (expression instanceof Subquery subquery) {
            return QueryPrinter.parenthesized(subquery.query());
        }
        if (expression instanceof Asterisk asterisk) {
            return Words.of(Words.join("", asterisk.qualifier(), part -> Quoting.identifier(part) + ".") + "*")
                    .parenthesized("EXCEPT", asterisk.except(), Quoting::identifier)
                    .parenthesized("REPLACE", asterisk.replace(), ExpressionPrinter::alias)
                    .toString();
        }
        return expression instanceof NamedParameter parameter
                ? "{" + Quoting.word(parameter.name()) + ":" + type(parameter.type()) + "}"
                : "?";
    }

    private static String alias(Aliased aliased) {
        return unaliased(aliased.expression()) + " AS " + Quoting.identifier(aliased.alias());
    }

    private static String literal(LiteralNode literal) {
        if (literal instanceof StringLiteral string) {
            return Quoting.string(string);
        }
        if (literal instanceof NumberLiteral number) {
            return number.text();
        }
        return literal instanceof BooleanLiteral bool ? String.valueOf(bool.value()) : "NULL";
    }

    static String type(TypeArgument argument) {
        if (argument instanceof TypeNode type) {
            return type.arguments().isEmpty() && !type.name().equals("Tuple")
                    ? type.name()
                    : type.name() + "(" + Words.list(type.arguments(), ExpressionPrinter::type) + ")";
        }
        if (argument instanceof NamedElement element) {
            return Quoting.identifier(element.name()) + " " + type(element.type());
        }
        if (argument instanceof EnumEntry entry) {
            return Quoting.string(entry.name()) + " = " + entry.value();
        }
        return literal(((Value) argument).literal());
    }
}
