package dev.pando.replicated.internal.replica;

import dev.pando.core.PandoException;
import dev.pando.core.internal.background.BackgroundPool;
import dev.pando.core.internal.background.Job;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.text.Quoting;
import dev.pando.replicated.internal.log.KeeperLog;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A replica's ephemeral nodes, which say that it is running and that it is willing to choose merges, and its view of
 * the others'. They only save work and inform users; no safety rests on them.
 *
 * <p>A node is named after one run of a replica, so a restarted replica does not wait out its old session.
 */
final class Presence implements AutoCloseable {
    static final String ACTIVE = "active";
    private static final String MERGING = "merging";
    static final List<String> DIRECTORIES = List.of(ACTIVE, MERGING);

    private static final Logger LOG = LoggerFactory.getLogger(Presence.class);

    private final Keeper keeper;
    private final KeeperLog log;
    private final String ownNode;
    private final Runnable onChange;
    private final Job job;
    private final Runnable watcher;
    private final Registration connectionListener;
    private volatile Wish wish = Wish.ABSENT;
    private volatile List<String> active = List.of();
    private volatile List<String> merging = List.of();

    /** What a replica wants the others to see. */
    enum Wish {
        ABSENT,
        ACTIVE,
        ACTIVE_AND_MERGING
    }

    Presence(Keeper keeper, KeeperLog log, Author author, BackgroundPool pool, Runnable onChange) {
        this.keeper = keeper;
        this.log = log;
        this.ownNode = nodeName(author);
        this.onChange = onChange;
        this.job = pool.newJob("announce replica", this::refresh);
        this.watcher = job::trigger;
        this.connectionListener = keeper.onConnectionChange(watcher);
    }

    static String nodeName(Author author) {
        return Quoting.pathSegment(author.replica()) + "-" + HexFormat.of().toHexDigits(author.epoch());
    }

    void announce(Wish newWish) {
        if (wish != newWish) {
            wish = newWish;
            job.trigger();
        }
    }

    boolean isActive(Member member) {
        return active.contains(nodeName(member.author()));
    }

    /** Returns whether this replica is the first of the willing members, by name. */
    boolean isChosenToMerge(Collection<Member> members) {
        List<String> willing = merging;
        return members.stream()
                .map(member -> nodeName(member.author()))
                .filter(willing::contains)
                .findFirst()
                .equals(Optional.of(ownNode));
    }

    /** Asks ZooKeeper which members are running now. */
    List<Member> readActive(Collection<Member> members) {
        List<String> nodes = keeper.children(log.node(ACTIVE)).orElse(List.of());
        return members.stream()
                .filter(member -> nodes.contains(nodeName(member.author())))
                .toList();
    }

    /** Counts the members that are running, as they were last seen if ZooKeeper has just gone out of reach. */
    int countActive(Collection<Member> members) {
        try {
            return readActive(members).size();
        } catch (PandoException e) {
            return (int) members.stream().filter(this::isActive).count();
        }
    }

    @Override
    public void close() {
        connectionListener.close();
        job.close();
        try {
            for (String directory : keeper.isConnected() ? DIRECTORIES : List.<String>of()) {
                keeper.transact(List.of(new Keeper.Delete(log.node(directory) + "/" + ownNode)));
            }
        } catch (PandoException e) {
            LOG.debug("{} stays until its session ends", ownNode, e);
        }
    }

    private void refresh() {
        Wish wanted = wish;
        active = reconcile(ACTIVE, wanted != Wish.ABSENT);
        merging = reconcile(MERGING, wanted == Wish.ACTIVE_AND_MERGING);
        onChange.run();
    }

    /** Returns the directory's nodes. If this one's had to be created or deleted, the watcher brings another look. */
    private List<String> reconcile(String directory, boolean wanted) {
        Optional<List<String>> nodes = keeper.children(log.node(directory), watcher);
        if (nodes.isPresent() && nodes.get().contains(ownNode) != wanted) {
            String path = log.node(directory) + "/" + ownNode;
            keeper.transact(List.of(wanted ? new Keeper.Create(path, new byte[0], true) : new Keeper.Delete(path)));
        }
        return nodes.orElse(List.of());
    }
}
