package dev.pando.micrometer;

import dev.pando.Pando;
import dev.pando.core.Metric;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;

/**
 * Registers {@link Pando#metrics} as meters: {@code PartsActive} as the gauge {@code pando.parts.active}, and the event
 * {@code InsertedRows} as the counter {@code pando.events.inserted.rows}. The meters last as long as the node is reachable,
 * and any thread may read them. Micrometer is an optional dependency, which the application adds.
 */
public final class PandoMetrics implements MeterBinder {
    private final Pando db;
    private final Tags tags;

    /** Takes tags that tell this node from the others in the JVM. */
    public PandoMetrics(Pando db, Tag... tags) {
        this.db = db;
        this.tags = Tags.of(tags);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Metric metric : db.metrics()) {
            String name = metric.name().replaceAll("(?=[A-Z])", ".").toLowerCase(Locale.ROOT);
            if (metric.isCounter()) {
                FunctionCounter.builder("pando.events" + name, metric, Metric::value)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            } else {
                Gauge.builder("pando" + name, metric, Metric::value)
                        .description(metric.description())
                        .tags(tags)
                        .register(registry);
            }
        }
    }
}
