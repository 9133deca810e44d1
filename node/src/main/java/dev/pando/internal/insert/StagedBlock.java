package dev.pando.internal.insert;

import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.storage.Insert;
import dev.pando.core.table.TableName;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A block that is on disk, with what materialized views made of it.
 *
 * @param origin what identifies the block even where its table remembers nothing: a token or a delivery
 */
record StagedBlock(Insert.Staged rows, InsertTally.Size size, Optional<Hash128> origin, List<Derived> derived) {
    private static final Logger LOG = LoggerFactory.getLogger(StagedBlock.class);

    /** The {@code index}th block that a view made. */
    record Derived(TableName view, int index, StagedBlock block) {}

    /**
     * Commits the block, then those of its views. A duplicate still goes on to them, under identities that follow from
     * the first commit's, so a retry completes an insert that stopped halfway, and doubles nothing.
     */
    void commit(Optional<Hash128> derivedIdentity, InsertTally tally) {
        int next = 0;
        try {
            Insert.Outcome outcome = rows.commit(derivedIdentity);
            tally.count(size, outcome);
            Optional<Hash128> identity =
                    outcome.identity().or(() -> derivedIdentity).or(() -> origin);
            while (next < derived.size()) {
                commit(derived.get(next++), identity, tally);
            }
        } finally {
            derived.subList(next, derived.size()).forEach(rest -> rest.block.discard());
        }
    }

    void discard() {
        try {
            rows.discard();
        } catch (PandoException e) {
            LOG.warn("Cannot delete the files of a failed insert until the next start", e);
        }
        derived.forEach(child -> child.block.discard());
    }

    private static void commit(Derived child, Optional<Hash128> source, InsertTally tally) {
        try {
            child.block.commit(
                    source.map(identity -> Hash128.ofEncoded(out -> {
                        identity.write(out);
                        out.writeString(child.view.toSql());
                        out.writeVarLong(child.index);
                    })),
                    tally);
        } catch (PandoException e) {
            throw e.withContext("The rows are stored, but not what the view %s made of them".formatted(child.view));
        }
    }
}
