package io.rowsieve.predicate.internal.selection;

import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The row groups of a file, at eight bytes each. Immutable. */
public final class RowGroups extends AbstractList<RowRange> implements RandomAccess {
    /** Readers refuse a file with more groups before they allocate anything for them. */
    public static final int MAX_GROUPS = 2_000_000;

    private final long[] starts;

    /** Takes over an ascending array: the first row of each group, then the file's row count. */
    public RowGroups(long[] starts) {
        this.starts = starts;
    }

    @Override
    public RowRange get(int group) {
        return new RowRange(starts[Objects.checkIndex(group, size())], starts[group + 1]);
    }

    @Override
    public int size() {
        return starts.length - 1;
    }

    /** Returns a verdict for each group, with null for the chosen ones, which are still to be judged. */
    public @Nullable Skip[] allBut(int[] chosen) {
        @Nullable Skip[] skips = new Skip[size()];
        Arrays.fill(skips, new Skip(Skip.Reason.NOT_SELECTED, List.of()));
        for (int group : chosen) {
            skips[Objects.checkIndex(group, size())] = null;
        }
        return skips;
    }

    /** Returns each of the chosen groups once, ascending. */
    public int[] sorted(int[] chosen) {
        return Arrays.stream(chosen)
                .map(group -> Objects.checkIndex(group, size()))
                .sorted()
                .distinct()
                .toArray();
    }

    public long rows(int group) {
        return starts[group + 1] - starts[group];
    }
}
