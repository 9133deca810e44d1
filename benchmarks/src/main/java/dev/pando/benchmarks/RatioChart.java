package dev.pando.benchmarks;

import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.stream.DoubleStream;

/**
 * Draws each query's ratios to the peers on a logarithmic axis, as SVG. It has no background, and its colours are of middle
 * brightness, so it reads on a light page and on a dark one.
 */
final class RatioChart {
    private static final int WIDTH = 720;
    private static final int LEFT = 190;
    private static final int RIGHT = WIDTH - 30;
    private static final int TOP = 66;
    private static final int ROW_HEIGHT = 20;
    private static final String INK = "#767d86";

    private final ComparisonTable table;
    private final StringBuilder svg = new StringBuilder();
    private final int bottom;
    /** The ends of the axis, as powers of two. */
    private final int lowest;

    private final int highest;

    private RatioChart(ComparisonTable table) {
        this.table = table;
        this.bottom = TOP + ROW_HEIGHT * table.rows().size();
        DoubleSummaryStatistics powers = table.rows().stream()
                .flatMap(row -> table.peers().stream().filter(row::has).map(row::ratioTo))
                .flatMapToDouble(ratio -> DoubleStream.of(ratio.low(), ratio.ofMedians(), ratio.high()))
                .map(RatioChart::log2)
                .summaryStatistics();
        this.lowest = (int) Math.min(-1, Math.floor(powers.getMin()));
        this.highest = (int) Math.max(1, Math.ceil(powers.getMax()));
    }

    static String draw(ComparisonTable table) {
        return new RatioChart(table).draw();
    }

    private String draw() {
        svg.append(String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img' font-family='sans-serif' font-size='13' fill='%s'>%n",
                WIDTH,
                bottom + 28,
                INK));
        svg.append("<title>Pando's time over each peer's, by query</title>\n");
        drawHeading();
        drawAxis();
        for (int i = 0; i < table.rows().size(); i++) {
            drawRow(table.rows().get(i), TOP + ROW_HEIGHT * (i + 0.5));
        }
        return svg.append("</svg>\n").toString();
    }

    private void drawHeading() {
        text(10, 18, "start", "Pando's time over the peer's: median, and 10th to 90th percentile");
        double x = RIGHT - 180;
        for (Engine peer : table.peers()) {
            mark(peer, x, 18);
            text(x + 10, 18, "start", peer.toString());
            x += 110;
        }
        text(x(1) - 8, TOP - 14, "end", "← Pando is faster");
        text(x(1) + 8, TOP - 14, "start", "slower →");
    }

    private void drawAxis() {
        for (int power = lowest; power <= highest; power++) {
            double x = x(Math.pow(2, power));
            line(x, TOP, x, bottom, INK, power == 0 ? 1 : 0.3);
            text(x, bottom + 14, "middle", (power < 0 ? "1/" : "") + (1L << Math.abs(power)));
        }
    }

    private void drawRow(Comparison row, double middle) {
        text(LEFT - 12, middle, "end", row.name());
        line(LEFT, middle, RIGHT, middle, INK, 0.12);
        for (Engine peer : table.peers()) {
            if (row.has(peer)) {
                Comparison.Ratio ratio = row.ratioTo(peer);
                double y = middle + (peer == Engine.CLICKHOUSE ? -3 : 3);
                line(x(ratio.low()), y, x(ratio.high()), y, colour(peer), 1);
                mark(peer, x(ratio.ofMedians()), y);
            }
        }
    }

    /** The peers differ in shape as well as in colour. */
    private void mark(Engine peer, double x, double y) {
        svg.append(String.format(
                Locale.ROOT,
                "<rect x='%.1f' y='%.1f' width='8' height='8' rx='%d' fill='%s'/>%n",
                x - 4,
                y - 4,
                peer == Engine.CLICKHOUSE ? 4 : 0,
                colour(peer)));
    }

    private void line(double fromX, double fromY, double toX, double toY, String colour, double opacity) {
        svg.append(String.format(
                Locale.ROOT,
                "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' opacity='%.2f'/>%n",
                fromX,
                fromY,
                toX,
                toY,
                colour,
                opacity));
    }

    private void text(double x, double middle, String anchor, String text) {
        svg.append(String.format(
                Locale.ROOT,
                "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>%n",
                x,
                middle + 4,
                anchor,
                text.replace("&", "&amp;").replace("<", "&lt;")));
    }

    private double x(double ratio) {
        return LEFT + (RIGHT - LEFT) * (log2(ratio) - lowest) / (highest - lowest);
    }

    private static String colour(Engine peer) {
        return peer == Engine.CLICKHOUSE ? "#d9730d" : "#2f81f7";
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }
}
