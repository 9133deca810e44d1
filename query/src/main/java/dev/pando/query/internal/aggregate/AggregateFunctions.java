package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.column.BytesColumn;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.text.Spelling;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.SimpleAggregateFunctionType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.function.cast.StateTypes;
import dev.pando.query.internal.function.kernel.Kinds;
import dev.pando.query.internal.function.kernel.Literals;
import dev.pando.query.internal.function.kernel.Vectors;
import dev.pando.query.internal.parser.SqlParser;
import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.LiteralNode;
import dev.pando.query.internal.syntax.LiteralNode.NumberLiteral;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The aggregate functions by name. A name is a declared one, followed by any number of combinators. */
public final class AggregateFunctions {
    private static final Declarations DECLARED = new Declarations();
    private static final List<String> SUFFIXES = List.of(
            "If",
            "Array",
            "Map",
            "ForEach",
            "Resample",
            "ArgMin",
            "ArgMax",
            "Distinct",
            "OrNull",
            "OrDefault",
            "SimpleState",
            "State",
            "Merge");
    private static final int LONGEST_NAME = 128;

    private AggregateFunctions() {}

    public static boolean exists(String name) {
        return mainName(name).isPresent();
    }

    /** Returns the names and aliases that need no combinator, sorted. */
    public static List<String> names() {
        return DECLARED.names();
    }

    public static boolean isCaseInsensitive(String name) {
        return DECLARED.isCaseInsensitive(name);
    }

    /** Returns the name with its aliases and case resolved, or nothing if there is no such function. */
    public static Optional<String> mainName(String name) {
        String main = DECLARED.resolve(name);
        if (DECLARED.binder(main) != null) {
            return Optional.of(main);
        }
        return withoutLastCombinator(main)
                .flatMap(inner ->
                        mainName(inner).map(resolved -> DECLARED.resolve(resolved + main.substring(inner.length()))));
    }

    /** Returns what is left of a name without the combinator that it ends in, if it ends in one. */
    public static Optional<String> withoutLastCombinator(String name) {
        return SUFFIXES.stream()
                .filter(suffix -> name.endsWith(suffix) && name.length() <= LONGEST_NAME)
                .findFirst()
                .map(suffix -> name.substring(0, name.length() - suffix.length()));
    }

    /** Binds a function to constant numbers or strings as its parameters, and to the types of its arguments. */
    public static AggregateFunction resolve(
            String name, List<Expression.Constant> parameters, List<DataType> arguments) {
        return bind(
                name,
                parameters.stream().map(parameter -> literal(parameter, name)).toList(),
                arguments);
    }

    /** Binds a function that is written with its parameters, as in the type of a state: {@code quantile(0.5)}. */
    public static AggregateFunction resolve(String function, List<DataType> arguments) {
        return bind(nameOf(function), parametersOf(function), arguments);
    }

    private static BoundAggregate bind(String name, List<LiteralNode> parameters, List<DataType> arguments) {
        String main = mainName(name)
                .orElseThrow(() -> new PandoException(
                        ErrorCode.UNKNOWN_AGGREGATE_FUNCTION,
                        "Unknown aggregate function " + name + Spelling.suggestion(name, names())));
        return bind(new Signature(
                main, parameters, arguments.stream().map(DataType::plain).toList()));
    }

    private static BoundAggregate bind(Signature call) {
        // sumMap, minMap and maxMap of arrays are functions of their own, and of a map they are combinators.
        boolean isOfArrays = call.name().matches("(sum|min|max)Map")
                && call.arguments().stream().noneMatch(MapType.class::isInstance);
        Function<Signature, Aggregate> binder = DECLARED.binder(isOfArrays ? call.name() + "pedArrays" : call.name());
        if (binder != null) {
            return new BoundAggregate(declare(binder, call), call.stateType(), overDistinctRows(call));
        }
        Signature inner = call.with(withoutLastCombinator(call.name()).orElseThrow(), call.arguments());
        String suffix = call.name().substring(inner.name().length());
        return switch (suffix) {
            case "State" -> {
                BoundAggregate bound = bind(inner);
                yield new BoundAggregate(Combinators.state(bound.aggregate(), bound.stateType()), bound.stateType());
            }
            case "Merge" -> bindMerge(call, inner.name());
            default -> new BoundAggregate(combine(suffix, inner), call.stateType());
        };
    }

    private static Optional<AggregateFunction> overDistinctRows(Signature call) {
        return call.name().equals("uniqExact")
                ? Optional.of(new BoundAggregate(declare(rows -> Sums.ROW_COUNT, call), call.stateType()))
                : Optional.empty();
    }

    private static Aggregate declare(Function<Signature, Aggregate> binder, Signature call) {
        if (call.arguments().stream().noneMatch(DataType::isNullable)
                || call.name().endsWith("respect_nulls")) {
            return binder.apply(call);
        }
        List<DataType> nonNull =
                call.arguments().stream().map(DataType::nonNull).toList();
        if (nonNull.contains(NothingType.NOTHING) && !call.name().matches("count|uniq.*")) {
            // An argument that is always NULL suits any function, and no row gets past it.
            return Combinators.skippingNulls(Aggregate.of(NothingType.NOTHING, LongStates.Count::new));
        }
        return Combinators.skippingNulls(binder.apply(call.with(call.name(), nonNull)));
    }

