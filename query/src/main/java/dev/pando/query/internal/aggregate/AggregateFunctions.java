package dev.pando.query.internal.aggregate;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.ArrayColumn;
import dev.pando.core.internal.expression.AggregateFunction;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.type.AggregateFunctionType;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.IntegerType;
import dev.pando.core.type.NothingType;
import dev.pando.core.type.Types;
import dev.pando.query.internal.aggregate.Choices.Rule;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;

/** The aggregate functions by name. A name is a declared one, followed by any number of combinators. */
public final class AggregateFunctions {
    private static final Map<String, Function<Signature, Aggregate>> DECLARED = Map.ofEntries(
            Map.entry("count", AggregateFunctions::count),
            Map.entry("sum", Sums::sum),
            Map.entry("sumWithOverflow", Sums::sumWithOverflow),
            Map.entry("avg", Sums::average),
            Map.entry("min", call -> Choices.pick(call, Rule.LEAST)),
            Map.entry("max", call -> Choices.pick(call, Rule.GREATEST)),
            Map.entry("any", call -> Choices.pick(call, Rule.FIRST)),
            Map.entry("anyLast", call -> Choices.pick(call, Rule.LAST)),
            Map.entry("argMin", call -> Choices.pickBy(call, Rule.LEAST)),
            Map.entry("argMax", call -> Choices.pickBy(call, Rule.GREATEST)),
            Map.entry("groupBitAnd", call -> bitwise(call, (left, right) -> left & right, -1)),
            Map.entry("groupBitOr", call -> bitwise(call, (left, right) -> left | right, 0)),
            Map.entry("groupBitXor", call -> bitwise(call, (left, right) -> left ^ right, 0)),
            Map.entry("uniqExact", Collected::distinctCount),
            Map.entry("uniq", Collected::distinctCount),
            Map.entry("groupArray", call -> Collected.array(call, false)),
            Map.entry("groupUniqArray", call -> Collected.array(call, true)),
            Map.entry("quantile", call -> Collected.quantiles(call, true, false)),
            Map.entry("quantiles", call -> Collected.quantiles(call, true, true)),
            Map.entry("quantileExact", call -> Collected.quantiles(call, false, false)),
            Map.entry("quantilesExact", call -> Collected.quantiles(call, false, true)));

    private static final Map<String, String> ALIASES =
            Map.of("median", "quantile", "medianExact", "quantileExact", "countDistinct", "uniqExact");

    /** The names that standard SQL has, which any case will do for. */
    private static final Set<String> CASE_INSENSITIVE = Set.of("count", "sum", "avg", "min", "max");

    private static final List<String> SUFFIXES =
            List.of("If", "Array", "Distinct", "OrNull", "OrDefault", "State", "Merge");
    private static final int LONGEST_NAME = 128;

    private AggregateFunctions() {}

    public static boolean exists(String name) {
        return mainName(name).isPresent();
    }

    /** Binds a function to constant numbers as its parameters, and to the types of its arguments. */
    public static AggregateFunction resolve(
            String name, List<Expression.Constant> parameters, List<DataType> arguments) {
        return bind(
                name,
                parameters.stream()
                        .map(parameter ->
                                number(String.valueOf(parameter.value().get(0)), name))
                        .toList(),
                arguments);
    }

    /** Binds a function that is written with its parameters, as in the type of a state: {@code quantile(0.5)}. */
    public static AggregateFunction resolve(String function, List<DataType> arguments) {
        return bind(nameOf(function), parametersOf(function), arguments);
    }

    private static BoundAggregate bind(String name, List<BigDecimal> parameters, List<DataType> arguments) {
        String main = mainName(name)
                .orElseThrow(
                        () -> new PandoException(ErrorCode.UNKNOWN_FUNCTION, "Unknown aggregate function " + name));
        return bind(new Signature(
                main, parameters, arguments.stream().map(DataType::plain).toList()));
    }

    private static BoundAggregate bind(Signature call) {
        Function<Signature, Aggregate> declaration = DECLARED.get(call.name());
        if (declaration != null) {
            return new BoundAggregate(declare(declaration, call), call.stateType());
        }
        String suffix = suffixOf(call.name()).orElseThrow();
        Signature inner = call.with(call.name().substring(0, call.name().length() - suffix.length()), call.arguments());
        return switch (suffix) {
            case "State" -> {
                BoundAggregate bound = bind(inner);
                yield new BoundAggregate(Combinators.state(bound.aggregate(), bound.stateType()), bound.stateType());
            }
            case "Merge" -> bindMerge(call, inner.name());
            default -> new BoundAggregate(combine(suffix, call, inner), call.stateType());
        };
    }

