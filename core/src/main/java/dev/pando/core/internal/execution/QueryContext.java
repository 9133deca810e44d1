package dev.pando.core.internal.execution;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.seam.Scheduler;
import dev.pando.core.internal.setting.Setting;
import dev.pando.core.internal.setting.Settings;
import java.time.Instant;
import java.time.ZoneId;

/**
 * What one statement runs under. Any thread may use it.
 *
 * @param database where unqualified table names are looked up
 * @param zone the time zone of times whose type names none
 * @param now the value of {@code now()}
 * @param control what stops the statement; contexts derived from this one share it
 */
public record QueryContext(
        Settings settings, String database, ZoneId zone, Instant now, Scheduler scheduler, QueryControl control) {
    public QueryContext(Settings settings, String database, ZoneId zone, Instant now, Scheduler scheduler) {
        this(settings, database, zone, now, scheduler, new QueryControl());
    }

    public <T> T get(Setting<T> setting) {
        return settings.get(setting);
    }

    public QueryContext withSettings(Settings newSettings) {
        return new QueryContext(newSettings, database, zone, now, scheduler, control);
    }

    public QueryContext withDatabase(String newDatabase) {
        return new QueryContext(settings, newDatabase, zone, now, scheduler, control);
    }

    public QueryContext withZone(ZoneId newZone) {
        return new QueryContext(settings, database, newZone, now, scheduler, control);
    }

    public QueryContext withNow(Instant newNow) {
        return new QueryContext(settings, database, zone, newNow, scheduler, control);
    }

    public QueryContext withControl(QueryControl newControl) {
        return new QueryContext(settings, database, zone, now, scheduler, newControl);
    }

    /** Returns the threads that the statement may use. */
    public Workers workers() {
        int threads = get(CoreSettings.MAX_THREADS).intValue();
        return new Workers(scheduler, threads == 0 ? scheduler.parallelism() : threads);
    }

    /** Fails if the statement must stop. Long work calls it once for each block. */
    public void checkNotCancelled() {
        control.check();
        if (scheduler.isInterrupted()) {
            throw new PandoException(ErrorCode.QUERY_WAS_CANCELLED, "The query's thread was interrupted");
        }
    }
}
