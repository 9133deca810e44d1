package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Envelope;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Keeper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The checkpoints of one log, which let a reader start without the entries before them.
 *
 * <pre>
 * checkpoints/N.K      chunk K of the state after entry N
 * checkpoints/N        its manifest, which is written last
 * checkpoints/from-N   the first entry that is not trimmed, so that the entries need never be listed
 * </pre>
 */
public final class Checkpoints {
    static final String DIRECTORY = "checkpoints";

    private static final Envelope MANIFEST = new Envelope("PCHK", 1);
    private static final String FIRST_PREFIX = "from-";
    private static final Pattern MANIFEST_NAME = Pattern.compile("[0-9]{1,18}");
    private static final int CHUNK_BYTES = 384 * 1024;

    /** Few enough that a request stays within its limit under the longest path. */
    private static final int DELETES_AT_ONCE = 100;

    private final Keeper keeper;
    private final KeeperLog log;

    Checkpoints(Keeper keeper, KeeperLog log) {
        this.keeper = keeper;
        this.log = log;
    }

    public Checkpoint readLatest() {
        long index = manifests(list()).max().orElseThrow(() -> log.lostHistory("it has no checkpoint"));
        ByteReader manifest = MANIFEST.open(read(Long.toString(index)), node(Long.toString(index)));
        LogPosition position = LogPosition.read(manifest);
        ByteWriter state = new ByteWriter();
        for (int chunk = 0, chunks = manifest.readVarInt(); chunk < chunks; chunk++) {
            state.write(read(index + "." + chunk));
        }
        byte[] bytes = state.toByteArray();
        if (!Hash128.of(bytes).equals(Hash128.read(manifest))) {
            throw new PandoException(
                    ErrorCode.CHECKSUM_DOESNT_MATCH, node(Long.toString(index)) + " does not match its chunks");
        }
        return new Checkpoint(position, bytes);
    }

    /** Returns the index of the first entry that is not trimmed. */
    public long firstEntry() {
        return firstEntry(list());
    }

    /**
     * Adds a checkpoint, then removes the older ones and the entries up to the one before it. The entries in between
     * stay, so that a reader which is a little behind needs no checkpoint.
     */
    void add(Checkpoint checkpoint) {
        transactions(checkpoint).forEach(keeper::transact);
        List<String> names = list();
        long latest = manifests(names).max().orElseThrow(() -> log.lostHistory("it has no checkpoint"));
        trim(
                firstEntry(names),
                manifests(names).filter(index -> index < latest).max().orElse(-1));
        deleteAll(names.stream()
                .filter(name -> !name.startsWith(FIRST_PREFIX) && Long.parseLong(name.split("\\.", -1)[0]) < latest));
    }

    /** Returns the transactions that write a checkpoint, in order. */
    List<List<Keeper.Operation>> transactions(Checkpoint checkpoint) {
        byte[] state = checkpoint.state();
        long index = checkpoint.position().index();
        int chunks = Math.max(1, (state.length + CHUNK_BYTES - 1) / CHUNK_BYTES);
        List<List<Keeper.Operation>> transactions = new ArrayList<>();
        for (int chunk = 0; chunk < chunks; chunk++) {
            byte[] bytes =
                    Arrays.copyOfRange(state, chunk * CHUNK_BYTES, Math.min(state.length, (chunk + 1) * CHUNK_BYTES));
            transactions.add(new ArrayList<>(List.of(Keeper.Create.persistent(node(index + "." + chunk), bytes))));
        }
        transactions.get(chunks - 1).add(Keeper.Create.persistent(node(Long.toString(index)), MANIFEST.seal(out -> {
            checkpoint.position().write(out);
            out.writeVarLong(chunks);
            Hash128.of(state).write(out);
        })));
        return transactions;
    }

    Keeper.Operation markFirstEntry(long index) {
        return Keeper.Create.empty(node(FIRST_PREFIX + index));
    }

    /** Deletes entries together with the mark of the first, so that two trimmers cannot confuse each other. */
    void trim(long first, long last) {
        for (long from = first; from <= last; from += DELETES_AT_ONCE) {
            long end = Math.min(last + 1, from + DELETES_AT_ONCE);
            List<Keeper.Operation> operations =
                    new ArrayList<>(List.of(new Keeper.Delete(node(FIRST_PREFIX + from)), markFirstEntry(end)));
            LongStream.range(from, end).forEach(index -> operations.add(new Keeper.Delete(log.entryPath(index))));
            if (keeper.transact(operations).isPresent()) {
                return;
            }
        }
    }

    private void deleteAll(Stream<String> names) {
        List<Keeper.Operation> deletes = names.<Keeper.Operation>map(name -> new Keeper.Delete(node(name)))
                .toList();
        for (int from = 0; from < deletes.size(); from += DELETES_AT_ONCE) {
            keeper.transact(deletes.subList(from, Math.min(deletes.size(), from + DELETES_AT_ONCE)));
        }
    }

    private long firstEntry(List<String> names) {
        return names.stream()
                .filter(name -> name.startsWith(FIRST_PREFIX))
                .map(name -> Long.parseLong(name.substring(FIRST_PREFIX.length())))
                .findFirst()
                .orElseThrow(() -> log.lostHistory("it does not say where its entries start"));
    }

    private static LongStream manifests(List<String> names) {
        return names.stream().filter(MANIFEST_NAME.asMatchPredicate()).mapToLong(Long::parseLong);
    }

    private List<String> list() {
        return keeper.children(log.node(DIRECTORY)).orElseThrow(() -> log.lostHistory("the log is gone"));
    }

    private byte[] read(String name) {
        return keeper.read(node(name))
                .orElseThrow(() ->
                        new PandoException(ErrorCode.KEEPER_EXCEPTION, node(name) + " was replaced while it was read"));
    }

    private String node(String name) {
        return log.node(DIRECTORY) + "/" + name;
    }
}
