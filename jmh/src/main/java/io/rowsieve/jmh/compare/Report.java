package io.rowsieve.jmh.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Collects the lines of a group of cases, and writes its files. */
final class Report {
    private final List<Case> cases;
    private final Path tsv;
    private final Path detailedTsv;
    private final Path markdown;
    private final Path chart;
    private final Map<String, List<Line>> linesByCase = new HashMap<>();

    Report(List<Case> cases, Path folder, String name) {
        this.cases = cases;
        this.tsv = folder.resolve(name + ".tsv");
        this.detailedTsv = folder.resolve(name + "-detail.tsv");
        this.markdown = folder.resolve(name + ".md");
        this.chart = folder.resolve(name + ".svg");
    }

    /** Takes in the lines that the last run wrote, if there was one. */
    void readEarlierRun() throws IOException {
        if (Files.exists(detailedTsv)) {
            replace(Files.readAllLines(detailedTsv).stream()
                    .skip(1)
                    .map(Line::parse)
                    .toList());
        }
    }

    /** Adds lines, in place of any that their cases had. */
    void replace(List<Line> lines) {
        linesByCase.putAll(lines.stream().collect(Collectors.groupingBy(Line::caseName)));
    }

    List<Outcome> outcomes() {
        return cases.stream()
                .map(of -> new Outcome(of, linesByCase.getOrDefault(of.name(), List.of())))
                .filter(outcome -> !outcome.lines().isEmpty())
                .toList();
    }

    void write() throws IOException {
        List<Outcome> outcomes = outcomes();
        List<String> rows = new ArrayList<>(List.of(Line.HEADER));
        List<String> detailedRows = new ArrayList<>(List.of(Line.DETAILED_HEADER));
        for (Outcome outcome : outcomes) {
            for (Line line : outcome.lines()) {
                rows.add(line.row());
                detailedRows.add(line.detailedRow(outcome.of().target()));
            }
        }
        Files.write(tsv, rows);
        Files.write(detailedTsv, detailedRows);
        Files.writeString(markdown, Tables.markdown(outcomes));
        Files.writeString(chart, Chart.ofCases(outcomes).toSvg());
        List<Outcome> clocks = outcomes.stream()
                .filter(outcome -> outcome.of().name().startsWith("spark-clock"))
                .toList();
        if (!clocks.isEmpty()) {
            Files.writeString(
                    chart.resolveSibling("spark-clock.svg"),
                    Chart.ofClocks(clocks).toSvg());
        }
        for (Outcome outcome : outcomes) {
            if (outcome.of().name().equals("spark-tpch")) {
                Files.writeString(
                        chart.resolveSibling("spark-tpch.svg"),
                        Chart.ofLines(outcome).toSvg());
            }
        }
    }

    String fileNames() {
        return tsv + ", " + detailedTsv.getFileName() + ", " + markdown.getFileName() + " and " + chart.getFileName();
    }
}
