package dev.pando.mergetree.internal.table;

import dev.pando.core.column.Column;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.ColumnCodec;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.execution.QueryContext;
import dev.pando.core.internal.storage.Insert;
import dev.pando.mergetree.internal.state.Change;
import dev.pando.mergetree.internal.state.TableState;
import java.util.Optional;

/** Works out what tells a repeat of an inserted block. */
final class InsertIdentity {
    private static final int ROWS_AT_ONCE = 8192;

    private InsertIdentity() {}

    /** The block's place in its statement is part of its identity, so that equal blocks of one insert all count. */
    static Optional<Change.Identity> of(Insert insert, TableState state) {
        QueryContext context = insert.context();
        String token = context.get(WriteSettings.INSERT_DEDUPLICATION_TOKEN);
        if (!isKept(context, state)) {
            return Optional.empty();
        }
        Hash128 hash = Hash128.ofEncoded(out -> {
            out.writeVarLong(insert.blockIndex());
            if (token.isEmpty()) {
                out.writeVarLong(insert.rows().rowCount());
                context.workers()
                        .limitedTo(insert.rows().rowCount() / 10_000)
                        .map(insert.given(), InsertIdentity::hash)
                        .forEach(column -> column.write(out));
            } else {
                out.writeString(token);
            }
        });
        return Optional.of(new Change.Identity(hash, !token.isEmpty()));
    }

    static boolean isKept(QueryContext context, TableState state) {
        return WriteSettings.deduplicates(context)
                && (!context.get(WriteSettings.INSERT_DEDUPLICATION_TOKEN).isEmpty()
                        || state.deduplicationWindow() > 0);
    }

    private static Hash128 hash(Insert.Given given) {
        Column column = given.values();
        Hash128.Digest digest = new Hash128.Digest();
        ByteWriter bytes = new ByteWriter();
        bytes.writeVarLong(given.columnId());
        bytes.writeBytes(given.omitted().toByteArray());
        digest.add(bytes.array(), 0, bytes.size());
        for (int from = 0; from < column.size(); from += ROWS_AT_ONCE) {
            bytes.truncate(0);
            ColumnCodec.write(bytes, column.slice(from, Math.min(column.size(), from + ROWS_AT_ONCE)));
            digest.add(bytes.array(), 0, bytes.size());
        }
        return digest.finish();
    }
}
