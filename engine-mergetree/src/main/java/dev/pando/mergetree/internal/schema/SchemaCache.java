package dev.pando.mergetree.internal.schema;

import dev.pando.core.internal.definition.TableDefinition;
import dev.pando.core.internal.expression.ExpressionCompiler;
import dev.pando.mergetree.internal.layout.Layouts;
import dev.pando.mergetree.internal.state.SchemaHistory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles the definitions of one table, and keeps the ones that were used lately. */
public final class SchemaCache {
    private static final int MOST_ENTRIES = 64;

    private final ExpressionCompiler compiler;
    private final Layouts layouts;
    private final Map<Long, TableSchema> schemas = new ConcurrentHashMap<>();
    private final Map<List<Long>, SchemaReplay> replays = new ConcurrentHashMap<>();

    public SchemaCache(ExpressionCompiler compiler, Layouts layouts) {
        this.compiler = compiler;
        this.layouts = layouts;
    }

    public TableSchema get(TableDefinition definition) {
        TableSchema schema = schemas.get(definition.version());
        // ALTERs that race propose different definitions under one version.
        if (schema == null || !schema.definition().equals(definition)) {
            schema = remember(schemas, definition.version(), new TableSchema(definition, compiler, layouts));
        }
        return schema;
    }

    /** Returns how a part written under version {@code from} is read under version {@code to}. */
    public SchemaReplay replay(SchemaHistory history, long from, long to) {
        SchemaReplay replay = replays.get(List.of(from, to));
        return replay != null
                ? replay
                : remember(replays, List.of(from, to), new SchemaReplay(history, from, to, compiler));
    }

    /** As {@link #replay}, for a last version that is not committed, and so must not be remembered. */
    public SchemaReplay trialReplay(SchemaHistory history, long from) {
        return new SchemaReplay(history, from, history.current().version(), compiler);
    }

    private static <K, V> V remember(Map<K, V> cache, K key, V value) {
        if (cache.size() >= MOST_ENTRIES) {
            cache.clear();
        }
        cache.put(key, value);
        return value;
    }
}
