package dev.pando.internal.statement;

import static java.util.Objects.requireNonNull;

import dev.pando.core.internal.setting.Settings;
import dev.pando.internal.catalog.NodeCatalog;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** What USE and SET change. Any thread may use one; a statement sees it as it was when the statement began. */
public final class Session {
    private final AtomicReference<Settings> settings = new AtomicReference<>(Settings.NONE);
    private volatile String database = NodeCatalog.DEFAULT_DATABASE;

    private final boolean isEmbedded;

    /** Starts the session of a client that has no claim on the node's files. */
    public Session() {
        this(false);
    }

    private Session(boolean isEmbedded) {
        this.isEmbedded = isEmbedded;
    }

    /** Starts the session of the application that runs the node, which may name any path. */
    public static Session embedded() {
        return new Session(true);
    }

    boolean isEmbedded() {
        return isEmbedded;
    }

    public String database() {
        return database;
    }

    public Settings settings() {
        return requireNonNull(settings.get());
    }

    void use(String newDatabase) {
        database = newDatabase;
    }

    void change(UnaryOperator<Settings> change) {
        settings.updateAndGet(change);
    }
}
