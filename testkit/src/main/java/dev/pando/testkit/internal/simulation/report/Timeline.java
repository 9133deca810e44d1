package dev.pando.testkit.internal.simulation.report;

import dev.pando.testkit.internal.html.Html;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The events of a run, and a page that shows them from top to bottom with a lane for each node. */
public final class Timeline {
    private static final String STYLE = """
            body { font: 14px system-ui, sans-serif; margin: 1.5em; color: #1c2330; background: #fff }
            h1 { font-size: 1.3em }
            pre { padding: .8em; background: #f3f4f6; white-space: pre-wrap; overflow-wrap: anywhere }
            table { width: 100%; table-layout: fixed; border-spacing: 0 }
            thead th { position: sticky; top: 0; padding: .5em; color: #fff; background: #1c2330 }
            thead th:first-child { width: 7em }
            tbody th { padding-right: .8em; font: 12px monospace; text-align: right; color: #5b6472 }
            td { padding: 1px 4px; border-left: 1px solid #d4d8de }
            td.down { background: #e2e4e8 }
            td div { padding: 2px 6px; font: 12px monospace; border-left: 4px solid; overflow-wrap: anywhere }
            div.call { border-color: #2f6fd0; background: #eaf1fc }
            div.reply { border-color: #2c8a4b; background: #eaf7ee }
            div.error { border-color: #b7791f; background: #fdf4e0 }
            div.fault { border-color: #8a3fc7; background: #f4ebfc; font-weight: bold }
            div.violation { border-color: #7d1010; background: #c42424; color: #fff; font-weight: bold }
            """;

    private final List<Event> events = new ArrayList<>();

    /** What an event is, which decides its colour. */
    public enum Kind {
        CALL,
        REPLY,
        ERROR,
        FAULT,
        VIOLATION
    }

    private record Event(Duration at, String lane, Kind kind, String text, Set<String> lanesDown) {}

    /** Adds an event that is no earlier than the last. The lanes of the nodes that are down just then are shaded. */
    public void add(Duration at, String lane, Kind kind, String text, Set<String> lanesDown) {
        events.add(new Event(at, lane, kind, text, lanesDown));
    }

    /** Returns a page that needs no other file. Lanes that are not among {@code nodes} come after them. */
    public String toHtml(String title, String summary, List<String> nodes) {
        Set<String> lanes = new LinkedHashSet<>(nodes);
        events.forEach(event -> lanes.add(event.lane()));
        StringBuilder page = new StringBuilder("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8"><title>%1$s</title><style>
                %2$s</style></head><body><h1>%1$s</h1><pre>%3$s</pre>
                <p>Calls are blue, replies green, errors amber and faults violet. A lane is grey while its node is down.</p>
                <table><thead><tr><th>seconds</th>""".formatted(Html.escape(title), STYLE, Html.escape(summary)));
        lanes.forEach(lane -> page.append("<th>").append(Html.escape(lane)).append("</th>"));
        page.append("</tr></thead><tbody>\n");
        for (Event event : events) {
            page.append(
                    String.format(Locale.ROOT, "<tr><th>%.4f</th>", event.at().toNanos() / 1e9));
            for (String lane : lanes) {
                page.append(event.lanesDown().contains(lane) ? "<td class=\"down\">" : "<td>");
                if (lane.equals(event.lane())) {
                    page.append("<div class=\"%s\">%s</div>"
                            .formatted(event.kind().name().toLowerCase(Locale.ROOT), Html.escape(event.text())));
                }
                page.append("</td>");
            }
            page.append("</tr>\n");
        }
        return page.append("</tbody></table></body></html>\n").toString();
    }
}
