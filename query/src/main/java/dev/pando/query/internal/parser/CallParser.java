package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.ExpressionNode.Subquery;
import java.util.ArrayList;
import java.util.List;

/** Function calls, and the forms of standard SQL that look like calls but have keywords among their arguments. */
final class CallParser {
    private final Grammar grammar;
    private final TokenStream tokens;

    CallParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    ExpressionNode call() {
        Token name = tokens.next();
        tokens.expect("(");
        FunctionCall call = StandardCalls.normalize(callAfterParenthesis(name));
        if (tokens.skip("RESPECT NULLS")) {
            call = new FunctionCall(
                    call.name() + "_respect_nulls", call.parameters(), call.arguments(), call.distinct());
        } else {
            tokens.skip("IGNORE NULLS");
        }
        if (tokens.skip("FILTER ( WHERE")) {
            List<ExpressionNode> arguments = new ArrayList<>(call.arguments());
            arguments.add(grammar.expressions.expression());
            tokens.expect(")");
            call = new FunctionCall(call.name() + "If", call.parameters(), arguments, call.distinct());
        }
        tokens.refuse("window functions:", "OVER");

        return call;
    }

    private FunctionCall callAfterParenthesis(Token name) {
        if (name.is("EXTRACT") && tokens.peek().isName() && tokens.peek(1).is("FROM")) {
            return extract();
        }
        if (name.is("TRIM") && (tokens.at("BOTH") || tokens.at("LEADING") || tokens.at("TRAILING"))) {
            return trim();
        }
        boolean distinct = distinct();
        List<ExpressionNode> arguments =
                !distinct && (name.is("CAST") || name.is("SUBSTRING") || isOverlay(name)) && !tokens.at(")")
                        ? keywordArguments(name)
                        : arguments();
        if (distinct || !tokens.skip("(")) {
            return new FunctionCall(name.text(), List.of(), arguments, distinct);
        }
        distinct = distinct();
        return new FunctionCall(name.text(), arguments, arguments(), distinct);
    }

    private static boolean isOverlay(Token function) {
        return function.is("OVERLAY") || function.is("OVERLAYUTF8");
    }

    private boolean distinct() {
        boolean isKeyword = (tokens.at("DISTINCT") || tokens.at("ALL"))
                && !tokens.peek(1).is(")")
                && !tokens.peek(1).is(",");
        return isKeyword && tokens.next().is("DISTINCT");
    }

    /** Reads the arguments after an opening parenthesis, and the closing one. A lone query needs no parentheses. */
    List<ExpressionNode> arguments() {
        if (!grammar.queries.startsAt(0)) {
            return withBareParameters(grammar.operands.elements(")"));
        }
        Subquery subquery = new Subquery(grammar.queries.query());
        tokens.expect(")");
        return List.of(subquery);
    }

    /** In {@code f(x, y -> x + y, a, b)}, the names before the lambda are its parameters too. */
    private static List<ExpressionNode> withBareParameters(List<ExpressionNode> arguments) {
        List<String> names = new ArrayList<>();
        for (ExpressionNode argument : arguments) {
            if (argument instanceof ExpressionNode.LambdaNode lambda
                    && !names.isEmpty()
                    && lambda.parameters().size() == 1) {
                names.addAll(lambda.parameters());
                List<ExpressionNode> joined = new ArrayList<>(arguments.subList(names.size() - 1, arguments.size()));
                joined.set(0, new ExpressionNode.LambdaNode(names, lambda.body()));
                return joined;
            }
            if (!(argument instanceof ExpressionNode.Identifier name)
                    || name.parts().size() > 1) {
                break;
            }
            names.add(name.name());
        }
        return arguments;
    }

    /** Reads {@code x AS Type} or {@code s [PLACING t] FROM start FOR length}, or the same with commas. */
    private List<ExpressionNode> keywordArguments(Token function) {
        List<ExpressionNode> arguments = new ArrayList<>();
        ExpressionNode first = grammar.expressions.expression();
        if (function.is("CAST")
                && tokens.at("AS")
                && (tokens.peek(2).is("AS") || tokens.peek(2).is(","))) {
            first = grammar.expressions.withAlias(first);
        }
        if (function.is("CAST") && tokens.accept("AS")) {
            arguments.addAll(StandardCalls.cast(first, grammar.types.type()).arguments());
        } else {
            arguments.add(grammar.expressions.withAlias(first));
            boolean isPlaced = isOverlay(function) && tokens.accept("PLACING");
            if (isPlaced) {
                arguments.add(grammar.expressions.aliased());
            }
            if ((isPlaced || function.is("SUBSTRING")) && tokens.accept("FROM")) {
                arguments.add(grammar.expressions.aliased());
                if (tokens.accept("FOR")) {
                    arguments.add(grammar.expressions.aliased());
                }
            }
            while (tokens.accept(",")) {
                arguments.add(grammar.expressions.aliased());
            }
        }
        tokens.expect(")");
        return arguments;
    }

    private FunctionCall extract() {
        Token field = tokens.peek();
        TimeUnitSyntax unit = TimeUnitSyntax.of(field);
        String function = switch (field.upperCase()) {
            case "EPOCH" -> "toUnixTimestamp";
            case "DOY" -> "toDayOfYear";
            case "ISODOW" -> "toDayOfWeek";
            case "ISOYEAR" -> "toISOYear";
            default -> "";
        };
        if (unit == null && function.isEmpty()) {
            throw tokens.notImplemented("EXTRACT of " + field.text());
        }
        tokens.next();
        tokens.expect("FROM");
        ExpressionNode moment = grammar.expressions.aliased();
        tokens.expect(")");
        return unit == null ? FunctionCall.of(function, moment) : unit.extract(moment);
    }

    private FunctionCall trim() {
        String function = switch (tokens.next().upperCase()) {
            case "LEADING" -> "trimLeft";
            case "TRAILING" -> "trimRight";
            default -> "trimBoth";
        };
        ExpressionNode characters = tokens.at("FROM") ? null : grammar.expressions.aliased();
        tokens.expect("FROM");
        ExpressionNode text = grammar.expressions.aliased();
        tokens.expect(")");
        return characters == null ? FunctionCall.of(function, text) : FunctionCall.of(function, text, characters);
    }
}
