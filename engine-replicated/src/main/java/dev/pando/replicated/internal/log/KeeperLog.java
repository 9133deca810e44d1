package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Keeper.Create;
import dev.pando.core.internal.seam.Keeper.Delete;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The nodes of one incarnation of a log, and the requests that read and change them. It has no state of its own.
 *
 * <pre>
 * PATH/pando-log/INCARNATION       says which incarnation is current
 * PATH/INCARNATION/tip/N-HASH      the last entry's index and hash; readers watch this directory
 * PATH/INCARNATION/entries/N       from 1
 * PATH/INCARNATION/...             directories that the log's user asked for
 * </pre>
 */
public final class KeeperLog {
    /** The most entries that one {@link #readAfter} returns. */
    public static final int READ_BATCH = 256;

    private static final String POINTER = "pando-log";
    private static final String TIP = "tip";
    private static final String ENTRIES = "entries";
    private static final int DELETE_BATCH = 500;
    private static final int DELETE_ATTEMPTS = 5;

    private final Keeper keeper;
    private final String path;
    private final Hash128 incarnation;

    public KeeperLog(Keeper keeper, String path, Hash128 incarnation) {
        this.keeper = keeper;
        this.path = path;
        this.incarnation = incarnation;
    }

    /** Returns a path without its last slash, or fails if ZooKeeper would not take it. */
    public static String checkPath(String path) {
        String trimmed = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        boolean isValid = trimmed.startsWith("/")
                && trimmed.length() <= 1024
                && trimmed.chars()
                        .noneMatch(character -> Character.isISOControl(character)
                                || (character >= 0xD800 && character <= 0xF8FF)
                                || character >= 0xFFF0)
                && Arrays.stream(trimmed.substring(1).split("/", -1))
                        .noneMatch(segment -> segment.matches("|\\.|\\.\\.|" + POINTER));
        if (!isValid) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%s is no path in ZooKeeper: it must look like '/clickhouse/tables/t', in at most 1024 characters"
                            .formatted(Quoting.string(path)));
        }
        return trimmed;
    }

    /** Returns the log at a path, after creating it with one entry of {@code firstItems} if there is none. */
    public static KeeperLog findOrCreate(
            Keeper keeper, Scheduler random, String path, List<String> directories, List<byte[]> firstItems) {
        while (true) {
            Optional<Hash128> current =
                    keeper.children(path + "/" + POINTER).map(children -> readPointer(path, children));
            if (current.isPresent()) {
                return new KeeperLog(keeper, path, current.get());
            }
            KeeperLog log = new KeeperLog(keeper, path, Hash128.random(random));
            if (log.tryCreate(directories, LogEntry.after(log.origin(), random.randomLong(), firstItems))) {
                return log;
            }
        }
    }

    public Hash128 incarnation() {
        return incarnation;
    }

    /** Returns the position of a reader that has no entry yet. */
    public LogPosition origin() {
        return new LogPosition(0, incarnation);
    }

    /** Returns the path of a node under this incarnation. */
    public String node(String name) {
        return root() + "/" + name;
    }

    /**
     * Returns the next entries, up to {@link #READ_BATCH} of them.
     *
     * @param watcher run once when the tip next moves
     * @throws PandoException TABLE_IS_READ_ONLY if ZooKeeper lacks or contradicts the history up to {@code position}
     */
    public List<LogEntry> readAfter(LogPosition position, Optional<Runnable> watcher) {
        List<String> tips = (watcher.isPresent()
                        ? keeper.children(node(TIP), watcher.get())
                        : keeper.children(node(TIP)))
                .orElseThrow(() -> lostHistory("the log is gone"));
        long last = tips.stream()
                .filter(name -> name.matches("[0-9]{1,18}-.*"))
                .mapToLong(name -> Long.parseLong(name.substring(0, name.indexOf('-'))))
                .max()
                .orElse(-1);
        if (last <= position.index() && !tips.contains(tipName(position))) {
            throw lostHistory("its tip is %s, but this node has %s".formatted(tips, tipName(position)));
        }
        List<LogEntry> entries = new ArrayList<>();
        for (LogPosition at = position; at.index() < last && entries.size() < READ_BATCH; ) {
            String entryPath = entryPath(at.index() + 1);
            LogEntry entry = LogEntry.decode(
                    keeper.read(entryPath).orElseThrow(() -> lostHistory(entryPath + " is missing")), entryPath);
            if (!entry.previous().equals(at)) {
                throw lostHistory(entryPath + " follows another entry than this node has");
            }
            entries.add(entry);
            at = entry.position();
        }
        return entries;
    }

    /** Returns true if this call filled the entry's slot, and false if the slot was no longer the next. */
    public boolean tryAppend(LogEntry entry) {
        return keeper.transact(List.of(
                        new Delete(tipPath(entry.previous())), Create.empty(tipPath(entry.position())), create(entry)))
                .isEmpty();
    }

    /** Frees the path for a new log, and then removes this incarnation, to which nobody appends any more. */
    public void destroy(long lastIndex) {
        String pointer = path + "/" + POINTER;
        if (keeper.transact(List.of(new Delete(pointer + "/" + incarnation), new Delete(pointer)))
                .isPresent()) {
            // Whoever freed the path is removing the rest.
            return;
        }
        deleteTree(node(TIP));
        for (long first = 1; first <= lastIndex; first += DELETE_BATCH) {
            List<Keeper.Operation> deletes = LongStream.rangeClosed(
                            first, Math.min(lastIndex, first + DELETE_BATCH - 1))
                    .<Keeper.Operation>mapToObj(index -> new Delete(entryPath(index)))
                    .toList();
            keeper.transact(deletes);
        }
        deleteTree(root());
        keeper.transact(List.of(new Delete(path)));
    }

    PandoException lostHistory(String problem) {
        return new PandoException(
                ErrorCode.TABLE_IS_READ_ONLY,
                "ZooKeeper does not have this node's history at %s: %s".formatted(path, problem));
    }

    private boolean tryCreate(List<String> directories, LogEntry first) {
        for (int end = path.indexOf('/', 1); ; end = path.indexOf('/', end + 1)) {
            String ancestor = end < 0 ? path : path.substring(0, end);
            if (keeper.read(ancestor).isEmpty()) {
                keeper.transact(List.of(Create.empty(ancestor)));
            }
            if (end < 0) {
                break;
            }
        }
        List<Keeper.Operation> creates = new ArrayList<>();
        Stream.of(
                        path + "/" + POINTER,
                        path + "/" + POINTER + "/" + incarnation,
                        root(),
                        node(TIP),
                        node(ENTRIES),
                        tipPath(first.position()))
                .forEach(node -> creates.add(Create.empty(node)));
        directories.forEach(directory -> creates.add(Create.empty(node(directory))));
        creates.add(create(first));
        return keeper.transact(creates).isEmpty();
    }

    /** Ephemeral nodes may come and go under it meanwhile, hence the attempts. */
    private void deleteTree(String node) {
        for (int attempt = 0; attempt < DELETE_ATTEMPTS; attempt++) {
            if (keeper.transact(List.of(new Delete(node)))
                    .filter(refusal -> refusal.reason() == Keeper.Reason.NOT_EMPTY)
                    .isEmpty()) {
                return;
            }
            keeper.children(node).orElse(List.of()).forEach(child -> deleteTree(node + "/" + child));
        }
    }

    private static Hash128 readPointer(String path, List<String> children) {
        return children.stream()
                .flatMap(name -> Hash128.parse(name).stream())
                .findFirst()
                .orElseThrow(() -> new PandoException(
                        ErrorCode.KEEPER_EXCEPTION, "%s/%s names no incarnation of a log".formatted(path, POINTER)));
    }

    private Create create(LogEntry entry) {
        return Create.persistent(entryPath(entry.position().index()), entry.bytes());
    }

    private String root() {
        return path + "/" + incarnation;
    }

    private String entryPath(long index) {
        return node(ENTRIES) + "/" + index;
    }

    private String tipPath(LogPosition position) {
        return node(TIP) + "/" + tipName(position);
    }

    private static String tipName(LogPosition position) {
        return position.index() + "-" + position.hash();
    }
}
