package io.rowsieve.predicate.internal.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Parts of a wide junction whose values lie close together, as a node of an R-tree holds them. Their joint extents often
 * answer for them all: an OR is not true outside its spans, and an AND cannot be ruled out outside its holes.
 *
 * <p>An OR of these stops at the first part that statistics allow. Going on could only spare the reading of an index.
 */
final class Cluster extends Junction {
    /** Fewer parts are judged faster than they are sorted. */
    private static final int MIN_PARTS = 32;

    private static final int BRANCHES = 8;

    private Cluster(boolean all, List<Term> parts) {
        super(all, parts, Verdict.ASK_INDEX);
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
        byColumns.forEach((columns, alike) ->
                gathered.addAll(columns.isEmpty() || alike.size() < MIN_PARTS ? alike : List.of(of(all, alike, 0))));
        return gathered;
    }

    /** Each level cuts its parts by the next column. */
    private static Term of(boolean all, List<Term> parts, int level) {
        if (parts.size() <= BRANCHES) {
            return new Cluster(all, parts);
        }
        int column = level % extents(parts.get(0), all).size();
        parts.sort(Comparator.comparing(part -> extents(part, all).get(column), Extent.ORDER));
        List<Term> branches = new ArrayList<>();
        int step = Math.max(BRANCHES, (parts.size() + BRANCHES - 1) / BRANCHES);
        for (int from = 0; from < parts.size(); from += step) {
            branches.add(of(all, parts.subList(from, Math.min(from + step, parts.size())), level + 1));
        }
        return new Cluster(all, branches);
    }

    private static List<Extent> extents(Term term, boolean inAnd) {
        return inAnd ? term.holes : term.spans;
    }

    @Override
    void judge(Walk walk, boolean byFilters) throws IOException {
        List<Extent> extents = extents(this, all);
        for (int i = 0; i < extents.size(); i++) {
            Evidence column = extents.get(i).column();
            Statistics rows = column.statistics(walk.index);
            boolean byNaN = rows.mayHaveNaN && (refusesNaN & column.nanBit) == 0;
            if (all
                    ? rows.mayHaveValues && !extents.get(i).contains(rows)
                    : !rows.mayHaveValues || !(byNaN || extents.get(i).overlaps(rows))) {
                verdict = !all ? Verdict.NO : walk.hasPages == null ? Verdict.MAYBE : Verdict.ASK_INDEX;
                needsNaN = 0;
                decidingSlot = column.slot;
                return;
            }
        }
        super.judge(walk, byFilters);
    }

    @Override
    void explain(Walk walk, BitSet slots) {
        if (verdict == Verdict.NO) {
            super.explain(walk, slots);
        } else {
            // The parts that were not reached may want the index of any column.
            slots.set(0, walk.columns);
        }
    }
}
