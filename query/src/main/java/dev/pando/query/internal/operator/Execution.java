package dev.pando.query.internal.operator;

import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.type.Field;
import dev.pando.query.internal.function.Functions;
import dev.pando.query.internal.plan.Plan;
import dev.pando.query.internal.plan.SubquerySets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a plan: its result, and what it holds. It lets go of that at its end or on a failure. */
public final class Execution implements BlockStream {
    private final List<Field> fields;
    private final QueryContext context;
    private final Workspace workspace;
    private final Operators operators;
    private final Operator root;
    private @Nullable BlockReader reader;
    private boolean isClosed;

    /**
     * Takes the snapshots of the plan's tables, which needs the results of its IN subqueries, and reads no more.
     *
     * @param fields the plan's columns, under the names that the result gives them
     */
    public Execution(Plan plan, List<Field> fields, Environment environment) {
        this.fields = List.copyOf(fields);
        this.context = environment.context();
        this.workspace = new Workspace(context);
        this.operators = new Operators(environment, workspace);
        try {
            this.root = operators.optimized(plan);
        } catch (RuntimeException | Error e) {
            workspace.close();
            throw e;
        }
    }

    /** What the plans of one statement share. */
    public record Environment(
            QueryContext context, ExpressionCompiler compiler, Functions functions, SubquerySets sets) {}

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public @Nullable Block next() {
        Block block = null;
        try {
            while (!isClosed && block == null) {
                context.checkNotCancelled();
                if (reader == null) {
                    reader = root.reader();
                }
                Block read = reader.next();
                if (read == null) {
                    return null;
                }
                block = read.rowCount() > 0 ? read : null;
            }
            return block;
        } finally {
            if (block == null) {
                close();
            }
        }
    }

    @Override
    public Optional<Block> totals() {
        return operators.totals();
    }

    @Override
    public void close() {
        isClosed = true;
        reader = null;
        workspace.close();
    }
}
