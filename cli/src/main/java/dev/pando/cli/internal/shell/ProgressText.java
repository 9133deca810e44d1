package dev.pando.cli.internal.shell;

import dev.pando.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Puts a statement's progress into words. */
final class ProgressText {
    private static final int BAR_WIDTH = 16;
    private static final List<String> COUNTS = List.of("", " thousand", " million", " billion", " trillion");

    private ProgressText() {}

    /** Returns a line of at most 79 columns. It has a bar if the rows to read are known. */
    static String running(Progress progress) {
        String text = String.format(Locale.ROOT, "%s, %.1f s", rows(progress), seconds(progress.elapsed()));
        if (progress.totalRows() <= progress.readRows()) {
            return text;
        }
        double done = (double) progress.readRows() / (double) progress.totalRows();
        int filled = (int) (done * BAR_WIDTH);
        return String.format(
                Locale.ROOT,
                "%s%s %2d%% %s",
                "█".repeat(filled),
                "░".repeat(BAR_WIDTH - filled),
                (int) (done * 100),
                text);
    }

    static String finished(Duration elapsed, Optional<Progress> progress) {
        return String.format(Locale.ROOT, "Done in %.3f s.", seconds(elapsed))
                + progress.filter(read -> read.readRows() >= 1000)
                        .map(read -> " Read " + rows(read) + ".")
                        .orElse("");
    }

    static double seconds(Duration time) {
        return (double) time.toNanos() / 1e9;
    }

    private static String rows(Progress progress) {
        double rows = (double) progress.readRows();
        return "%s rows, %s rows/s".formatted(count(rows), count(rows / Math.max(1e-6, seconds(progress.elapsed()))));
    }

    private static String count(double amount) {
        int magnitude = 0;
        double scaled = amount;
        for (; scaled >= 999.95 && magnitude + 1 < COUNTS.size(); magnitude++) {
            scaled /= 1000;
        }
        return String.format(Locale.ROOT, magnitude == 0 ? "%.0f%s" : "%.1f%s", scaled, COUNTS.get(magnitude));
    }
}
