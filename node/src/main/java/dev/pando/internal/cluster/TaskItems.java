package dev.pando.internal.cluster;

import dev.pando.core.Address;
import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.binary.Hash128;
import java.util.Map;
import java.util.function.Consumer;

/** The items of the log of tasks, and what each does to the queue. */
final class TaskItems {
    private TaskItems() {}

    static byte[] task(ClusterTask task) {
        return item("task", task::write);
    }

    static byte[] claim(Hash128 id, String tablePath, Address host) {
        return item("claim", out -> {
            id.write(out);
            out.writeString(tablePath);
            out.writeString(host.toString());
        });
    }

    static byte[] giveUp(Hash128 id, String tablePath) {
        return item("give-up", out -> {
            id.write(out);
            out.writeString(tablePath);
        });
    }

    static byte[] results(Address host, Map<Hash128, HostResult> results) {
        return item("results", out -> {
            out.writeString(host.toString());
            out.writeMap(results, id -> id.write(out), result -> result.write(out));
        });
    }

    static byte[] gap(Address host, HostResult result) {
        return item("gap", out -> {
            out.writeString(host.toString());
            result.write(out);
        });
    }

    static Consumer<TaskQueue> decode(byte[] item) {
        ByteReader in = new ByteReader(item);
        String kind = in.readString();
        return switch (kind) {
            case "task" -> {
                ClusterTask task = ClusterTask.read(in);
                yield queue -> queue.add(task);
            }
            case "claim" -> {
                Hash128 id = Hash128.read(in);
                String tablePath = in.readString();
                Address host = Address.parse(in.readString());
                yield queue -> queue.update(id, task -> task.withClaim(tablePath, host));
            }
            case "give-up" -> {
                Hash128 id = Hash128.read(in);
                String tablePath = in.readString();
                yield queue -> queue.update(id, task -> task.givingUp(tablePath));
            }
            case "results" -> {
                Address host = Address.parse(in.readString());
                Map<Hash128, HostResult> results = in.readMap(() -> Hash128.read(in), () -> HostResult.read(in));
                yield queue -> results.forEach((id, result) -> queue.update(id, task -> task.withResult(host, result)));
            }
            case "gap" -> {
                Address host = Address.parse(in.readString());
                HostResult result = HostResult.read(in);
                yield queue -> queue.skipGap(host, result);
            }
            default -> throw ByteReader.unknownKind("cluster task item", kind);
        };
    }

    private static byte[] item(String kind, Consumer<ByteWriter> contents) {
        ByteWriter out = new ByteWriter();
        out.writeString(kind);
        contents.accept(out);
        return out.toByteArray();
    }
}
