package dev.pando.query.internal.function.kernel;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.expression.Expression;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function's names, arity and rules. It is set up while its {@link Registry} is filled, and never changes after. */
public final class Declaration {
    /** Chooses the result type and the kernel. */
    public interface Binder {
        Binding bind(Arguments arguments);
    }

    /** Gives an expression to use instead of a call, or null to keep the call. */
    public interface Rewriter {
        @Nullable
        Expression rewrite(Arguments arguments);
    }

    /** How a function departs from the common rules. */
    public enum Trait {
        /** Its kernel gets Nullable operands, and its binder decides on Nullable and LowCardinality in the result. */
        SEES_NULLS,
        /** It runs for each row, even when its arguments are constant. */
        NEVER_FOLDED,
        /** It draws random numbers. */
        RANDOM,
        /** Its first argument may be a lambda, which the kernel gets as the array of the lambda's results. */
        HIGHER_ORDER,
        /** Its lambda's first parameter accumulates, starting from the last argument; the kernel gets its final value. */
        FOLDING,
        /** A number stands between its lambda and its arrays. */
        LIMITED,
        /** Its result type is given by the caller, as CAST's is. */
        TYPED
    }

    private final String family;
    private final String name;
    private final int leastArguments;
    private final int mostArguments;
    private final Binder binder;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Registry registry;
    private Rewriter rewriter = arguments -> null;
    private List<Integer> mayVary = List.of();

    Declaration(Registry registry, String family, String name, int leastArguments, int mostArguments, Binder binder) {
        this.family = family;
        this.registry = registry;
        this.name = name;
        this.leastArguments = leastArguments;
        this.mostArguments = mostArguments;
        this.binder = binder;
    }

    public Declaration alias(String... names) {
        for (String alias : names) {
            registry.add(alias, this, false);
        }
        return this;
    }

    /** Adds names that match in any case. Without any, the main name does. */
    public Declaration anyCase(String... names) {
        for (String alias : names.length == 0 ? List.of(name) : List.of(names)) {
            registry.add(alias, this, true);
        }
        return this;
    }

    public Declaration with(Trait... added) {
        traits.addAll(List.of(added));
        return this;
    }

    public Declaration rewrittenBy(Rewriter rule) {
        rewriter = rule;
        return this;
    }

    /** Lets arguments be columns that the binder takes as constants. It must accept their types' defaults. */
    public Declaration varying(Integer... positions) {
        mayVary = List.of(positions);
        return this;
    }

    /** Makes a rewritten call NULL where an argument is, for a rewriter whose expression would lose that. */
    public Declaration keepingNulls() {
        Rewriter ofValues = rewriter;
        return rewrittenBy(arguments -> {
            List<Expression> tests = arguments.all().stream()
                    .filter(argument -> argument.type().isNullable())
                    .map(argument -> arguments.call("isNull", argument))
                    .toList();
            if (tests.isEmpty()) {
                return ofValues.rewrite(arguments);
            }
            Expression result = arguments
                    .resolver()
                    .call(
                            name,
                            arguments.all().stream()
                                    .map(argument -> argument.type().isNullable()
                                            ? arguments.call("assumeNotNull", argument)
                                            : argument)
                                    .toList());
            return arguments.call(
                    "if",
                    tests.size() == 1 ? tests.get(0) : arguments.resolver().call("or", tests),
                    Literals.NULL,
                    result);
        });
    }

    public int leastArguments() {
        return leastArguments;
    }

    /** Returns whether there is a limit to the number of arguments. */
    public boolean hasBoundedArity() {
        return mostArguments != Registry.MANY;
    }

    public String family() {
        return family;
    }

    public String name() {
        return name;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Returns whether equal arguments need to be computed only once. */
    public boolean isFoldable() {
        return !has(Trait.NEVER_FOLDED) && !has(Trait.RANDOM);
    }

    public @Nullable Expression rewrite(Arguments arguments) {
        return rewriter.rewrite(arguments);
    }

    public Binding bind(Arguments arguments) {
        List<Integer> varying = mayVary.stream()
                .filter(position -> position < arguments.count() && !arguments.isConstant(position))
                .toList();
        return varying.isEmpty() ? binder.bind(arguments) : new Rebinding(binder, arguments, varying).bind();
    }

    public void checkArity(int count) {
        if (count < leastArguments || count > mostArguments) {
            String upTo = mostArguments == Registry.MANY ? " or more" : " to " + mostArguments;
            throw new PandoException(
                    ErrorCode.NUMBER_OF_ARGUMENTS_DOESNT_MATCH,
                    "Function %s takes %d%s arguments, but got %d"
                            .formatted(name, leastArguments, leastArguments == mostArguments ? "" : upTo, count));
        }
    }
}
