package dev.pando.testkit.lab;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A report as rows of one measure each, in sections, which the table and the page both show. */
record Figures(LabReport report) {
    /** One measure, with a value for each candidate. A negative one is unknown. */
    record Measure(String label, List<Double> values, DoubleFunction<String> unit) {
        String text(int candidate) {
            return values.get(candidate) < 0 ? "-" : unit.apply(values.get(candidate));
        }

        /** Returns how a candidate compares with the first, or nothing for that one. */
        String ratio(int candidate) {
            return candidate == 0 || values.get(0) <= 0 || values.get(candidate) < 0
                    ? ""
                    : String.format(Locale.ROOT, "%.2fx", values.get(candidate) / values.get(0));
        }
    }

    List<String> names() {
        return report.candidates().stream().map(LabReport.Result::name).toList();
    }

    Map<String, List<Measure>> sections() {
        Map<String, List<Measure>> sections = new LinkedHashMap<>();
        sections.put(
                "Table",
                List.of(
                        measure("size", LabReport.Result::bytes, Figures::bytes),
                        measure("load", LabReport.Result::loadMillis, Figures::time),
                        measure("merge", LabReport.Result::mergeMillis, Figures::time)));
        sections.put("Query time", ofQueries(LabReport.QueryCost::millis, Figures::time));
        sections.put(
                "Granules read",
                ofQueries(LabReport.QueryCost::granules, count -> String.format(Locale.ROOT, "%,.0f", count)));
        sections.put("Bytes read", ofQueries(LabReport.QueryCost::bytesRead, Figures::bytes));
        sections.put(
                "Size by column",
                report.candidates().stream()
                        .flatMap(result -> result.columnBytes().keySet().stream())
                        .distinct()
                        .map(column -> measure(
                                column, result -> result.columnBytes().getOrDefault(column, -1L), Figures::bytes))
                        .toList());
        sections.values().removeIf(List::isEmpty);
        return sections;
    }

    String toTable() {
        List<List<String>> lines = new ArrayList<>();
        sections().forEach((title, measures) -> {
            lines.add(List.of());
            lines.add(Stream.concat(Stream.of(title), names().stream()).toList());
            measures.forEach(measure -> lines.add(Stream.concat(
                            Stream.of("  " + measure.label()),
                            IntStream.range(0, names().size())
                                    .mapToObj(i ->
                                            measure.text(i) + (i == 0 ? "" : String.format("%9s", measure.ratio(i)))))
                    .toList()));
        });
        int[] widths = IntStream.rangeClosed(0, names().size())
                .map(cell -> lines.stream()
                        .filter(line -> !line.isEmpty())
                        .mapToInt(line -> line.get(cell).length())
                        .max()
                        .orElse(1))
                .toArray();
        return lines.stream()
                .map(line -> IntStream.range(0, line.size())
                        .mapToObj(cell -> {
                            String padding =
                                    " ".repeat(widths[cell] - line.get(cell).length());
                            return cell == 0 ? line.get(cell) + padding : padding + line.get(cell);
                        })
                        .collect(Collectors.joining("    "))
                        .stripTrailing())
                .collect(Collectors.joining("\n", summary() + "\n", "\n"));
    }

    String summary() {
        return String.format(
                Locale.ROOT,
                "%,d rows of %s. All candidates give the same answers. Less is better.",
                report.rows(),
                report.file());
    }

    private List<Measure> ofQueries(ToDoubleFunction<LabReport.QueryCost> figure, DoubleFunction<String> unit) {
        List<LabReport.QueryCost> queries = report.candidates().get(0).queries();
        return IntStream.range(0, queries.size())
                .mapToObj(i -> measure(
                        queries.get(i).name(),
                        result -> figure.applyAsDouble(result.queries().get(i)),
                        unit))
                .toList();
    }

    private Measure measure(String label, ToDoubleFunction<LabReport.Result> figure, DoubleFunction<String> unit) {
        return new Measure(
                label, report.candidates().stream().map(figure::applyAsDouble).toList(), unit);
    }

    private static String bytes(double count) {
        return count < 1e3
                ? String.format(Locale.ROOT, "%.0f B", count)
                : String.format(Locale.ROOT, count < 1e6 ? "%.1f kB" : "%.1f MB", count / (count < 1e6 ? 1e3 : 1e6));
    }

    private static String time(double millis) {
        return String.format(Locale.ROOT, millis < 1e3 ? "%.1f ms" : "%.2f s", millis < 1e3 ? millis : millis / 1e3);
    }
}
