package dev.pando.mergetree.internal.activity;

import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Clock;
import dev.pando.core.internal.seam.Monitor;
import dev.pando.core.internal.seam.Seams;
import dev.pando.mergetree.internal.state.CommittedPart;
import dev.pando.mergetree.internal.state.PartName;
import dev.pando.mergetree.internal.state.Recipe;
import dev.pando.mergetree.internal.state.Transition;
import dev.pando.mergetree.internal.state.WrittenPart;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** One table's running rewrites and latest events. Any thread may use it. */
public final class Activity {
    public static final int MOST_EVENTS = 1000;

    private final Clock clock;
    private final Monitor monitor;
    private final List<RunningRewrite> running = new ArrayList<>();
    private final Deque<PartEvent> events = new ArrayDeque<>();

    public Activity(Seams seams) {
        this.clock = seams.clock();
        this.monitor = seams.scheduler().newMonitor();
    }

    public List<RunningRewrite> running() {
        return monitor.call(() -> List.copyOf(running));
    }

    /** Returns the latest events, oldest first. */
    public List<PartEvent> events() {
        return monitor.call(() -> List.copyOf(events));
    }

    /** Records a change that has only added and removed parts. */
    public void record(Transition transition) {
        transition.removed().forEach(part -> record(PartEvent.Kind.REMOVED, part));
        transition.added().forEach(part -> record(PartEvent.Kind.NEW, part));
    }

    public void recordDownload(CommittedPart part) {
        record(PartEvent.Kind.DOWNLOADED, part);
    }

    /** Shows a rewrite as running until the result is closed. */
    public Rewrite start(Recipe recipe, PartName result) {
        RunningRewrite rewrite = new RunningRewrite(recipe, result, clock.now());
        monitor.run(() -> running.add(rewrite));
        return new Rewrite(rewrite);
    }

    /** A rewrite that is running. One that is closed with no result was called off, and leaves no event. */
    public final class Rewrite implements AutoCloseable {
        private final RunningRewrite shown;

        private Rewrite(RunningRewrite shown) {
            this.shown = shown;
        }

        public void succeeded(Optional<WrittenPart> result) {
            record(shown, result, Optional.empty());
        }

        public void failed(PandoException error) {
            record(shown, Optional.empty(), Optional.of(error));
        }

        @Override
        public void close() {
            monitor.run(() -> running.remove(shown));
        }
    }

    private void record(PartEvent.Kind kind, CommittedPart part) {
        add(new PartEvent(
                kind,
                clock.now(),
                Duration.ZERO,
                part.partName(),
                Optional.of(part.files()),
                List.of(),
                Optional.empty()));
    }

    private void record(RunningRewrite rewrite, Optional<WrittenPart> files, Optional<PandoException> error) {
        Instant now = clock.now();
        add(new PartEvent(
                rewrite.isMutation() ? PartEvent.Kind.MUTATED : PartEvent.Kind.MERGED,
                now,
                Duration.between(rewrite.startedAt(), now),
                rewrite.result(),
                files,
                rewrite.sources(),
                error));
    }

    private void add(PartEvent event) {
        monitor.run(() -> {
            if (events.size() == MOST_EVENTS) {
                events.removeFirst();
            }
            events.addLast(event);
        });
    }
}
