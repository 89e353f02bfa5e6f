package io.rowsieve.predicate.internal.index;

import io.rowsieve.predicate.Column;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of a bound predicate as one question to an index: may it be true for some row? It holds the last answer. */
abstract sealed class Term permits Term.Leaf, Junction {
    /** From the least hope of a match to the most. */
    enum Verdict {
        /** No row can make it true. */
        NO,
        /** Statistics allow it, and a finer index might not: a filter, a dictionary, or the statistics of pages. */
        ASK_INDEX,
        /** No index can rule it out. */
        MAYBE
    }

    /** One way through the terms. An evaluator uses the same for all its walks. */
    static final class Walk {
        int columns;
        long number;
        GroupIndex index = (column, into) -> {};

        /** Set if the finer index is that of pages, and not a filter. */
        @Nullable
        Predicate<Column> hasPages;
    }

    /** Of the rows judged last. */
    Verdict verdict = Verdict.MAYBE;

    // Two sets of columns, as Evidence.nanBit. They let an AND see that a range holds no NaN, though one limit may.

    /** The columns that, in the rows judged last, can make this true only by being NaN. */
    long needsNaN;

    /** The columns that cannot be NaN where this is true. */
    long refusesNaN;

    /** The NaNs that a row may hold where this is true. A range refuses them all, though each of its limits allows some. */
    NanKinds nans = NanKinds.ALL;

    /** Where this is true, each of these columns holds a NaN or a value within its extent. */
    List<Extent> spans = List.of();

    /** Statistics never rule this out if they allow one of these columns a value outside its extent. */
    List<Extent> holes = List.of();

    /** The last walk that came by. Several junctions may share a term, which is then visited once. */
    long lastWalk;

    /** Sets the verdict of the statistics. Called again {@code byFilters}, it settles a {@link Verdict#ASK_INDEX}. */
    abstract void judge(Walk walk, boolean byFilters) throws IOException;

    /** Sets the verdict of the statistics, unless this walk has done so. */
    final void judgeOnce(Walk walk) throws IOException {
        if (lastWalk != walk.number) {
            lastWalk = walk.number;
            judge(walk, false);
        }
    }

    final void allowNaN(NanKinds kinds) {
        nans = kinds;
        refusesNaN = ~kinds.columns();
    }

    /** Sets the slots of the columns that gave the last verdict, which was not {@link Verdict#MAYBE}. */
    abstract void explain(Walk walk, BitSet slots);

    /** A term without parts. */
    abstract static sealed class Leaf extends Term permits Check, Membership, EntryCheck {
        final Evidence evidence;

        Leaf(Evidence evidence) {
            this.evidence = evidence;
        }

        @Override
        void explain(Walk walk, BitSet slots) {
            slots.set(evidence.slot);
        }
    }

    /** A leaf that statistics alone decide. */
    static final class Check extends Leaf {
        private final Predicate<Statistics> mayBeTrue;
        private final Predicate<Statistics> mayFail;
        private final boolean nanMatches;

        /** Neither test need think of NaN. {@code mayFail} only decides whether pages are worth reading. */
        Check(Evidence evidence, Predicate<Statistics> mayBeTrue, Predicate<Statistics> mayFail, NanKinds matching) {
            super(evidence);
            this.mayBeTrue = mayBeTrue;
            this.mayFail = mayFail;
            nanMatches = matching.columns() != 0;
            allowNaN(evidence.nanBit == 0 ? NanKinds.ALL : matching.limitedTo(evidence.nanBit));
        }

        @Override
        void judge(Walk walk, boolean byFilters) throws IOException {
            Statistics statistics = evidence.statistics(walk.index);
            boolean withoutNaN = mayBeTrue.test(statistics);
            boolean withNaN = nanMatches && statistics.mayHaveValues && statistics.mayHaveNaN;
            verdict = withoutNaN || withNaN ? Verdict.MAYBE : Verdict.NO;
            needsNaN = withoutNaN ? 0 : evidence.nanBit;
            if (walk.hasPages != null
                    && verdict != Verdict.NO
                    && mayFail.test(statistics)
                    && walk.hasPages.test(evidence.column)) {
                verdict = Verdict.ASK_INDEX;
            }
        }
    }
}
