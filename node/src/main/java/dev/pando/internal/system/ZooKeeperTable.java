package dev.pando.internal.system;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.column.Column;
import dev.pando.core.internal.expression.AllowedValues;
import dev.pando.core.internal.expression.Expression;
import dev.pando.core.internal.seam.Keeper;
import dev.pando.core.internal.storage.Relation;
import dev.pando.core.internal.storage.ScanRequest;
import dev.pando.core.type.Types;
import dev.pando.replicated.internal.log.LogPath;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code system.zookeeper}: the children of the nodes that a query names. */
final class ZooKeeperTable {
    private static final Expression PATH = new Expression.Input("path", Types.STRING);

    private ZooKeeperTable() {}

    private record Node(String parent, String name) {
        String path() {
            return (parent.endsWith("/") ? parent : parent + "/") + name;
        }
    }

    static Relation of(Keeper keeper) {
        return new SystemTable<>(request -> namedPaths(request)
                        .distinct()
                        .flatMap(
                                parent -> keeper
                                        .children(parent.equals("/") ? parent : LogPath.checkNode(parent))
                                        .orElse(List.of())
                                        .stream()
                                        .map(name -> new Node(parent, name))))
                .text("name", Node::name)
                .column("value", Types.STRING, node -> keeper.read(node.path()).orElse(new byte[0]))
                .column(
                        "dataLength",
                        Types.INT32,
                        node -> keeper.read(node.path())
                                .map(data -> data.length)
                                .orElse(0))
                .column(
                        "numChildren",
                        Types.INT32,
                        node -> keeper.children(node.path()).map(List::size).orElse(0))
                .text("path", Node::parent);
    }

    private static Stream<String> namedPaths(ScanRequest request) {
        Column paths = request.filter()
                .flatMap(filter -> AllowedValues.of(filter, PATH, request.compiler()))
                .orElseThrow(() -> new PandoException(
                        ErrorCode.BAD_ARGUMENTS,
                        "A query of system.zookeeper needs the condition path = '…' or path IN (…)"));
        return IntStream.range(0, paths.size()).mapToObj(row -> String.valueOf(paths.get(row)));
    }
}
