package dev.pando.replicated.internal.replica;

import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import dev.pando.core.internal.file.DurableFiles;
import dev.pando.core.internal.seam.Disk;
import dev.pando.core.internal.setting.Setting;
import dev.pando.mergetree.internal.log.TableRuntime;
import dev.pando.mergetree.internal.store.PartStore;
import dev.pando.replicated.internal.exchange.Peers;
import dev.pando.replicated.internal.inventory.Inventory;
import dev.pando.replicated.internal.state.Author;
import dev.pando.replicated.internal.state.Member;
import dev.pando.replicated.internal.state.SharedState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the parts of one run of a replica share. */
record Run(TableRuntime runtime, SharedServices node, ReplicaIdentity identity, Author author, Inventory inventory) {
    SharedState state() {
        return inventory.state();
    }

    <T> T setting(Setting<T> setting) {
        return state().table().definition().settings().get(setting);
    }

    Disk disk() {
        return runtime.seams().disk();
    }

    Path directory(String name) {
        return runtime.environment().directory().resolve(name);
    }

    List<Member> others() {
        return List.copyOf(state().members().minus(identity.name()).values());
    }

    <T> T ask(
            Member peer,
            Peers.Question question,
            Consumer<ByteWriter> request,
            Duration timeout,
            Peers.ReplyReader<T> reader) {
        return node.peers().ask(identity.source(peer.name()), peer.address(), question, request, timeout, reader);
    }

    /** Makes parts the replica's own, as far as they are wanted, from directories that are synced and verified. */
    void install(List<Hash128> ids, Function<Hash128, Path> directories) {
        inventory.addWanted(ids, wanted -> {
            DurableFiles.createDirectories(disk(), PartStore.partsDirectory(runtime.environment()));
            for (Hash128 id : wanted) {
                disk().delete(runtime.store().directory(id));
                disk().rename(directories.apply(id), runtime.store().directory(id));
            }
            disk().syncDirectory(PartStore.partsDirectory(runtime.environment()));
        });
    }
}
