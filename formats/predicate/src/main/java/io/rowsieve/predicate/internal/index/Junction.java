package io.rowsieve.predicate.internal.index;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** AND or OR. It judges its parts in order, until the rest cannot matter. */
sealed class Junction extends Term permits Cluster {
    private static final long EVERY_COLUMN = -1;

    /** A taller junction has no extents. It then joins no {@link Cluster}, whose levels would deepen the stack. */
    private static final int MAX_HEIGHT_WITH_EXTENTS = 12;

    final boolean all;
    Term[] parts;
    private final Verdict enough;
    private final int height;
    private int partsJudged;

    /** The slot of the column that gave the last verdict, if no part did; or -1. */
    int decidingSlot;

    /** An OR stops at a part whose verdict is {@code enough}. */
    Junction(boolean all, List<Term> parts, Verdict enough) {
        this.all = all;
        this.parts = parts.toArray(new Term[0]);
        this.enough = enough;
        NanKinds kinds = all ? NanKinds.ALL : NanKinds.NONE;
        int tallest = 0;
        for (Term part : parts) {
            kinds = all ? kinds.and(part.nans) : kinds.or(part.nans);
            tallest = Math.max(tallest, part instanceof Junction junction ? junction.height : 0);
        }
        allowNaN(kinds);
        height = tallest + 1;
        for (int i = 0; i < parts.size() && height <= MAX_HEIGHT_WITH_EXTENTS; i++) {
            spans = i == 0 ? parts.get(i).spans : Extent.combine(spans, parts.get(i).spans, all);
            holes = i == 0 ? parts.get(i).holes : Extent.combine(holes, parts.get(i).holes, !all);
        }
    }

    @Override
    void judge(Walk walk, boolean byFilters) throws IOException {
        decidingSlot = -1;
        verdict = all ? Verdict.MAYBE : Verdict.NO;
        needsNaN = all ? 0 : EVERY_COLUMN;
        for (partsJudged = 0; partsJudged < parts.length && !isDecided(); partsJudged++) {
            Term part = parts[partsJudged];
            part.judgeOnce(walk);
            if (byFilters && part.verdict == Verdict.ASK_INDEX) {
                part.judge(walk, true);
            }
            take(part);
        }
        if (all && verdict != Verdict.NO && (needsNaN & refusesNaN) != 0) {
            // The column would have to be NaN and not NaN at once.
            decidingSlot = Long.numberOfTrailingZeros(needsNaN & refusesNaN);
            verdict = Verdict.NO;
        }
    }

    private boolean isDecided() {
        return all ? verdict == Verdict.NO : verdict.compareTo(enough) >= 0 && needsNaN == 0;
    }

    private void take(Term part) {
        int hope = part.verdict.compareTo(verdict);
        if (all ? hope < 0 : hope > 0) {
            verdict = part.verdict;
        }
        if (part.verdict != Verdict.NO) {
            needsNaN = all ? needsNaN | part.needsNaN : needsNaN & part.needsNaN;
        }
    }

    @Override
    void explain(Walk walk, BitSet slots) {
        if (decidingSlot >= 0) {
            slots.set(decidingSlot);
            return;
        }
        for (int i = all && verdict == Verdict.NO ? partsJudged - 1 : 0; i < partsJudged; i++) {
            if (parts[i].verdict == verdict && parts[i].lastWalk != walk.number) {
                parts[i].lastWalk = walk.number;
                parts[i].explain(walk, slots);
            }
        }
    }
}
