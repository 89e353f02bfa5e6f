package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Tables;
import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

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
        List<Integer> keep = Arrays.stream(selection.keptGroups()).boxed().toList();
        long rows = groups.stream().mapToLong(RowRange::count).sum();
        // The footer is read once, so it counts toward the first answer.
        long bytesRead = selection.bytesRead() + (first ? footerBytes : 0);
        Row summary = new Row()
                .text("predicate", predicate)
                .add("keep", keep, Text.count(keep.size()) + " of " + Text.count(groups.size(), "row group"))
                .jsonOnly("row_groups", groups.size())
                .add("rows", selection.rowsToRead(), Text.count(selection.rowsToRead()) + " of " + Text.count(rows))
                .add("bytes_read", bytesRead, Text.count(bytesRead) + " (the file has " + Text.count(fileBytes) + ")");
        if (json) {
            out.json(summary.jsonOnly("skipped", skipped(selection)).jsonOnly("notes", selection.notes()));
        } else {
            out.print(first ? "" : "\n");
            Tables.printFields(out, summary);
            Tables.printSection(out, verdicts(selection));
            out.print(selection.notes().isEmpty() ? "" : "\n");
            selection.notes().forEach(note -> out.line("note: " + Text.escape(note)));
        }
        first = false;
    }

    private static List<Row> skipped(FileSelection selection) {
        List<Row> skipped = new ArrayList<>();
        for (int group = 0; group < selection.rowGroups().size(); group++) {
            Optional<Skip> skip = selection.skip(group);
            if (skip.isPresent()) {
                skipped.add(new Row()
                        .count("row_group", group)
                        .text("reason", Choices.name(skip.get().reason()))
                        .jsonOnly("columns", skip.get().columns()));
            }
        }
        return skipped;
    }

    /** Neighbouring groups with the same verdict share a line. */
    private static List<Row> verdicts(FileSelection selection) {
        List<RowRange> groups = selection.rowGroups();
        List<Row> lines = new ArrayList<>();
        int start = 0;
        while (start < groups.size()) {
            Optional<Skip> skip = selection.skip(start);
            int last = start;
            while (last + 1 < groups.size() && selection.skip(last + 1).equals(skip)) {
                last++;
            }
            lines.add(new Row()
                    .text("row_groups", start == last ? Integer.toString(start) : start + "-" + last)
                    .position("first_row", groups.get(start).start())
                    .count("rows", groups.get(last).end() - groups.get(start).start())
                    .text("verdict", skip.map(why -> "skip: " + why).orElse("keep")));
            start = last + 1;
        }
        return lines;
    }
}
