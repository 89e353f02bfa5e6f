package io.rowsieve.predicate.internal.selection;

import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.RowRange;
import io.rowsieve.predicate.Skip;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The one {@link FileSelection}. Immutable. */
final class Survivors implements FileSelection {
    /** See {@link Findings}. */
    record Origin(RowGroups groups, List<RowRange> matching, BitSet divisible, List<String> notes, long bytesRead) {}

    private static final DeletionVector NO_DELETES = DeletionVector.empty();

    private final Origin origin;
    private final @Nullable Skip[] skips;
    private final List<RowRange> ranges;
    private final List<DeletionVector> deletes;

    Survivors(Origin origin, @Nullable Skip[] skips, List<RowRange> ranges, List<DeletionVector> deletes) {
        this.origin = origin;
        this.skips = skips;
        this.ranges = List.copyOf(ranges);
        this.deletes = List.copyOf(deletes);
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
    public List<RowRange> matchingRanges() {
        return Ranges.common(origin.matching(), ranges);
    }

    @Override
    public FileSelection and(List<RowRange> others) {
        List<RowRange> common = Ranges.common(ranges, Ranges.joined(others));
        return retain(common, (group, part) -> List.of(part), Skip.Reason.NOT_SELECTED, deletes);
    }

    @Override
    public FileSelection without(DeletionVector vector) {
        List<DeletionVector> all = new ArrayList<>(deletes);
        all.add(vector);
        DeletedRuns runs = new DeletedRuns(vector, rowsToRead());
        BiFunction<Integer, RowRange, List<RowRange>> live = (group, part) -> {
            if (vector.allDeleted(part.start(), part.end())) {
                return List.of();
            }
            boolean mayCut = origin.divisible().get(group) && vector.anyDeleted(part.start(), part.end());
            return mayCut ? runs.cutFrom(part) : List.of(part);
        };
        return retain(ranges, live, Skip.Reason.DELETED, all);
    }

    /** Cuts the candidates at the groups' edges, keeps what is left of each part, and skips the groups left with none. */
    private FileSelection retain(
            List<RowRange> candidates,
            BiFunction<Integer, RowRange, List<RowRange>> leftOf,
            Skip.Reason reason,
            List<DeletionVector> vectors) {
        Skip skip = new Skip(reason, List.of());
        @Nullable Skip[] narrowed = skips.clone();
        List<RowRange> kept = new ArrayList<>();
        for (int group : keptGroups()) {
            narrowed[group] = skip;
            for (RowRange part : Ranges.within(candidates, origin.groups().get(group))) {
                for (RowRange left : part.count() > 0 ? leftOf.apply(group, part) : List.<RowRange>of()) {
                    Ranges.append(kept, left);
                    narrowed[group] = null;
                }
            }
        }
        return new Survivors(origin, narrowed, kept, vectors);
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
                int next = Ranges.firstEndingAfter(ranges, position);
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
        for (int i = Ranges.firstEndingAfter(ranges, firstPosition); i < ranges.size() && gapStart < size; i++) {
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
