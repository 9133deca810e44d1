package dev.pando.internal.rowless;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Block;
import dev.pando.core.column.BlockStream;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.definition.ColumnDefinition;
import dev.pando.core.internal.definition.ColumnExpressions;
import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.execution.MemoryAccount;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.internal.storage.Scan;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.internal.storage.TableEnvironment;
import dev.pando.core.type.Field;
import dev.pando.query.internal.operator.MemoryScan;
import dev.pando.query.internal.plan.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps its rows in the heap, within the node's memory budget. A restart leaves it empty. */
public final class MemoryTable extends RowlessTable {
    public static final String ENGINE = "Memory";

    private final MemoryAccount.Reservation memory;

    /** Under the lock: blocks of the stored columns of the current definition. */
    private List<Block> blocks = new ArrayList<>();

    MemoryTable(TableEnvironment environment, TableDefinition definition) {
        super(environment, definition);
        this.memory = environment.host().memory().reserve();
    }

    @Override
    public Insert.Staged stage(Insert insert) {
        checkOpen();
        MemoryAccount.Reservation staged = environment().host().memory().reserve();
        staged.resize(insert.rows().byteSize());
        return new Insert.Staged() {
            @Override
            public Insert.Outcome commit(Optional<Hash128> derivedIdentity) {
                discard();
                return locked(() -> {
                    Block rows = converted(insert.rows(), insert.definition(), definition(), insert.context());
                    memory.resize(memory.bytes() + rows.byteSize());
                    blocks.add(rows);
                    return Insert.Outcome.UNTRACKED;
                });
            }

            @Override
            public void discard() {
                staged.resize(0);
            }
        };
    }

    @Override
    public Scan scan(ScanRequest request) {
        return locked(() -> {
            List<Field> fields = definition().storedFields();
            if (!fields.containsAll(request.neededColumns())) {
                throw new PandoException(
                        ErrorCode.NO_SUCH_COLUMN_IN_TABLE,
                        "An ALTER has just changed %s; run the query again".formatted(name()));
            }
            return MemoryScan.of(fields, blocks, request);
        });
    }

    /** Replaces all rows by those of a query, which may read the table and has its stored columns, with no insert between. */
    public void replaceRows(Supplier<BlockStream> query) {
        locked(() -> {
            List<Block> replacement = new ArrayList<>();
            try (BlockStream rows = query.get()) {
                for (Block block = rows.next(); block != null; block = rows.next()) {
                    replacement.add(block);
                }
            }
            return keep(replacement);
        });
    }

    @Override
    Runnable prepareFor(TableDefinition next, QueryContext context) {
        List<Block> converted = blocks.stream()
                .map(block -> converted(block, definition(), next, context))
                .toList();
        memory.resize(Math.max(
                memory.bytes(), converted.stream().mapToLong(Block::byteSize).sum()));
        return () -> keep(converted);
    }

    @Override
    void release() {
        keep(List.of());
    }

    private List<Block> keep(List<Block> replacement) {
        memory.resize(replacement.stream().mapToLong(Block::byteSize).sum());
        blocks = new ArrayList<>(replacement);
        return blocks;
    }

    /** A column is known by its id. One that is new gets its default. */
    private Block converted(Block rows, TableDefinition from, TableDefinition to, QueryContext context) {
        if (from.columns().equals(to.columns())) {
            return rows;
        }
        ExpressionCompiler compiler = environment().compiler().at(to.zone(), context.now());
        Map<String, Expression> kept = new HashMap<>();
        for (ColumnDefinition column : to.storedColumns()) {
            from.storedColumns().stream()
                    .filter(old -> old.id() == column.id())
                    .forEach(old ->
                            kept.put(column.name(), compiler.cast(Expression.Input.of(old.field()), column.type())));
        }
        ColumnExpressions defaults = new ColumnExpressions(to, compiler);
        List<Expression> values = to.storedColumns().stream()
                .map(column -> kept.containsKey(column.name())
                        ? kept.get(column.name())
                        : Expressions.substitute(
                                defaults.defaultOf(column, other -> kept.containsKey(other.name())), kept))
                .toList();
        return compiler.evaluator(values, from.storedFields()).evaluate(rows);
    }
}
