package dev.pando.testkit.internal.cluster;

import dev.pando.Configuration;
import dev.pando.Pando;
import dev.pando.core.internal.failure.Failures;
import dev.pando.internal.configuration.NodeSettings;
import dev.pando.internal.node.Node;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Reaches two members of the public API that are hidden from applications, because they name internal types. */
final class PandoAccess {
    private static final MethodHandle NEW_PANDO;
    private static final MethodHandle SETTINGS;

    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Pando.class, MethodHandles.lookup());
            NEW_PANDO =
                    lookup.findConstructor(Pando.class, MethodType.methodType(void.class, Node.class, Runnable.class));
            SETTINGS = lookup.findVirtual(Configuration.class, "settings", MethodType.methodType(NodeSettings.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("pando-testkit needs pando of the same version", e);
        }
    }

    private PandoAccess() {}

    static Pando newPando(Node node, Runnable close) {
        try {
            return (Pando) NEW_PANDO.invokeExact(node, close);
        } catch (Throwable e) {
            throw Failures.asError(e);
        }
    }

    static NodeSettings settings(Configuration configuration) {
        try {
            return (NodeSettings) SETTINGS.invokeExact(configuration);
        } catch (Throwable e) {
            throw Failures.asError(e);
        }
    }
}
