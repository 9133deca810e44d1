package dev.pando.replicated.internal.log;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A path in ZooKeeper, which has one current incarnation of a log or none. */
public record LogPath(Keeper keeper, String path) {
    private static final String POINTER = "pando-log";
    private static final int LONGEST = 1024;
    private static final int DELETE_ATTEMPTS = 5;

    /** Returns a table's path without its last slash, or fails if it cannot be one. */
    public static String check(String path) {
        String checked = checkNode(path);
        if ((checked + "/").contains("/" + POINTER + "/")) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%s is no path for a table: %s is Pando's own name".formatted(Quoting.string(path), POINTER));
        }
        return checked;
    }

    /** Returns a path without its last slash, or fails if ZooKeeper would not take it. */
    public static String checkNode(String path) {
        String trimmed = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        boolean isValid = trimmed.startsWith("/")
                && trimmed.length() <= LONGEST
                && trimmed.chars()
                        .noneMatch(character -> Character.isISOControl(character)
                                || (character >= 0xD800 && character <= 0xF8FF)
                                || character >= 0xFFF0)
                && Arrays.stream(trimmed.substring(1).split("/", -1))
                        .noneMatch(segment -> segment.matches("|\\.|\\.\\."));
        if (!isValid) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "%s is no path in ZooKeeper: it must look like '/clickhouse/tables/t', in at most %d characters"
                            .formatted(Quoting.string(path), LONGEST));
        }
        return trimmed;
    }

    public Optional<KeeperLog> find() {
        return keeper.children(pointer())
                .map(children -> new KeeperLog(
                        keeper,
                        path,
                        children.stream()
                                .flatMap(name -> Hash128.parse(name).stream())
                                .findFirst()
                                .orElseThrow(() -> new PandoException(
                                        ErrorCode.KEEPER_EXCEPTION, pointer() + " names no incarnation of a log"))));
    }

    /**
     * Returns the log, after creating it if there is none.
     *
     * @param index the position that a new log starts at
     * @param firstState gives the state at such a position
     */
    public KeeperLog findOrCreate(Scheduler random, long index, Function<LogPosition, byte[]> firstState) {
        while (true) {
            Optional<KeeperLog> current = find();
            if (current.isPresent()) {
                return current.get();
            }
            KeeperLog log = new KeeperLog(keeper, path, Hash128.random(random));
            LogPosition origin = new LogPosition(index, log.incarnation());
            if (tryCreate(log, new Checkpoint(origin, firstState.apply(origin)))) {
                return log;
            }
        }
    }

    /** Frees the path for a new log, and then removes this incarnation, to which nobody may append any more. */
    public void destroy(KeeperLog log) {
        if (keeper.transact(
                        List.of(new Keeper.Delete(pointer() + "/" + log.incarnation()), new Keeper.Delete(pointer())))
                .isPresent()) {
            // Whoever freed the path is removing the rest.
            return;
        }
        long last = KeeperLog.lastIndex(keeper.children(log.node(KeeperLog.TIP)).orElse(List.of()));
        deleteTree(log.node(KeeperLog.TIP));
        log.checkpoints().trim(log.checkpoints().firstEntry(), last);
        deleteTree(log.root());
        keeper.transact(List.of(new Keeper.Delete(path)));
    }

    /** The pointer comes last, so that nobody finds a log without its checkpoint. A small one takes one transaction. */
    private boolean tryCreate(KeeperLog log, Checkpoint first) {
        List<List<Keeper.Operation>> transactions = log.checkpoints().transactions(first);
        List<Keeper.Operation> frame = new ArrayList<>();
        Stream.concat(
                        missingAncestors().stream(),
                        Stream.of(
                                log.root(),
                                log.node(KeeperLog.TIP),
                                log.tipPath(first.position()),
                                log.node(KeeperLog.ENTRIES),
                                log.node(KeeperLog.ACTIVE),
                                log.node(Checkpoints.DIRECTORY)))
                .forEach(node -> frame.add(Keeper.Create.empty(node)));
        frame.add(log.checkpoints().markFirstEntry(first.position().index() + 1));
        transactions.get(0).addAll(0, frame);
        transactions
                .get(transactions.size() - 1)
                .addAll(List.of(
                        Keeper.Create.empty(pointer()), Keeper.Create.empty(pointer() + "/" + log.incarnation())));
        for (int i = 0; i < transactions.size(); i++) {
            if (keeper.transact(transactions.get(i)).isPresent()) {
                if (i > 0) {
                    deleteTree(log.root());
                }
                return false;
            }
        }
        return true;
    }

    private List<String> missingAncestors() {
        List<String> missing = new ArrayList<>();
        for (String node = path;
                !node.isEmpty() && keeper.read(node).isEmpty();
                node = node.substring(0, node.lastIndexOf('/'))) {
            missing.add(0, node);
        }
        return missing;
    }

    /** Ephemeral nodes may come and go under it meanwhile, hence the attempts. */
    private void deleteTree(String node) {
        for (int attempt = 0; attempt < DELETE_ATTEMPTS; attempt++) {
            keeper.children(node).orElse(List.of()).forEach(child -> deleteTree(node + "/" + child));
            if (keeper.transact(List.of(new Keeper.Delete(node)))
                    .filter(refusal -> refusal.reason() == Keeper.Reason.NOT_EMPTY)
                    .isEmpty()) {
                return;
            }
        }
    }

    private String pointer() {
        return path + "/" + POINTER;
    }
}
