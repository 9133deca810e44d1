package dev.pando.query.internal.analyzer;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.execution.CoreSettings;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.Expression.Constant;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.kernel.Literals;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.ExpressionNode.FunctionCall;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The functions whose value comes from the session. */
record SessionFunctions(Analysis analysis, QueryContext context) {
    /** The release of ClickHouse that Pando follows, from which clients tell what they may send. */
    private static final String VERSION = "26.7.0.0";

    /** Returns whether a function's value depends on the node that runs it. */
    static boolean isNodeFact(String name) {
        return List.of("hostName", "hostname", "getMacro", "shardNum", "shardCount")
                .contains(name);
    }

    /** Returns a call's value, if it is of one of these functions. */
    Optional<Constant> evaluate(FunctionCall call, Function<ExpressionNode, Expression> analyzer) {
        String name = call.name();
        if (name.equals("currentDatabase")
                || List.of("database", "schema", "current_database").contains(name.toLowerCase(Locale.ROOT))) {
            requireArguments(call, 0);
            return Optional.of(Constant.of(Types.STRING, context.database()));
        }
        if (name.equals("getSetting")) {
            requireArguments(call, 1);
            Constant setting =
                    analysis.functions.constant(analyzer.apply(call.arguments().get(0)));
            return Optional.of(valueOf(
                    analysis.settings.find(String.valueOf(setting.value().get(0)))));
        }
        return switch (name) {
            case "shardNum", "shardCount" -> {
                requireArguments(call, 0);
                yield Optional.of(Constant.of(
                        Types.UINT32,
                        context.get(name.equals("shardNum") ? CoreSettings.SHARD_NUMBER : CoreSettings.SHARD_COUNT)));
            }
            case "currentUser", "current_user", "user", "version" -> {
                requireArguments(call, 0);
                yield Optional.of(
                        Constant.of(Types.STRING, name.equals("version") ? VERSION : context.get(CoreSettings.USER)));
            }
            case "hostName", "hostname" -> nodeFact("hostName", call, 0, analyzer);
            case "getMacro" -> nodeFact(name, call, 1, analyzer);
            default -> Optional.empty();
        };
    }

    private Optional<Constant> nodeFact(
            String function, FunctionCall call, int arity, Function<ExpressionNode, Expression> analyzer) {
        requireArguments(call, arity);
        List<String> arguments = call.arguments().stream()
                .map(argument -> String.valueOf(analysis.functions
                        .constant(analyzer.apply(argument))
                        .value()
                        .get(0)))
                .toList();
        return analysis.catalog.nodeFact(function, arguments).map(value -> Constant.of(Types.STRING, value));
    }

    private Constant valueOf(Setting<?> setting) {
        Object value = context.get(setting);
        String text = context.settings().text(setting);
        if (value instanceof Boolean flag) {
            return Constant.of(Types.BOOL, flag);
        }
        return value instanceof Long || value instanceof Duration
                ? Literals.constant(new NumberLiteral(text))
                : Constant.of(Types.STRING, text);
    }

    static void requireArguments(FunctionCall call, int count) {
        if (call.arguments().size() != count
                || call.distinct()
                || !call.parameters().isEmpty()) {
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Function %s takes %d arguments and nothing else".formatted(call.name(), count));
        }
    }
}
