package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Lazy;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the answers of {@code prune}, one predicate after another. */
final class PruneReport {
    private final long fileBytes;
    private final long footerBytes;
    private final boolean json;
    private final Output out;
    private boolean first = true;

    PruneReport(long fileBytes, long footerBytes, boolean json, Output out) {
        this.fileBytes = fileBytes;
        this.footerBytes = footerBytes;
        this.json = json;
        this.out = out;
    }

    void print(String predicate, FileSelection selection) {
        List<RowRange> groups = selection.rowGroups();
        int[] keep = selection.keptGroups();
        long rows = groups.stream().mapToLong(RowRange::count).sum();
        // The footer is read once, so it counts toward the first answer.
        long bytesRead = selection.bytesRead() + (first ? footerBytes : 0);
        Row summary = new Row()
                .text("predicate", predicate)
                .add(
                        "keep",
                        new Lazy<>(() -> Arrays.stream(keep).boxed()),
                        Text.count(keep.length) + " of " + Text.count(groups.size(), "row group"))
                .jsonOnly("row_groups", groups.size())
                .add("rows", selection.rowsToRead(), Text.count(selection.rowsToRead()) + " of " + Text.count(rows))
                .add("bytes_read", bytesRead, Text.count(bytesRead) + " (the file has " + Text.count(fileBytes) + ")");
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
        return new Row()
                .text("row_groups", start == last ? Integer.toString(start) : start + "-" + last)
                .position("first_row", groups.get(start).start())
                .count("rows", groups.get(last).end() - groups.get(start).start())
                .text("verdict", skip.map(why -> "skip: " + why).orElse("keep"));
    }
}
