package io.rowsieve.predicate.internal.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Parts of a wide junction whose values lie close together, as a node of an R-tree holds them. Their joint extents often
 * answer for them all: an OR is not true outside its spans, and an AND cannot be ruled out outside its holes.
 *
 * <p>It stops as soon as it knows that statistics allow it. The parts that it did not reach may want the finer index of
 * any column, so that is what it then asks for.
 */
final class Cluster extends Junction {
    /** Fewer parts are judged faster than they are sorted. */
    private static final int MIN_PARTS = 32;

    private static final int BRANCHES = 8;

    /** Sorting parts costs more than judging them a few times, which is all that a small file needs. */
    private static final int SCANS_BEFORE_SPLIT = 4;

    private final int level;
    private int scans;

    private Cluster(boolean all, List<Term> parts, int level) {
        super(all, parts, Verdict.ASK_INDEX);
        this.level = level;
    }

    /** Returns a wide junction's parts, with one cluster for each large set that has extents in the same columns. */
    static List<Term> gather(boolean all, List<Term> parts) {
        if (parts.size() < MIN_PARTS) {
            return parts;
        }
        Map<List<Evidence>, List<Term>> byColumns = new LinkedHashMap<>();
        for (Term part : parts) {
            List<Evidence> columns =
                    extents(part, all).stream().map(Extent::column).toList();
            byColumns.computeIfAbsent(columns, first -> new ArrayList<>()).add(part);
        }
        List<Term> gathered = new ArrayList<>();
        byColumns.forEach((columns, alike) -> gathered.addAll(
                columns.isEmpty() || alike.size() < MIN_PARTS ? alike : List.of(new Cluster(all, alike, 0))));
        return gathered;
    }

    /** Puts the parts into smaller clusters. Each level cuts by the next column. */
    private void split() {
        int column = level % extents(parts[0], all).size();
        Arrays.sort(parts, Comparator.comparing(part -> extents(part, all).get(column), Extent.ORDER));
        List<Term> sorted = List.of(parts);
        int step = Math.max(BRANCHES, (parts.length + BRANCHES - 1) / BRANCHES);
        parts = new Term[(sorted.size() + step - 1) / step];
        Arrays.setAll(
                parts,
                i -> new Cluster(all, sorted.subList(i * step, Math.min(sorted.size(), (i + 1) * step)), level + 1));
    }

    private static List<Extent> extents(Term term, boolean inAnd) {
        return inAnd ? term.holes : term.spans;
    }

    @Override
    void judge(Walk walk, boolean byFilters) throws IOException {
        if (!isSettledByExtents(walk.index)) {
            if (parts.length > BRANCHES && scans++ == SCANS_BEFORE_SPLIT) {
                split();
            }
            super.judge(walk, byFilters);
        }
        if (verdict != Verdict.NO) {
            verdict = byFilters ? Verdict.MAYBE : Verdict.ASK_INDEX;
        }
    }

    private boolean isSettledByExtents(GroupIndex index) throws IOException {
        List<Extent> extents = extents(this, all);
        for (int i = 0; i < extents.size(); i++) {
            Extent extent = extents.get(i);
            Statistics rows = extent.column().statistics(index);
            boolean byNaN = rows.mayHaveNaN && (refusesNaN & extent.column().nanBit) == 0;
            boolean allowed = rows.mayHaveValues && (all ? !extent.contains(rows) : byNaN || extent.overlaps(rows));
            if (allowed == all) {
                verdict = allowed ? Verdict.MAYBE : Verdict.NO;
                needsNaN = 0;
                decidingSlot = extent.column().slot;
                return true;
            }
        }
        return false;
    }

    @Override
    void explain(Walk walk, BitSet slots) {
        if (verdict == Verdict.NO) {
            super.explain(walk, slots);
        } else {
            slots.set(0, walk.columns);
        }
    }
}
