package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Lazy;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the answers of {@code prune}, one after another. */
final class PruneReport {
    record Answer(Path file, long fileBytes, String predicate, FileSelection selection, long bytesRead) {}

    private final boolean json;
    private final boolean namesFiles;
    private final Output out;
    private boolean first = true;

    PruneReport(boolean json, boolean namesFiles, Output out) {
        this.json = json;
        this.namesFiles = namesFiles;
        this.out = out;
    }

    void print(Answer answer) {
        FileSelection selection = answer.selection();
        List<RowRange> groups = selection.rowGroups();
        int[] keep = selection.keptGroups();
        long rows = groups.stream().mapToLong(RowRange::count).sum();
        String file = answer.file().toString();
        Row summary = new Row()
                .add("file", file, namesFiles ? file : null)
                .text("predicate", answer.predicate())
                .add(
                        "keep",
                        new Lazy<>(() -> Arrays.stream(keep).boxed()),
                        Text.count(keep.length) + " of " + Text.count(groups.size(), "row group"))
                .jsonOnly("row_groups", groups.size())
                .add("rows", selection.rowsToRead(), Text.count(selection.rowsToRead()) + " of " + Text.count(rows))
                .jsonOnly(
                        "ranges",
                        new Lazy<>(
                                () -> selection.rowRanges().stream().map(range -> List.of(range.start(), range.end()))))
                .add(
                        "bytes_read",
                        answer.bytesRead(),
                        Text.count(answer.bytesRead()) + " (the file has " + Text.count(answer.fileBytes()) + ")");
        if (json) {
            out.json(summary.jsonOnly("skipped", new Lazy<>(() -> skipped(selection)))
                    .jsonOnly("notes", selection.notes()));
        } else {
            out.print(first ? "" : "\n");
            Tables.printFields(out, summary);
            Tables.printSection(out, new Lazy<>(() -> verdicts(selection)));
            out.print(selection.notes().isEmpty() ? "" : "\n");
            selection.notes().forEach(note -> out.line("note: " + Text.escape(note)));
        }
        first = false;
        out.flush();
    }

    /** Under {@code --json} they go to standard error, so that every line of the output is an answer. */
    void printTotals(List<String> totals, Console console) {
        if (json) {
            totals.forEach(console::say);
        } else {
            out.print(first ? "" : "\n");
            totals.forEach(total -> out.line(Text.escape(total)));
        }
    }

    private static Stream<Row> skipped(FileSelection selection) {
        return IntStream.range(0, selection.rowGroups().size())
                .filter(group -> selection.skip(group).isPresent())
                .mapToObj(group -> {
                    Skip skip = selection.skip(group).orElseThrow();
                    return new Row()
                            .count("row_group", group)
                            .text("reason", Choices.name(skip.reason()))
                            .jsonOnly("columns", skip.columns());
                });
    }

    /** Neighbouring groups with the same verdict share a line. */
    private static Stream<Row> verdicts(FileSelection selection) {
        return IntStream.range(0, selection.rowGroups().size())
                .filter(group -> group == 0 || !selection.skip(group).equals(selection.skip(group - 1)))
                .mapToObj(start -> verdictFrom(start, selection));
    }

    private static Row verdictFrom(int start, FileSelection selection) {
        List<RowRange> groups = selection.rowGroups();
        Optional<Skip> skip = selection.skip(start);
        int last = start;
        while (last + 1 < groups.size() && selection.skip(last + 1).equals(skip)) {
            last++;
        }
        RowRange rows = new RowRange(groups.get(start).start(), groups.get(last).end());
        return new Row()
                .text("row_groups", start == last ? Integer.toString(start) : start + "-" + last)
                .position("first_row", rows.start())
                .count("rows", rows.count())
                .text("verdict", skip.map(why -> "skip: " + why).orElseGet(() -> keep(rows, selection.rowRanges())));
    }

    private static String keep(RowRange rows, List<RowRange> ranges) {
        int found = Collections.binarySearch(ranges, rows, Comparator.comparingLong(RowRange::start));
        long kept = ranges.subList(found < 0 ? Math.max(0, -found - 2) : found, ranges.size()).stream()
                .takeWhile(range -> range.start() < rows.end())
                .mapToLong(
                        range -> Math.max(0, Math.min(range.end(), rows.end()) - Math.max(range.start(), rows.start())))
                .sum();
        return kept == rows.count() ? "keep" : "keep " + Text.count(kept, "row") + ", by page indexes";
    }
}
