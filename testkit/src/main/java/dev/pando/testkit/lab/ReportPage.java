package dev.pando.testkit.lab;

import dev.pando.testkit.internal.html.Html;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws each measure as a chart, with a bar for each candidate. */
record ReportPage(Figures figures) {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#777777");
    private static final String HEAD = """
        <!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Pando lab</title>
        <style>
        body { font: 14px system-ui, sans-serif; margin: 2em; color: #222; background: #fff }
        section { display: grid; grid-template-columns: repeat(auto-fill, minmax(27em, 1fr)); gap: 1.2em 3em }
        h2 { margin-top: 1.6em; border-bottom: 1px solid #ddd }
        table { width: 100%; table-layout: fixed; border-spacing: 0 2px; font-variant-numeric: tabular-nums }
        caption { text-align: left; font-weight: 600; overflow-wrap: anywhere }
        th { width: 9em; text-align: left; font-weight: normal; overflow-wrap: anywhere }
        td + td { width: 5.5em; text-align: right; white-space: nowrap }
        td:last-child { width: 4.5em; color: #666 }
        div { height: 1em; min-width: 1px }
        </style>
        <h1>Pando lab</h1>
        """;

    String toHtml() {
        StringBuilder page = new StringBuilder(HEAD)
                .append("<p>")
                .append(Html.escape(figures.summary()))
                .append(" Each chart has its own scale, and ratios are to the first candidate.</p>\n");
        figures.sections().forEach((title, measures) -> {
            page.append("<h2>").append(title).append("</h2>\n<section>\n");
            measures.forEach(measure -> page.append(chart(measure)));
            page.append("</section>\n");
        });
        return page.append("</html>\n").toString();
    }

    private String chart(Figures.Measure measure) {
        double greatest = Math.max(Double.MIN_VALUE, Collections.max(measure.values()));
        return IntStream.range(0, measure.values().size())
                .mapToObj(i -> String.format(
                        Locale.ROOT,
                        "<tr><th>%s<td><div style=\"width:%.1f%%;background:%s\"></div><td>%s<td>%s%n",
                        Html.escape(figures.names().get(i)),
                        100 * Math.max(0, measure.values().get(i)) / greatest,
                        COLOURS.get(i % COLOURS.size()),
                        measure.text(i),
                        measure.ratio(i)))
                .collect(Collectors.joining(
                        "", "<table><caption>" + Html.escape(measure.label()) + "</caption>\n", "</table>\n"));
    }
}
