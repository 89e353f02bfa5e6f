package io.rowsieve.predicate.internal.selection;

import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.Notes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one pruning has found so far. For one thread. */
public final class Findings {
    public final Notes notes = new Notes();

    /** For each group, why it is skipped, or null. */
    public final @Nullable Skip[] skips;

    /** The ascending rows that are left of those kept groups that were narrowed. */
    public final Map<Integer, List<RowRange>> rowsLeft = new HashMap<>();

    /** The groups within which a reader can skip rows. */
    public final BitSet divisible = new BitSet();

    private final RowGroups groups;
    private final List<RowRange> matching = new ArrayList<>();

    /** Takes over {@code skips}. */
    public Findings(RowGroups groups, @Nullable Skip[] skips) {
        this.groups = groups;
        this.skips = skips;
    }

    /** Notes that all of these rows match. They may come in any order, and take the least room in that of the file. */
    public void allMatch(RowRange rows) {
        if (matching.isEmpty() || matching.get(matching.size() - 1).start() <= rows.start()) {
            Ranges.append(matching, rows);
        } else {
            matching.add(rows);
        }
    }

    /** Nothing may change afterwards. */
    public FileSelection toSelection(long bytesRead) {
        List<RowRange> ranges = new ArrayList<>();
        for (int group = 0; group < skips.length; group++) {
            if (skips[group] == null) {
                rowsLeft.getOrDefault(group, List.of(groups.get(group))).forEach(part -> Ranges.append(ranges, part));
            }
        }
        Survivors.Origin origin =
                new Survivors.Origin(groups, Ranges.joined(matching), divisible, notes.toList(), bytesRead);
        return new Survivors(origin, skips, ranges, List.of());
    }
}
