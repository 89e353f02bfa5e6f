package io.rowsieve.predicate.internal.index;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import io.rowsieve.predicate.internal.bind.Notes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one {@link FileSelection}. Immutable. */
public final class Survivors implements FileSelection {
    private record Origin(RowGroups groups, List<String> notes, long bytesRead) {}

    private static final DeletionVector NO_DELETES = DeletionVector.empty();

    private final Origin origin;
    private final @Nullable Skip[] skips;
    private final List<RowRange> ranges;
    private final List<DeletionVector> deletes;

    private Survivors(Origin origin, @Nullable Skip[] skips, List<RowRange> ranges, List<DeletionVector> deletes) {
        this.origin = origin;
        this.skips = skips;
        this.ranges = List.copyOf(ranges);
        this.deletes = List.copyOf(deletes);
    }

    /** Takes over {@code skips}, which has an element for each group: null for one that is kept. */
    public static FileSelection of(RowGroups groups, @Nullable Skip[] skips, Notes notes, long bytesRead) {
        return of(groups, skips, Map.of(), notes, bytesRead);
    }

    /** {@code parts} has the ascending rows that are left of those kept groups that were narrowed. */
    public static FileSelection of(
            RowGroups groups, @Nullable Skip[] skips, Map<Integer, List<RowRange>> parts, Notes notes, long bytesRead) {
        List<RowRange> ranges = new ArrayList<>();
        for (int group = 0; group < skips.length; group++) {
            if (skips[group] == null) {
                parts.getOrDefault(group, List.of(groups.get(group))).forEach(part -> append(ranges, part));
            }
        }
        return new Survivors(new Origin(groups, notes.toList(), bytesRead), skips, ranges, List.of());
    }

    /** Adds a range that starts no earlier than the last one, joining the two if they touch. */
    public static void append(List<RowRange> ranges, RowRange range) {
        int last = ranges.size() - 1;
        if (last >= 0 && range.start() <= ranges.get(last).end()) {
            RowRange earlier = ranges.get(last);
            ranges.set(last, new RowRange(earlier.start(), Math.max(earlier.end(), range.end())));
        } else if (range.count() > 0) {
            ranges.add(range);
        }
    }

    @Override
    public List<RowRange> rowGroups() {
        return origin.groups();
    }

    @Override
    public int[] keptGroups() {
        return IntStream.range(0, skips.length).filter(g -> skips[g] == null).toArray();
    }

    @Override
    public Optional<Skip> skip(int rowGroup) {
        return Optional.ofNullable(skips[rowGroup]);
    }

    @Override
    public List<RowRange> rowRanges() {
        return ranges;
    }

    @Override
    public long rowsToRead() {
        return ranges.stream().mapToLong(RowRange::count).sum();
    }

    @Override
    public FileSelection and(List<RowRange> others) {
        List<RowRange> joined = new ArrayList<>();
        others.stream().sorted(Comparator.comparingLong(RowRange::start)).forEachOrdered(r -> append(joined, r));
        List<RowRange> common = new ArrayList<>();
        for (RowRange other : joined) {
            common.addAll(within(ranges, other));
        }
        return retain(common, part -> true, Skip.Reason.NOT_SELECTED, deletes);
    }

    @Override
    public FileSelection without(DeletionVector vector) {
        List<DeletionVector> all = new ArrayList<>(deletes);
        all.add(vector);
        return retain(ranges, part -> !vector.allDeleted(part.start(), part.end()), Skip.Reason.DELETED, all);
    }

    /** Cuts the candidates at the groups' edges, keeps the parts that pass, and skips each group left with none. */
    private FileSelection retain(
            List<RowRange> candidates, Predicate<RowRange> test, Skip.Reason reason, List<DeletionVector> vectors) {
        Skip skip = new Skip(reason, List.of());
        @Nullable Skip[] narrowed = skips.clone();
        List<RowRange> kept = new ArrayList<>();
        for (int group : keptGroups()) {
            narrowed[group] = skip;
            for (RowRange part : within(candidates, origin.groups().get(group))) {
                if (part.count() > 0 && test.test(part)) {
                    append(kept, part);
                    narrowed[group] = null;
                }
            }
        }
        return new Survivors(origin, narrowed, kept, vectors);
    }

    private static List<RowRange> within(List<RowRange> ranges, RowRange window) {
        List<RowRange> parts = new ArrayList<>();
        for (int i = firstEndingAfter(ranges, window.start());
                i < ranges.size() && ranges.get(i).start() < window.end();
                i++) {
            RowRange range = ranges.get(i);
            parts.add(new RowRange(Math.max(range.start(), window.start()), Math.min(range.end(), window.end())));
        }
        return parts;
    }

    private static int firstEndingAfter(List<RowRange> ranges, long row) {
        int low = 0;
        int high = ranges.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ranges.get(middle).end() <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void narrow(Keys positions, Selection rows) {
        if (deletes.isEmpty()) {
            // Any vector refuses bad positions before it changes a row.
            NO_DELETES.removeDeleted(positions, rows);
        }
        for (int i = 0; i < deletes.size(); i++) {
            deletes.get(i).removeDeleted(positions, rows);
        }
        // Positions mostly ascend, so a search is needed only on leaving the gap [gapStart, start) and the range after
        // it.
        long gapStart = 0;
        long start = 0;
        long end = 0;
        for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
            long position = positions.getLong(row);
            if (position < gapStart || position >= end) {
                int next = firstEndingAfter(ranges, position);
                gapStart = next == 0 ? 0 : ranges.get(next - 1).end();
                start = next == ranges.size()
                        ? Long.MAX_VALUE
                        : ranges.get(next).start();
                end = next == ranges.size() ? Long.MAX_VALUE : ranges.get(next).end();
            }
            if (position < start || position >= end) {
                rows.remove(row);
            }
        }
    }

    @Override
    public void narrow(long firstPosition, Selection rows) {
        if (firstPosition < 0) {
            throw new IllegalArgumentException("the first position must not be negative: " + firstPosition);
        }
        int size = rows.size();
        int gapStart = 0;
        for (int i = firstEndingAfter(ranges, firstPosition); i < ranges.size() && gapStart < size; i++) {
            RowRange range = ranges.get(i);
            rows.removeRange(gapStart, (int) Math.min(size, Math.max(0, range.start() - firstPosition)));
            gapStart = (int) Math.min(size, range.end() - firstPosition);
        }
        rows.removeRange(gapStart, size);
        for (int i = 0; i < deletes.size(); i++) {
            deletes.get(i).removeDeleted(firstPosition, rows);
        }
    }

    @Override
    public List<String> notes() {
        return origin.notes();
    }

    @Override
    public long bytesRead() {
        return origin.bytesRead();
    }

    @Override
    public String toString() {
        return keptGroups().length + " of " + skips.length + " row groups, " + rowsToRead() + " rows";
    }
}
