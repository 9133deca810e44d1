package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.text.Quoting;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A replica's ephemeral node, which says that it is running and whether it is willing to choose merges, and its view of
 * the others'. They only save work and inform users; no safety rests on them.
 *
 * <p>A node is named after one run of a replica, so a restarted replica does not wait out its old session.
 */
final class Presence implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);
    private static final String MERGING = "-merging";

    private final Keeper keeper;
    private final KeeperLog log;
    private final String ownName;
    private final Runnable onChange;
    private final Job job;
    private final Runnable watcher;
    private final Registration connectionListener;
    private volatile Wish wish = Wish.ABSENT;
    private volatile List<String> nodes = List.of();

    /** What a replica wants the others to see. */
    enum Wish {
        ABSENT,
        ACTIVE,
        ACTIVE_AND_MERGING
    }

    Presence(SharedServices node, KeeperLog log, Author author, Runnable onChange) {
        this.keeper = node.keeper();
        this.log = log;
        this.ownName = nodeName(author);
        this.onChange = onChange;
        this.job = node.logPool().newJob("announce replica", this::refresh);
        this.watcher = job::trigger;
        this.connectionListener = keeper.onConnectionChange(watcher);
    }

    /** Asks ZooKeeper which members are running now. */
    static List<Member> readActive(Keeper keeper, KeeperLog log, Collection<Member> members) {
        List<String> listed = keeper.children(log.node(KeeperLog.ACTIVE)).orElse(List.of());
        return members.stream().filter(member -> isAmong(listed, member)).toList();
    }

    List<Member> readActive(Collection<Member> members) {
        return readActive(keeper, log, members);
    }

    void announce(Wish newWish) {
        if (wish != newWish) {
            wish = newWish;
            job.trigger();
        }
    }

    /** Returns whether a member was running when ZooKeeper was last heard from. */
    boolean isActive(Member member) {
        return isAmong(nodes, member);
    }

    /** Returns whether this replica is the first of the willing members, by name. */
    boolean isChosenToMerge(Collection<Member> members) {
        List<String> listed = nodes;
        return listed.contains(ownName + MERGING)
                && members.stream()
                        .map(member -> nodeName(member.author()))
                        .filter(name -> listed.contains(name + MERGING))
                        .findFirst()
                        .equals(Optional.of(ownName));
    }

    @Override
    public void close() {
        connectionListener.close();
        job.close();
        wish = Wish.ABSENT;
        try {
            if (keeper.isConnected()) {
                reconcile(keeper.children(log.node(KeeperLog.ACTIVE)).orElse(List.of()));
            }
        } catch (PandoException e) {
            LOG.debug("{} stays until its session ends", ownName, e);
        }
    }

    /** If this replica's node has to change, the watcher brings another look. */
    private void refresh() {
        Optional<List<String>> listed = keeper.children(log.node(KeeperLog.ACTIVE), watcher);
        nodes = listed.orElse(List.of());
        listed.ifPresent(this::reconcile);
        onChange.run();
    }

    private void reconcile(List<String> listed) {
        Wish wanted = wish;
        List<Keeper.Operation> operations = new ArrayList<>();
        for (Wish shown : List.of(Wish.ACTIVE, Wish.ACTIVE_AND_MERGING)) {
            String name = ownName + (shown == Wish.ACTIVE ? "" : MERGING);
            String path = log.node(KeeperLog.ACTIVE) + "/" + name;
            if (listed.contains(name) != (shown == wanted)) {
                operations.add(shown == wanted ? new Keeper.Create(path, new byte[0], true) : new Keeper.Delete(path));
            }
        }
        if (!operations.isEmpty() && keeper.transact(operations).isPresent()) {
            // The listing was stale.
            job.trigger();
        }
    }

    private static boolean isAmong(List<String> listed, Member member) {
        String name = nodeName(member.author());
        return listed.contains(name) || listed.contains(name + MERGING);
    }

    private static String nodeName(Author author) {
        return Quoting.pathSegment(author.replica()) + "-" + HexFormat.of().toHexDigits(author.epoch());
    }
}
