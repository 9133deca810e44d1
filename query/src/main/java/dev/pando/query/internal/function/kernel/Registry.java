package dev.pando.query.internal.function.kernel;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions by name. The families fill it once; after that it is only read. */
public final class Registry {
    /** No limit on the number of arguments. */
    public static final int MANY = Integer.MAX_VALUE;

    private final Map<String, Declaration> exactNames = new HashMap<>();
    private final Map<String, Declaration> lowerCaseNames = new HashMap<>();
    private final @Nullable Supplier<Registry> further;
    private String family = "";

    /** Takes the registry to ask for the names that this one lacks. */
    public Registry(@Nullable Supplier<Registry> further) {
        this.further = further;
    }

    /** Declares a function that has a kernel. */
    public Declaration define(String name, int leastArguments, int mostArguments, Declaration.Binder binder) {
        return new Declaration(this, family, name, leastArguments, mostArguments, binder).alias(name);
    }

    /** Declares a function that stands for an expression over other functions. */
    public Declaration rewrite(String name, int leastArguments, int mostArguments, Declaration.Rewriter rewriter) {
        return define(name, leastArguments, mostArguments, arguments -> {
                    throw new IllegalStateException(name + " is rewritten when it is called, and has no kernel");
                })
                .rewrittenBy(rewriter);
    }

    /** Declares a function by SQL, such as {@code formula("clamp(x, low, high = 1)", "least(greatest(x, low), high)")}. */
    public Declaration formula(String signature, String body) {
        int open = signature.indexOf('(');
        Formula formula = Formula.of(signature.substring(open + 1, signature.length() - 1), body);
        return rewrite(
                signature.substring(0, open),
                formula.requiredCount(),
                formula.parameters().size(),
                formula);
    }

    /** Lets a family declare its functions, which are then listed under its title. */
    public Registry family(String title, Consumer<Registry> declarations) {
        family = title;
        declarations.accept(this);
        return this;
    }

    /** Returns whether a name that is declared matches in any case. */
    public boolean isCaseInsensitive(String name) {
        return lowerCaseNames.containsKey(name.toLowerCase(Locale.ROOT))
                || (further != null && further.get().isCaseInsensitive(name));
    }

    void add(String name, Declaration declaration, boolean anyCase) {
        Declaration taken = exactNames.put(name, declaration);
        if (taken != null && !taken.equals(declaration)) {
            throw new IllegalStateException("Two functions are called " + name);
        }
        if (anyCase) {
            lowerCaseNames.put(name.toLowerCase(Locale.ROOT), declaration);
        }
    }

    public Optional<Declaration> find(String name) {
        Declaration own = exactNames.getOrDefault(name, lowerCaseNames.get(name.toLowerCase(Locale.ROOT)));
        return own != null || further == null
                ? Optional.ofNullable(own)
                : further.get().find(name);
    }

    public Declaration get(String name) {
        return find(name)
                .orElseThrow(() ->
                        new PandoException(ErrorCode.UNKNOWN_FUNCTION, "Unknown function " + Quoting.identifier(name)));
    }

    /** Returns all names and aliases, sorted. */
    public List<String> names() {
        return Stream.concat(
                        exactNames.keySet().stream(), further == null ? Stream.empty() : further.get().names().stream())
                .sorted()
                .toList();
    }
}
