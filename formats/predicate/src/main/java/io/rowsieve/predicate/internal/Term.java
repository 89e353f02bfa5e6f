package io.rowsieve.predicate.internal;

import java.io.IOException;
import java.util.function.Predicate;

/**
 * A part of a predicate that is bound to a file and holds no NOT. With negations pushed into the leaves, three-valued
 * logic leaves one question for each part: may it be true for some row?
 */
abstract sealed class Term permits Term.Leaf, Junction {
    /** From the least hope of a match to the most. */
    enum Verdict {
        /** No row can make it true. */
        NO,
        /** Statistics allow it, and a finer index might not: a Bloom filter, or the statistics of pages. */
        ASK_INDEX,
        /** No index can rule it out. */
        MAYBE
    }

    /** Of the rows judged last. */
    Verdict verdict = Verdict.MAYBE;

    // Two sets of columns, as Evidence.nanBit. They let an AND see that a range holds no NaN, though one limit may.

    /** The columns that, in the rows judged last, can make this true only by being NaN. */
    long needsNaN;

    /** The columns that cannot be NaN where this is true. */
    long refusesNaN;

    /** The evaluator's last walk that came by. Several junctions may share a term, which is then visited once. */
    long walk;

    /** A term without parts. */
    abstract static sealed class Leaf extends Term permits Check, Membership {
        final Evidence evidence;

        Leaf(Evidence evidence) {
            this.evidence = evidence;
        }

        /** Sets the verdict of the statistics. */
        abstract void judge(GroupIndex index) throws IOException;

        /** Whether the statistics show it true in every row, so that those of fewer rows would rule nothing out. */
        boolean holdsThroughout(GroupIndex index) throws IOException {
            return false;
        }

        /** Settles a verdict of {@link Verdict#ASK_INDEX}. */
        void askFilter(GroupIndex index) throws IOException {}
    }

    /** A leaf that statistics alone decide. */
    static final class Check extends Leaf {
        private final Predicate<Statistics> mayBeTrue;
        private final Predicate<Statistics> mayFail;
        private final boolean nanMatches;

        /** Neither test need think of NaN. {@code mayFail} only decides whether pages are worth reading. */
        Check(Evidence evidence, Predicate<Statistics> mayBeTrue, Predicate<Statistics> mayFail, boolean nanMatches) {
            super(evidence);
            this.mayBeTrue = mayBeTrue;
            this.mayFail = mayFail;
            this.nanMatches = nanMatches;
            refusesNaN = nanMatches ? 0 : evidence.nanBit;
        }

        @Override
        void judge(GroupIndex index) throws IOException {
            Statistics statistics = evidence.statistics(index);
            boolean withoutNaN = mayBeTrue.test(statistics);
            boolean withNaN = nanMatches && statistics.mayHaveValues && statistics.mayHaveNaN;
            verdict = withoutNaN || withNaN ? Verdict.MAYBE : Verdict.NO;
            needsNaN = withoutNaN ? 0 : evidence.nanBit;
        }

        @Override
        boolean holdsThroughout(GroupIndex index) throws IOException {
            return !mayFail.test(evidence.statistics(index));
        }
    }
}
