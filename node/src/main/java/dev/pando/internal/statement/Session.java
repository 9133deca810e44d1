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