    private static Aggregate declare(Function<Signature, Aggregate> declaration, Signature call) {
        if (call.arguments().stream().noneMatch(DataType::isNullable)) {
            return declaration.apply(call);
        }
        List<DataType> nonNull =
                call.arguments().stream().map(DataType::nonNull).toList();
        if (nonNull.contains(NothingType.NOTHING) && !call.name().matches("count|uniq.*|group.*Array")) {
            // An argument that is always NULL suits any function, and no row gets past it.
            return Combinators.skippingNulls(Aggregate.of(NothingType.NOTHING, LongStates.Count::new));
        }
        return Combinators.skippingNulls(declaration.apply(call.with(call.name(), nonNull)));
    }

    private static Aggregate combine(String suffix, Signature call, Signature inner) {
        List<DataType> arguments = call.arguments();
        return switch (suffix) {
            case "If" -> {
                DataType condition = call.arity(1, Integer.MAX_VALUE)
                        .arguments()
                        .get(arguments.size() - 1)
                        .nonNull();
                if (condition != IntegerType.UINT8
                        && condition != IntegerType.BOOL
                        && condition != NothingType.NOTHING) {
                    throw call.illegalTypes();
                }
                yield Combinators.filtered(bind(inner.with(inner.name(), arguments.subList(0, arguments.size() - 1)))
                        .aggregate());
            }
            case "Array" -> {
                if (!call.arity(1, Integer.MAX_VALUE).arguments().stream().allMatch(ArrayType.class::isInstance)) {
                    throw call.illegalTypes();
                }
                yield Combinators.overElements(bind(inner.with(
                                inner.name(),
                                arguments.stream().map(ArrayColumn::elementType).toList()))
                        .aggregate());
            }
            case "Distinct" ->
                Combinators.distinct(bind(inner.arity(1, Integer.MAX_VALUE)).aggregate(), arguments);
            case "OrNull" -> Combinators.orNull(bind(inner).aggregate());
            default -> {
                Aggregate plain = bind(inner).aggregate();
                yield Combinators.orEmpty(plain, plain.resultType());
            }
        };
    }

    private static BoundAggregate bindMerge(Signature call, String name) {
        if (!(call.arity(1, 1).arguments().get(0) instanceof AggregateFunctionType state)
                || !mainName(nameOf(state.function())).equals(Optional.of(name))) {
            throw call.illegalTypes();
        }
        BoundAggregate inner = bind(
                name,
                call.parameters().isEmpty() ? parametersOf(state.function()) : call.parameters(),
                state.arguments());
        return new BoundAggregate(Combinators.merging(inner.aggregate()), inner.stateType());
    }

    private static Aggregate count(Signature call) {
        call.withoutParameters().arity(0, 1);
        return new Aggregate(Types.UINT64, false, LongStates.Count::new);
    }

    private static Aggregate bitwise(Signature call, LongBinaryOperator operation, long identity) {
        if (!(call.only() instanceof IntegerType type)) {
            throw call.illegalTypes();
        }
        return Aggregate.of(type, () -> new LongStates.Bitwise(operation, identity, type));
    }

    /** Returns the name with its aliases and case resolved, or nothing if there is no such function. */
    private static Optional<String> mainName(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        String main = ALIASES.getOrDefault(name, CASE_INSENSITIVE.contains(lowerCase) ? lowerCase : name);
        if (DECLARED.containsKey(main)) {
            return Optional.of(main);
        }
        return suffixOf(name)
                .filter(suffix -> name.length() <= LONGEST_NAME)
                .flatMap(suffix -> mainName(name.substring(0, name.length() - suffix.length()))
                        .map(inner -> ALIASES.getOrDefault(inner + suffix, inner + suffix)));
    }

    private static Optional<String> suffixOf(String name) {
        return SUFFIXES.stream().filter(name::endsWith).findFirst();
    }

    private static String nameOf(String function) {
        int open = function.indexOf('(');
        return open < 0 ? function : function.substring(0, open);
    }

    private static List<BigDecimal> parametersOf(String function) {
        String list = function.substring(nameOf(function).length()).replaceAll("[()\\s]", "");
        return list.isEmpty()
                ? List.of()
                : Arrays.stream(list.split(",", -1))
                        .map(text -> number(text, function))
                        .toList();
    }

    private static BigDecimal number(String text, String function) {
        if (!text.matches("-?[0-9]{1,40}(\\.[0-9]{0,40})?([eE]-?[0-9]{1,2})?")) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS, "The parameters of %s are numbers, unlike %s".formatted(function, text));
        }
        return new BigDecimal(text);
    }
}
