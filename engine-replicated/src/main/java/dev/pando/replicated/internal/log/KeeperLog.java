package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Keeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The nodes of one incarnation of a log, and the requests that read and append entries. It has no state of its own.
 *
 * <pre>
 * PATH/pando-log/INCARNATION       says which incarnation is current; see {@link LogPath}
 * PATH/INCARNATION/tip/N-HASH      the last entry's index and hash; readers watch this directory
 * PATH/INCARNATION/tip/turn-N-ID   ephemeral: a writer that has been losing races since entry N
 * PATH/INCARNATION/entries/N       the entries that are not trimmed yet
 * PATH/INCARNATION/checkpoints/    see {@link Checkpoints}
 * PATH/INCARNATION/active/         ephemeral nodes of the log's users
 * </pre>
 */
public final class KeeperLog {
    /** The most entries that one {@link #readAfter} returns. */
    public static final int READ_BATCH = 256;

    public static final String ACTIVE = "active";

    static final String TIP = "tip";
    static final String ENTRIES = "entries";
    static final String TURN_PREFIX = "turn-";

    private static final Pattern TIP_NAME = Pattern.compile("[0-9]{1,18}-.*");

    private final Keeper keeper;
    private final String path;
    private final Hash128 incarnation;
    private final String root;

    /**
     * What follows a position.
     *
     * @param isTrimmed whether the next entry is gone, so that only a checkpoint leads on
     * @param turns the names of the turns that writers have taken
     */
    public record Reading(List<LogEntry> entries, boolean isTrimmed, long lastIndex, List<String> turns) {}

    /** What came of an attempt to append. */
    enum Appended {
        WON,
        LOST,
        /** Nothing happened, because the writer's turn had ended with its session. */
        NO_TURN
    }

    public KeeperLog(Keeper keeper, String path, Hash128 incarnation) {
        this.keeper = keeper;
        this.path = path;
        this.incarnation = incarnation;
        this.root = path + "/" + incarnation;
    }

    public Hash128 incarnation() {
        return incarnation;
    }

    public String path() {
        return path;
    }

    public Checkpoints checkpoints() {
        return new Checkpoints(keeper, this);
    }

    /** Returns the path of a node under this incarnation. */
    public String node(String name) {
        return root() + "/" + name;
    }

    /**
     * Reads at most {@code limit} entries.
     *
     * @param watcher run once when the tip next moves
     * @throws PandoException TABLE_IS_READ_ONLY if ZooKeeper lacks or contradicts the history up to {@code position}
     */
    public Reading readAfter(LogPosition position, int limit, Optional<Runnable> watcher) {
        Optional<List<String>> names = listTip(watcher);
        if (names.filter(found -> leadsOn(found, position)).isEmpty()) {
            refresh();
            names = listTip(watcher);
        }
        List<String> tip = names.orElseThrow(() -> lostHistory("the log is gone"));
        if (!leadsOn(tip, position)) {
            throw lostHistory("its tip is %s, but this node has %s".formatted(tip, tipName(position)));
        }
        long last = lastIndex(tip);
        List<String> turns =
                tip.stream().filter(name -> name.startsWith(TURN_PREFIX)).toList();
        List<LogEntry> entries = new ArrayList<>();
        for (LogPosition at = position; at.index() < last && entries.size() < limit; ) {
            Optional<LogEntry> entry = read(at.index() + 1);
            if (entry.isEmpty()) {
                return new Reading(entries, entries.isEmpty(), last, turns);
            }
            if (!entry.get().previous().equals(at)) {
                throw lostHistory(entryPath(at.index() + 1) + " follows another entry than this node has");
            }
            entries.add(entry.get());
            at = entry.get().position();
        }
        return new Reading(entries, false, last, turns);
    }

    /** Returns an entry, unless it is trimmed or still to come. */
    public Optional<LogEntry> read(long index) {
        return keeper.read(entryPath(index)).map(bytes -> LogEntry.decode(bytes, entryPath(index)));
    }

    /** Returns the index of the last entry that ZooKeeper has now. */
    public long readLastIndex() {
        refresh();
        return lastIndex(listTip(Optional.empty()).orElse(List.of()));
    }

    /** Makes the reads that follow current. A read may be stale, but not one that follows a transaction. */
    public void refresh() {
        keeper.transact(List.of(new Keeper.Check(root)));
    }

    /** Fills the entry's slot if that is the next, and ends the writer's turn if it has one. */
    Appended tryAppend(LogEntry entry, Optional<String> turn) {
        List<Keeper.Operation> operations = new ArrayList<>(List.of(
                new Keeper.Delete(tipPath(entry.previous())),
                Keeper.Create.empty(tipPath(entry.position())),
                Keeper.Create.persistent(entryPath(entry.position().index()), entry.bytes())));
        turn.ifPresent(name -> operations.add(new Keeper.Delete(turnPath(name))));
        return keeper.transact(operations)
                .map(refusal ->
                        turn.isPresent() && refusal.index() == operations.size() - 1 ? Appended.NO_TURN : Appended.LOST)
                .orElse(Appended.WON);
    }

    void takeTurn(String name) {
        keeper.transact(List.of(new Keeper.Create(turnPath(name), new byte[0], true)));
    }

    void giveUpTurn(String name) {
        keeper.transact(List.of(new Keeper.Delete(turnPath(name))));
    }

    public PandoException lostHistory(String problem) {
        return new PandoException(
                ErrorCode.TABLE_IS_READ_ONLY,
                "ZooKeeper does not have this node's history at %s: %s".formatted(path, problem));
    }

    String root() {
        return root;
    }

    String entryPath(long index) {
        return node(ENTRIES) + "/" + index;
    }

    String tipPath(LogPosition position) {
        return node(TIP) + "/" + tipName(position);
    }

    static long lastIndex(List<String> tip) {
        return tip.stream()
                .filter(name -> TIP_NAME.matcher(name).matches())
                .mapToLong(name -> Long.parseLong(name.substring(0, name.indexOf('-'))))
                .max()
                .orElse(-1);
    }

    private Optional<List<String>> listTip(Optional<Runnable> watcher) {
        return watcher.isPresent() ? keeper.children(node(TIP), watcher.get()) : keeper.children(node(TIP));
    }

    private static boolean leadsOn(List<String> tip, LogPosition position) {
        return lastIndex(tip) > position.index() || tip.contains(tipName(position));
    }

    private String turnPath(String name) {
        return node(TIP) + "/" + name;
    }

    private static String tipName(LogPosition position) {
        return position.index() + "-" + position.hash();
    }
}
