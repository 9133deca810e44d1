package dev.pando.internal.seam;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.seam.Keeper.Check;
import dev.pando.core.internal.seam.Keeper.Create;
import dev.pando.core.internal.seam.Keeper.Delete;
import dev.pando.core.internal.seam.Keeper.Operation;
import dev.pando.core.internal.seam.Keeper.Reason;
import dev.pando.core.internal.seam.Keeper.Refusal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** What every binding of {@link Keeper} must do. Each test starts with an empty tree. */
public abstract class KeeperContract {
    /** Returns a client with a session of its own. */
    protected abstract Keeper connect();

    protected abstract void endSession(Keeper keeper);

    protected abstract void stopServer();

    /** Starts the server again, on the data that it had. */
    protected abstract void startServer();

    protected void eventually(BooleanSupplier condition) {
        await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofMinutes(1)).until(condition::getAsBoolean);
    }

    protected static void apply(Keeper keeper, Operation... operations) {
        assertThat(keeper.transact(List.of(operations))).isEmpty();
    }

    @Test
    void transactionAppliesEveryOperationOrNone() {
        Keeper keeper = connect();
        apply(keeper, Create.persistent("/t", new byte[] {7}), Create.empty("/t/b"), Create.empty("/t/a"));

        assertThat(keeper.transact(List.of(Create.empty("/t/c"), Create.empty("/t/a"), new Delete("/t/b"))))
                .contains(new Refusal(1, Reason.NODE_EXISTS));
        assertThat(keeper.transact(List.of(new Delete("/t/a"), new Check("/t"), new Check("/t/a"))))
                .contains(new Refusal(2, Reason.NO_NODE));
        assertThat(keeper.transact(List.of(Create.empty("/u/v")))).contains(new Refusal(0, Reason.NO_NODE));
        assertThat(keeper.transact(List.of(new Delete("/t")))).contains(new Refusal(0, Reason.NOT_EMPTY));
        assertThat(keeper.children("/t")).contains(List.of("a", "b"));
        assertThat(keeper.read("/t").orElseThrow()).containsExactly(7);
        assertThat(keeper.read("/t/a").orElseThrow()).isEmpty();
        assertThat(keeper.read("/u")).isEmpty();
        assertThat(keeper.children("/u")).isEmpty();
        assertThatThrownBy(() -> keeper.read("/t/../u")).hasMessageContaining("BAD_ARGUMENTS");
    }

    @Test
    void watcherRunsOnce() {
        Keeper keeper = connect();
        apply(keeper, Create.empty("/t"), Create.empty("/last"));
        AtomicInteger runs = new AtomicInteger();
        AtomicBoolean lastDeleted = new AtomicBoolean();
        Runnable watcher = runs::incrementAndGet;
        keeper.children("/t", watcher);
        keeper.children("/t", watcher);
        keeper.children("/missing", watcher);
        keeper.children("/last", () -> lastDeleted.set(true));

        apply(keeper, Create.empty("/t/a"));
        apply(keeper, Create.empty("/t/b"), Create.empty("/missing"), Create.empty("/missing/a"));
        apply(keeper, new Delete("/last"));

        eventually(lastDeleted::get);
        assertThat(runs).hasValue(1);
    }

    @Test
    void ephemeralNodeEndsWithItsSession() {
        Keeper owner = connect();
        Keeper observer = connect();
        apply(owner, Create.empty("/t"), new Create("/t/alive", new byte[0], true));
        assertThat(observer.transact(List.of(new Check("/t/alive")))).isEmpty();

        endSession(owner);

        eventually(() -> observer.children("/t").equals(Optional.of(List.of())));
    }

    @Test
    void oversizedRequestIsRefusedUnsent() {
        Keeper keeper = connect();
        byte[] large = new byte[Keeper.MAX_REQUEST_BYTES - 1024];
        List<Operation> twice = List.of(Create.persistent("/a", large), Create.persistent("/b", large));
        List<Operation> countless = Collections.nCopies(300_000, new Check("/a"));

        assertThatThrownBy(() -> keeper.transact(twice)).hasMessageContaining("BAD_ARGUMENTS");
        assertThatThrownBy(() -> keeper.transact(countless)).hasMessageContaining("BAD_ARGUMENTS");
        apply(keeper, Create.persistent("/a", large));
        assertThat(keeper.read("/a").orElseThrow()).hasSameSizeAs(large);
    }

    @Test
    void outageFailsCallsAndLosesNothing() {
        Keeper keeper = connect();
        apply(keeper, Create.empty("/kept"));
        AtomicInteger watches = new AtomicInteger();
        keeper.children("/kept", watches::incrementAndGet);
        List<Boolean> connected = new CopyOnWriteArrayList<>();
        keeper.onConnectionChange(() -> connected.add(keeper.isConnected()));

        stopServer();
        eventually(() -> connected.contains(false));
        assertThatThrownBy(() -> keeper.read("/kept")).hasMessageContaining("KEEPER_EXCEPTION");
        assertThatThrownBy(() -> apply(keeper, new Delete("/kept"))).hasMessageContaining("KEEPER_EXCEPTION");

        startServer();
        eventually(() -> connected.get(connected.size() - 1));
        assertThat(keeper.read("/kept")).isPresent();
        assertThat(watches).hasValue(0);
    }
}
