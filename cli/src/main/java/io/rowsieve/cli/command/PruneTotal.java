package io.rowsieve.cli.command;

import io.rowsieve.cli.output.Text;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;

/** The sum of one predicate's answers over several files. */
final class PruneTotal {
    private long files;
    private long keptFiles;
    private long groups;
    private long keptGroups;
    private long rows;
    private long keptRows;

    void add(FileSelection answer) {
        int kept = answer.keptGroups().length;
        files++;
        keptFiles += kept == 0 ? 0 : 1;
        groups += answer.rowGroups().size();
        keptGroups += kept;
        rows += answer.rowGroups().stream().mapToLong(RowRange::count).sum();
        keptRows += answer.rowsToRead();
    }

    @Override
    public String toString() {
        return "keep " + Text.count(keptFiles) + " of " + Text.count(files, "file") + ", " + Text.count(keptGroups)
                + " of " + Text.count(groups, "row group") + ", " + Text.count(keptRows) + " of "
                + Text.count(rows, "row");
    }
}
