package dev.pando.query.internal.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.storage.ShardedRelation;
import dev.pando.query.internal.value.ValuePrinter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a plan for people, with ClickHouse's names for the steps. Expressions are in terms of the tables' columns. */
public final class PlanPrinter {
    private static final int LONGEST_EXPRESSION = 200;

    private final ZoneId zone;
    private final Function<Plan.TableScan, List<String>> indexes;
    private final Map<String, String> meanings = new HashMap<>();

    public PlanPrinter(ZoneId zone, Function<Plan.TableScan, List<String>> indexes) {
        this.zone = zone;
        this.indexes = indexes;
    }

    public List<String> print(Plan plan) {
        List<String> inputs = (plan instanceof Plan.Scatter scatter ? List.of(scatter.onShards()) : plan.inputs())
                .stream().flatMap(input -> print(input).stream()).toList();
        List<String> own = describe(plan);
        return own.isEmpty()
                ? inputs
                : Stream.concat(own.stream(), inputs.stream().map(line -> "  " + line))
                        .toList();
    }

    private List<String> describe(Plan plan) {
        if (plan instanceof Plan.TableScan scan) {
            return scan(scan);
        }
        if (plan instanceof Plan.Project project) {
            String computed = define(project.columns().stream()
                    .filter(column -> !(column.expression() instanceof Expression.Input))
                    .toList());
            define(project.columns());
            return computed.isEmpty() ? List.of() : List.of("Expression (" + computed + ")");
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(aggregate);
        }
        return List.of(step(plan));
    }

    private String step(Plan plan) {
        if (plan instanceof Plan.Filter filter) {
            return "Filter (" + texts(filter.conditions()) + ")";
        }
        if (plan instanceof Plan.Sort sort) {
            return "Sorting ("
                    + sort.keys().stream()
                            .map(key -> meaning(key.column()) + (key.descending() ? " DESC" : ""))
                            .collect(Collectors.joining(", "))
                    + (sort.limit() == Plan.NO_LIMIT ? ")" : "; the first " + sort.limit() + ")");
        }
        if (plan instanceof Plan.Limit limit) {
            return "Limit (" + (limit.count() == Plan.NO_LIMIT ? "all" : limit.count())
                    + (limit.offset() == 0 ? ")" : " after " + limit.offset() + ")");
        }
        if (plan instanceof Plan.LimitBy limit) {
            return "LimitBy (" + limit.count() + " of each "
                    + limit.keys().stream().map(this::meaning).collect(Collectors.joining(", ")) + ")";
        }
        if (plan instanceof Plan.Join join) {
            return "Join (" + join.strictness() + " " + join.kind()
                    + (join.conditions().isEmpty() ? ")" : " on " + texts(join.conditions()) + ")");
        }
        if (plan instanceof Plan.Scatter scatter) {
            return "ReadFromRemote (" + scatter.relation().shardTable() + " on each shard)";
        }
        return plan instanceof Plan.ArrayJoin join
                ? "ArrayJoin (" + texts(join.arrays()) + ")"
                : plan.getClass().getSimpleName();
    }

    private List<String> aggregate(Plan.Aggregate plan) {
        String keys = define(plan.keys());
        if (!plan.step().takesStates()) {
            plan.calls()
                    .forEach(call -> meanings.put(
                            call.name(), meaning(call.name()).replace("()", "(" + texts(call.arguments()) + ")")));
        }
        return List.of(
                plan.step().takesStates() ? "MergingAggregated" : "Aggregating",
                "Keys: " + keys,
                "Aggregates: "
                        + plan.calls().stream()
                                .map(call -> meaning(call.name()))
                                .collect(Collectors.joining(", ")));
    }

    private List<String> scan(Plan.TableScan scan) {
        String engine = scan.relation().definition().engine();
        List<String> lines = new ArrayList<>();
        lines.add("ReadFrom" + (engine.endsWith("MergeTree") ? "MergeTree" : engine) + " (" + scan.name()
                + (scan.combined().isPresent() ? " FINAL)" : ")"));
        lines.add("Columns: "
                + scan.fields().stream().map(field -> meaning(field.name())).collect(Collectors.joining(", ")));
        scan.filter().ifPresent(filter -> lines.add("Filter: " + text(filter)));
        if (!(scan.relation() instanceof ShardedRelation)) {
            lines.addAll(indexes.apply(scan));
        }
        return lines;
    }

    private String define(List<Plan.Computed> columns) {
        String texts = texts(columns.stream().map(Plan.Computed::expression).toList());
        columns.forEach(column -> meanings.put(column.name(), text(column.expression())));
        return texts;
    }

    private String texts(List<Expression> expressions) {
        return expressions.stream().map(this::text).collect(Collectors.joining(", "));
    }

    private String text(Expression expression) {
        ByteWriter out = new ByteWriter();
        write(expression, out);
        String text = new String(out.array(), 0, out.size(), UTF_8);
        return text.length() > LONGEST_EXPRESSION ? text.substring(0, LONGEST_EXPRESSION) + "..." : text;
    }

    private void write(Expression expression, ByteWriter out) {
        if (expression instanceof Expression.Constant constant) {
            ValuePrinter.literal(constant.type(), ValuePrinter.Style.of(zone))
                    .print(constant.value().flat(), 0, out);
        } else if (expression instanceof Expression.Input input) {
            write(meaning(input.name()), out);
        } else {
            write(expression instanceof Expression.Call call ? call.function() + "(" : "lambda(", out);
            for (int i = 0; i < expression.children().size() && out.size() <= LONGEST_EXPRESSION; i++) {
                write(i == 0 ? "" : ", ", out);
                write(expression.children().get(i), out);
            }
            write(")", out);
        }
    }

    private static void write(String text, ByteWriter out) {
        byte[] bytes = text.getBytes(UTF_8);
        out.write(bytes, 0, bytes.length);
    }

    /** The analyzer makes a name unique by a number after a mark. */
    private String meaning(String column) {
        return meanings.getOrDefault(column, column.replaceFirst("[#\\x00]\\d+$", ""));
    }
}
