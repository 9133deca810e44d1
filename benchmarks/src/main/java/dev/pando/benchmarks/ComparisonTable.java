package dev.pando.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Comparisons as a Markdown table, padded so that it reads as well on a terminal. */
record ComparisonTable(String title, List<Comparison> rows) {
    /** Returns the peers that any row has. */
    List<Engine> peers() {
        return Stream.of(Engine.CLICKHOUSE, Engine.DUCKDB)
                .filter(peer -> rows.stream().anyMatch(row -> row.has(peer)))
                .toList();
    }

    String toMarkdown() {
        List<Engine> engines =
                Stream.concat(Stream.of(Engine.PANDO), peers().stream()).toList();
        List<String> header = new ArrayList<>(List.of(title, "runs"));
        engines.forEach(engine -> header.add(engine.toString()));
        peers().forEach(peer -> header.add("to " + peer));
        engines.forEach(engine -> header.add("first, " + engine));
        List<List<String>> lines = new ArrayList<>(List.of(header));
        for (Comparison row : rows) {
            List<String> cells = new ArrayList<>(List.of(row.name(), Integer.toString(row.rounds())));
            engines.forEach(engine -> cells.add(row.has(engine) ? figure(row.median(engine)) : ""));
            peers().forEach(peer -> cells.add(row.has(peer) ? ratio(row, peer) : ""));
            engines.forEach(engine -> cells.add(row.has(engine) && row.rounds() > 1 ? figure(row.first(engine)) : ""));
            lines.add(cells);
        }
        return align(lines);
    }

    /** Returns a line for each peer, with the geometric mean of the ratios and the worst of them. */
    String summary() {
        StringBuilder text = new StringBuilder();
        for (Engine peer : peers()) {
            List<Comparison> shared = rows.stream().filter(row -> row.has(peer)).toList();
            ToDoubleFunction<Comparison> ratio = row -> row.ratioTo(peer).ofMedians();
            Comparison worst = Collections.max(shared, Comparator.comparingDouble(ratio));
            text.append(String.format(
                    Locale.ROOT,
                    "- To %s over %d queries: geometric mean %.2f, of first runs %.2f; worst %.2f (%s)%n",
                    peer,
                    shared.size(),
                    geometricMean(shared, ratio),
                    geometricMean(shared, row -> row.first(Engine.PANDO) / row.first(peer)),
                    ratio.applyAsDouble(worst),
                    worst.name()));
        }
        return text.toString();
    }

    private static double geometricMean(List<Comparison> rows, ToDoubleFunction<Comparison> value) {
        return Math.exp(
                rows.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value);
    }

    private static String ratio(Comparison row, Engine peer) {
        Comparison.Ratio ratio = row.ratioTo(peer);
        String spread = row.rounds() > 1 ? String.format(Locale.ROOT, " (%.2f-%.2f)", ratio.low(), ratio.high()) : "";
        return String.format(Locale.ROOT, "%.2f%s", ratio.ofMedians(), spread);
    }

    private static String align(List<List<String>> lines) {
        int[] widths = IntStream.range(0, lines.get(0).size())
                .map(column -> lines.stream()
                        .mapToInt(cells -> cells.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        List<List<String>> ruled = new ArrayList<>(lines);
        ruled.add(
                1,
                IntStream.range(0, widths.length)
                        .mapToObj(column -> "-".repeat(widths[column] - 1) + (column == 0 ? "-" : ":"))
                        .toList());
        StringBuilder text = new StringBuilder();
        for (List<String> cells : ruled) {
            for (int column = 0; column < widths.length; column++) {
                String cell = cells.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                text.append("| ")
                        .append(column == 0 ? cell + padding : padding + cell)
                        .append(' ');
            }
            text.append("|\n");
        }
        return text.toString();
    }
}
