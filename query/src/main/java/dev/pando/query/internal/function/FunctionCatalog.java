package dev.pando.query.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.text.Quoting;
import dev.pando.core.internal.text.Spelling;
import dev.pando.query.internal.aggregate.AggregateFunctions;
import dev.pando.query.internal.function.kernel.Declaration;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the scalar and aggregate functions, and explains a name that is neither. */
public final class FunctionCatalog {
    /** These need a query around them, so the analyzer knows them itself. */
    private static final List<String> OF_QUERIES = List.of(
            "arrayJoin",
            "currentDatabase",
            "currentUser",
            "getMacro",
            "getSetting",
            "globalIn",
            "globalNotIn",
            "grouping",
            "hostName",
            "in",
            "notIn",
            "shardCount",
            "shardNum",
            "untuple",
            "version");

    private FunctionCatalog() {}

    /** One name. {@code aliasOf} is the main name if this is another, and otherwise empty. */
    public record Entry(String name, boolean isAggregate, boolean isCaseInsensitive, String aliasOf, String family) {}

    /** Returns every name, sorted. */
    public static List<Entry> entries() {
        Stream<Entry> scalars = Functions.REGISTRY.names().stream().map(name -> {
            Declaration function = Functions.REGISTRY.get(name);
            return new Entry(
                    name,
                    false,
                    Functions.REGISTRY.isCaseInsensitive(name),
                    name.equals(function.name()) ? "" : function.name(),
                    function.family());
        });
        Stream<Entry> aggregates = AggregateFunctions.names().stream()
                .map(name -> new Entry(
                        name,
                        true,
                        AggregateFunctions.isCaseInsensitive(name),
                        AggregateFunctions.mainName(name)
                                .filter(main -> !main.equals(name))
                                .orElse(""),
                        "Aggregates"));
        Stream<Entry> ofQueries =
                OF_QUERIES.stream().map(name -> new Entry(name, false, false, "", "Queries and sessions"));
        return Stream.of(scalars, aggregates, ofQueries)
                .flatMap(entries -> entries)
                .sorted(Comparator.comparing(Entry::name))
                .toList();
    }

    static PandoException unknown(String name) {
        if (OF_QUERIES.contains(name)) {
            return new PandoException(
                    ErrorCode.NOT_IMPLEMENTED, "The function " + name + " is not implemented outside a query");
        }
        List<String> missing = missingNames();
        for (Optional<String> base = Optional.of(name);
                base.isPresent();
                base = AggregateFunctions.withoutLastCombinator(base.get())) {
            if (missing.stream().anyMatch(base.get()::equalsIgnoreCase)) {
                return new PandoException(
                        ErrorCode.NOT_IMPLEMENTED, "ClickHouse's function " + base.get() + " is not implemented");
            }
        }
        return new PandoException(
                ErrorCode.UNKNOWN_FUNCTION,
                "Unknown function " + Quoting.identifier(name)
                        + Spelling.suggestion(
                                name, entries().stream().map(Entry::name).toList()));
    }

    /** Returns the names that ClickHouse 26.7 has and Pando lacks. */
    static List<String> missingNames() {
        try (InputStream in = requireNonNull(FunctionCatalog.class.getResourceAsStream("missing-functions.txt"))) {
            return List.of(new String(in.readAllBytes(), UTF_8).strip().split("\\s+", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
