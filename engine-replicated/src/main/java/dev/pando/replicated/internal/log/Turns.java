package dev.pando.replicated.internal.log;

import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Deadline;
import dev.pando.core.internal.seam.Seams;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps a writer that is further from ZooKeeper from losing every race. After two losses it takes a turn, and all
 * yield to the oldest turn for a while. Turns only order the attempts; no safety rests on them. One job uses this.
 */
final class Turns {
    private static final int LOSSES_BEFORE_TURN = 2;

    /** How long a turn is honoured. Its writer may have stalled, or be unaware of it after a lost reply. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    private final KeeperLog log;
    private final Clock clock;
    private final String ownSuffix;
    private final Map<String, Deadline> honouredUntil = new HashMap<>();
    private List<String> oldestFirst = List.of();
    private int losses;

    Turns(KeeperLog log, Seams seams) {
        this.log = log;
        this.clock = seams.clock();
        this.ownSuffix = "-" + HexFormat.of().toHexDigits(seams.scheduler().randomLong());
    }

    void onListed(List<String> turns) {
        oldestFirst = turns.isEmpty() ? List.of() : turns.stream().sorted().toList();
        honouredUntil.keySet().retainAll(turns);
    }

    Optional<String> own() {
        return oldestFirst.stream().filter(name -> name.endsWith(ownSuffix)).findFirst();
    }

    /** Takes a turn if that is due, and returns how long to wait for an older one unless the tip moves first. */
    Optional<Duration> beforeAppending(LogPosition position) {
        if (losses >= LOSSES_BEFORE_TURN && own().isEmpty()) {
            // Padded, so that names sort by age.
            String name = KeeperLog.TURN_PREFIX + String.format(Locale.ROOT, "%019d", position.index()) + ownSuffix;
            log.takeTurn(name);
            onListed(Stream.concat(oldestFirst.stream(), Stream.of(name)).toList());
        }
        for (String turn : oldestFirst) {
            if (turn.endsWith(ownSuffix)) {
                break;
            }
            Deadline end = honouredUntil.computeIfAbsent(turn, name -> clock.deadline(PATIENCE));
            if (!end.hasPassed()) {
                return Optional.of(end.remaining());
            }
        }
        return Optional.empty();
    }

    void onAppended(KeeperLog.Appended result) {
        if (result == KeeperLog.Appended.LOST) {
            losses++;
        } else {
            forgetOwn();
        }
    }

    /** Lets the others go on when there is nothing left to append. */
    void onIdle() {
        own().ifPresent(log::giveUpTurn);
        forgetOwn();
    }

    private void forgetOwn() {
        losses = 0;
        onListed(oldestFirst.stream().filter(name -> !name.endsWith(ownSuffix)).toList());
    }
}
