package io.rowsieve.predicate.internal.index;

import java.io.IOException;

/** A part of a predicate that names one column, as a question to that column's dictionary. */
final class EntryCheck extends Term.Leaf {
    /** What is asked, beyond the statistics. */
    interface Question {
        /** Whether the dictionary could rule out what these statistics allow. */
        boolean isOpen(Statistics statistics) throws IOException;

        boolean mayMatchAnEntry(GroupIndex index) throws IOException;
    }

    private final Term byStatistics;
    private final Question question;

    EntryCheck(Evidence evidence, Term byStatistics, Question question) {
        super(evidence);
        this.byStatistics = byStatistics;
        this.question = question;
        allowNaN(byStatistics.nans);
        spans = byStatistics.spans;
    }

    @Override
    void judge(Walk walk, boolean byFilters) throws IOException {
        if (byFilters) {
            verdict = question.mayMatchAnEntry(walk.index) ? Verdict.MAYBE : Verdict.NO;
            return;
        }
        byStatistics.judgeOnce(walk);
        needsNaN = byStatistics.needsNaN;
        if (byStatistics.verdict == Verdict.NO) {
            verdict = Verdict.NO;
        } else {
            boolean isOpen =
                    walk.index.hasDictionary(evidence.column) && question.isOpen(evidence.statistics(walk.index));
            verdict = isOpen ? Verdict.ASK_INDEX : Verdict.MAYBE;
        }
    }
}
