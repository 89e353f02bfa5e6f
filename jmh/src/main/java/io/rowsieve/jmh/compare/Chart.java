package io.rowsieve.jmh.compare;

import com.google.errorprone.annotations.FormatMethod;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws ratios, each with a range, on a logarithmic axis. */
final class Chart {
    private static final String OURS = "How many times faster Rowsieve is (peer time over ours, log scale)";
    private static final int WIDTH = 885;
    private static final int PLOT_LEFT = 445;
    private static final int PLOT_RIGHT = WIDTH - 80;
    private static final int PLOT_TOP = 92;
    private static final int ROW_HEIGHT = 24;
    private static final double[] TICKS = {0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};

    /** The chart paints its own background, since a page's theme need not be the one that the browser reports. */
    private static final String STYLE = """
            <style>
              text { font: 13px system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #1f2328 }
              .title { font-size: 16px; font-weight: 600 }
              .figure { font-weight: 600 }
              .quiet { font-size: 12px; fill: #59636e }
              .page { fill: #ffffff; stroke: #d1d9e0 }
              .grid { stroke: #e6eaef }
              .parity { stroke: #59636e }
              .ratio { fill: #0969da }
              .range { opacity: 0.3 }
              @media (prefers-color-scheme: dark) {
                text { fill: #f0f6fc }
                .quiet { fill: #9198a1 }
                .page { fill: #0d1117; stroke: #3d444d }
                .grid { stroke: #262c36 }
                .parity { stroke: #9198a1 }
                .ratio { fill: #4493f8 }
                .range { opacity: 0.45 }
              }
            </style>
            """;

    private record Row(String name, String peer, double ratio, double low, double high) {}

    /** The title, the heading of the names, and what the dots and the ranges stand for. */
    private record Labels(String title, String names, String dot, String range) {}

    private final List<Row> rows;
    private final Labels labels;
    private final double least;
    private final double most;
    private final StringBuilder svg = new StringBuilder();

    static Chart ofCases(List<Outcome> outcomes) {
        return ofCases(outcomes, new Labels(OURS, "Case", "geometric mean", "worst to best setting"));
    }

    /** In some of these cases it is Comet that is timed against Spark. */
    static Chart ofClocks(List<Outcome> outcomes) {
        String title = "How many times faster Rowsieve and Comet are by the clock (log scale)";
        return ofCases(outcomes, new Labels(title, "Case", "geometric mean", "worst to best query"));
    }

    private static Chart ofCases(List<Outcome> outcomes, Labels labels) {
        return new Chart(
                outcomes.stream()
                        .map(outcome -> new Row(
                                outcome.of().name(),
                                outcome.of().peer(),
                                outcome.figure(),
                                outcome.lowest(),
                                outcome.highest()))
                        .toList(),
                labels);
    }

    static Chart ofLines(Outcome outcome) {
        List<Row> rows = new ArrayList<>();
        for (Line line : outcome.lines()) {
            double uncertainty = new Outcome(outcome.of(), List.of(line)).uncertainty();
            double spread = Double.isNaN(uncertainty) ? 1 : uncertainty;
            rows.add(new Row(
                    line.params().replace('=', ' '),
                    outcome.of().peer(),
                    line.ratio(),
                    line.ratio() / spread,
                    line.ratio() * spread));
        }
        return new Chart(rows, new Labels(OURS, outcome.of().name(), "ratio of the means", "95% interval"));
    }

    private Chart(List<Row> rows, Labels labels) {
        this.rows = rows;
        this.labels = labels;
        double low = 1;
        double high = 2;
        for (Row row : rows) {
            low = Math.min(low, row.low);
            high = Math.max(high, row.high);
        }
        this.least = low / 1.3;
        this.most = high * 1.1;
    }

    String toSvg() {
        int bottom = PLOT_TOP + rows.size() * ROW_HEIGHT;
        int height = bottom + 34;
        svg.setLength(0);
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' role='img'>",
                WIDTH, height, WIDTH, height);
        add("<title>Speed of Rowsieve relative to its peers</title>");
        svg.append(STYLE);
        add("<rect class='page' x='0.5' y='0.5' width='%d' height='%d' rx='8'/>", WIDTH - 1, height - 1);
        text("title", 20, 32, "start", labels.title);
        drawLegend(56);
        text("quiet", 20, PLOT_TOP - 8, "start", labels.names);
        text("quiet", 215, PLOT_TOP - 8, "start", "Against");
        for (double tick : TICKS) {
            if (tick >= least && tick <= most) {
                verticalLine(tick == 1 ? "parity" : "grid", x(tick), PLOT_TOP - 4, bottom);
                text(
                        "quiet",
                        x(tick),
                        bottom + 18,
                        "middle",
                        BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString() + "x");
            }
        }
        for (int row = 0; row < rows.size(); row++) {
            drawRow(rows.get(row), PLOT_TOP + row * ROW_HEIGHT + ROW_HEIGHT / 2);
        }
        add("</svg>");
        return svg.toString();
    }

    private void drawLegend(int y) {
        dot(25, y);
        text("quiet", 36, y + 4, "start", labels.dot);
        range(152, 178, y);
        text("quiet", 188, y + 4, "start", labels.range);
    }

    private void drawRow(Row row, int y) {
        text("name", 20, y + 4, "start", row.name);
        text("quiet", 215, y + 4, "start", row.peer);
        add("<line class='grid' x1='%d' x2='%d' y1='%d' y2='%d'/>", PLOT_LEFT, PLOT_RIGHT, y, y);
        range(x(row.low), x(row.high), y);
        dot(x(row.ratio), y);
        text("figure", WIDTH - 20, y + 4, "end", Tables.ratio(row.ratio));
    }

    private double x(double ratio) {
        return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * Math.log(ratio / least) / Math.log(most / least);
    }

    private void dot(double x, int y) {
        add("<circle class='ratio' cx='%.1f' cy='%d' r='5'/>", x, y);
    }

    private void range(double from, double to, int y) {
        add("<rect class='range ratio' x='%.1f' y='%d' width='%.1f' height='8' rx='2'/>", from, y - 4, to - from);
    }

    private void verticalLine(String style, double x, int top, int bottom) {
        add("<line class='%s' x1='%.1f' x2='%.1f' y1='%d' y2='%d'/>", style, x, x, top, bottom);
    }

    private void text(String style, double x, int y, String anchor, String content) {
        String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
        add("<text class='%s' x='%.1f' y='%d' text-anchor='%s'>%s</text>", style, x, y, anchor, escaped);
    }

    @FormatMethod
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
