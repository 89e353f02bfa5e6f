package io.rowsieve.predicate.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND or OR. The evaluator hands it the verdicts of its parts, one at a time, until it asks for no more. */
final class Junction extends Term {
    private static final long EVERY_COLUMN = -1;

    private final boolean all;
    private final List<Term> parts;
    private int next;

    /** The columns that would have to be NaN and not NaN at once, if that gave the last verdict. */
    long contradictedColumns;

    Junction(boolean all, List<Term> parts) {
        this.all = all;
        this.parts = parts.stream().distinct().toList();
        refusesNaN = all ? 0 : EVERY_COLUMN;
        for (Term part : this.parts) {
            refusesNaN = all ? refusesNaN | part.refusesNaN : refusesNaN & part.refusesNaN;
        }
    }

    static Term always() {
        return new Junction(true, List.of());
    }

    static Term never() {
        return new Junction(false, List.of());
    }

    /** Starts from the verdict of no parts. */
    void restart() {
        next = 0;
        contradictedColumns = 0;
        verdict = all ? Verdict.MAYBE : Verdict.NO;
        needsNaN = all ? 0 : EVERY_COLUMN;
    }

    /** Returns the part whose verdict is wanted, or null once the rest cannot matter. */
    @Nullable
    Term wanted() {
        boolean decided = all ? verdict == Verdict.NO : verdict == Verdict.MAYBE && needsNaN == 0;
        return decided || next == parts.size() ? null : parts.get(next);
    }

    /** Takes in the verdict of the {@link #wanted} part. */
    void take(Term part) {
        next++;
        int hope = part.verdict.compareTo(verdict);
        if (all ? hope < 0 : hope > 0) {
            verdict = part.verdict;
        }
        if (part.verdict != Verdict.NO) {
            needsNaN = all ? needsNaN | part.needsNaN : needsNaN & part.needsNaN;
            if (all && next == parts.size() && (needsNaN & refusesNaN) != 0) {
                contradictedColumns = needsNaN & refusesNaN;
                verdict = Verdict.NO;
            }
        }
    }

    /** After a verdict of {@link Verdict#ASK_INDEX}, for which every part was visited, the parts that share it. */
    List<Term> undecided() {
        return parts.stream().filter(part -> part.verdict == Verdict.ASK_INDEX).toList();
    }

    /** After a verdict of {@link Verdict#NO} that no contradiction gave, the parts that did. */
    List<Term> culprits() {
        return all ? parts.subList(next - 1, next) : parts;
    }
}