    /** Takes the inner function's name with the outer one's arguments. */
    private static Aggregate combine(String suffix, Signature call) {
        List<DataType> arguments = call.arguments();
        int last = arguments.size() - 1;
        if (!suffix.startsWith("Or")) {
            call.arity(1, suffix.equals("Map") ? 1 : Integer.MAX_VALUE);
        }
        return switch (suffix) {
            case "If" -> {
                call.require(
                        last,
                        last + 1,
                        type -> List.of(Types.UINT8, Types.BOOL, NothingType.NOTHING)
                                .contains(type.nonNull()));
                yield Combinators.filtered(over(call, arguments.subList(0, last)));
            }
            case "Array" -> Combinators.overElements(overElements(call));
            case "ForEach" -> KeyedCombinators.forEach(overElements(call));
            case "Map" -> {
                MapType map = (MapType) call.require(0, 1, MapType.class::isInstance)
                        .arguments()
                        .get(0);
                yield KeyedCombinators.byKey(map.key(), over(call, List.of(map.value())));
            }
            case "Resample" -> {
                int count = call.parameterCount(3, Integer.MAX_VALUE)
                        .require(last, last + 1, Kinds::isInteger)
                        .parameters()
                        .size();
                yield KeyedCombinators.resampled(
                        call,
                        bind(new Signature(
                                        call.name(),
                                        call.parameters().subList(0, count - 3),
                                        arguments.subList(0, last)))
                                .aggregate());
            }
            case "ArgMin", "ArgMax" ->
                KeyedCombinators.atExtreme(
                        arguments.get(last), over(call, arguments.subList(0, last)), suffix.equals("ArgMax"));
            case "Distinct" -> Combinators.distinct(over(call, arguments), arguments);
            case "OrNull" -> Combinators.orNull(over(call, arguments));
            case "SimpleState" -> {
                Aggregate plain = over(call, arguments);
                yield plain.wrap(
                        new SimpleAggregateFunctionType(call.stateType().function(), plain.resultType()),
                        states -> states);
            }
            default -> {
                Aggregate plain = over(call, arguments);
                yield Combinators.orEmpty(plain, plain.resultType());
            }
        };
    }

    private static Aggregate over(Signature call, List<DataType> arguments) {
        return bind(call.with(call.name(), arguments)).aggregate();
    }

    private static Aggregate overElements(Signature call) {
        return over(
                call,
                call.require(0, call.arguments().size(), ArrayType.class::isInstance).arguments().stream()
                        .map(ArrayColumn::elementType)
                        .toList());
    }

    private static BoundAggregate bindMerge(Signature call, String name) {
        if (!(call.arity(1, 1).arguments().get(0) instanceof AggregateFunctionType state)) {
            throw call.illegalTypes();
        }
        String stored = mainName(nameOf(state.function())).orElse("");
        if (!StateTypes.family(stored).equals(StateTypes.family(name))) {
            throw call.illegalTypes();
        }
        // A state that -If made is the plain function's, and has one more argument.
        boolean dropsCondition = stored.endsWith("If") && !name.endsWith("If");
        String merged = name.endsWith("If") && !stored.endsWith("If") ? name.substring(0, name.length() - 2) : name;
        BoundAggregate inner = bind(
                merged,
                call.parameters().isEmpty() ? parametersOf(state.function()) : call.parameters(),
                state.arguments().subList(0, state.arguments().size() - (dropsCondition ? 1 : 0)));
        return new BoundAggregate(Combinators.merging(inner.aggregate()), inner.stateType());
    }

    private static String nameOf(String function) {
        int open = function.indexOf('(');
        return open < 0 ? function : function.substring(0, open);
    }

    private static List<LiteralNode> parametersOf(String function) {
        if (!function.contains("(")
                || !(SqlParser.DEFAULT.expression(function) instanceof ExpressionNode.FunctionCall call)) {
            return List.of();
        }
        return call.arguments().stream()
                .map(node -> literal(
                        node instanceof LiteralNode literal ? Literals.constant(literal) : Literals.NULL, function))
                .toList();
    }

    /** Equal numbers are written alike, so that their states have one type. */
    private static LiteralNode literal(Expression.Constant parameter, String function) {
        Column value = parameter.value();
        if (Kinds.isString(value.type())) {
            return LiteralNode.StringLiteral.of(((BytesColumn) value).toBytes(0));
        }
        String text =
                value.type() == Types.BOOL ? Long.toString(Vectors.firstLong(value)) : String.valueOf(value.get(0));
        if (!Kinds.isNumber(value.type()) || !text.matches("-?[0-9]{1,40}(\\.[0-9]{0,40})?([eE]-?[0-9]{1,2})?")) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "The parameters of %s are numbers or strings, unlike %s".formatted(function, text));
        }
        return new NumberLiteral(new BigDecimal(text).stripTrailingZeros().toPlainString());
    }
}
