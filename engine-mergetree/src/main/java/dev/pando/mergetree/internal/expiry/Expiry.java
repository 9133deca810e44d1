package dev.pando.mergetree.internal.expiry;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.definition.TtlRule;
import dev.pando.core.type.Field;
import dev.pando.mergetree.internal.schema.TableSchema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The TTLs of one version of a table, as of one moment. */
public final class Expiry {
    private final List<Rule> rules = new ArrayList<>();
    private final double now;

    /** Compiles the TTLs, and fails if one is not valid. */
    public Expiry(TableSchema schema, Instant now) {
        this.now = (double) now.getEpochSecond();
        List<TtlRule> declared = schema.definition().ttl();
        if (declared.stream()
                        .filter(rule ->
                                rule.groupBy().isEmpty() && rule.condition().isEmpty())
                        .count()
                > 1) {
            throw new PandoException(ErrorCode.BAD_TTL_EXPRESSION, "Only one TTL may delete rows without a WHERE");
        }
        for (TtlRule rule : declared) {
            if (rule.groupBy().isEmpty()) {
                // Rows go before any are rolled up, so that what is deleted is not counted.
                rules.add(0, new Deletion(new DueTime(rule.expiry(), rule.condition(), schema)));
            } else {
                rules.add(RollUp.of(rule, schema));
            }
        }
        schema.definition().columns().stream()
                .filter(column -> column.ttl().isPresent())
                .forEach(column -> rules.add(Reset.of(column, schema, now)));
    }

    /** Applies the TTLs to sorted rows that have every stored column. */
    public BlockStream apply(BlockStream rows) {
        BlockStream left = rows;
        for (Rule rule : rules) {
            left = rule.apply(left, now);
        }
        return left;
    }

    /** Returns the columns that {@link #outlook} reads. */
    public List<Field> inputs() {
        return rules.stream()
                .flatMap(rule -> Stream.concat(rule.due().inputs().stream(), rule.inputs().stream()))
                .distinct()
                .toList();
    }

    /** Looks through the rows of a part. */
    public Outlook outlook(BlockStream rows) {
        List<Function<Block, double[]>> times =
                rules.stream().map(rule -> rule.due().over(rows.fields())).toList();
        double firstChange = Double.POSITIVE_INFINITY;
        double allDeleted = Double.NEGATIVE_INFINITY;
        for (Block block = rows.next(); block != null; block = rows.next()) {
            double[] deleted = new double[block.rowCount()];
            Arrays.fill(deleted, Double.POSITIVE_INFINITY);
            for (int i = 0; i < rules.size(); i++) {
                double[] due = times.get(i).apply(block);
                firstChange = Math.min(firstChange, firstChange(rules.get(i), rows.fields(), block, due));
                if (rules.get(i) instanceof Deletion) {
                    Arrays.setAll(deleted, row -> Math.min(deleted[row], due[row]));
                }
            }
            allDeleted = Arrays.stream(deleted).reduce(allDeleted, Math::max);
        }
        return new Outlook(firstChange, allDeleted);
    }

    private double firstChange(Rule rule, List<Field> fields, Block rows, double[] due) {
        int[] expired = Rule.expired(due, rows.rowCount(), now);
        return expired.length > 0 && rule.changes(fields, rows, expired)
                ? now
                : Arrays.stream(due, 0, rows.rowCount())
                        .filter(time -> time > now)
                        .min()
                        .orElse(Double.POSITIVE_INFINITY);
    }
}
