package io.rowsieve.predicate.internal.batch;

import io.rowsieve.KeyFilter;
import io.rowsieve.Selection;

/** A part of a predicate, which keeps the rows where it is true. For one thread. */
interface Step {
    /** Narrows {@link Batch#rows}. */
    void narrow(Batch batch);

    /** About what a row costs, where comparing a number costs 1. */
    double cost();

    /** Whether it keeps a row whose columns are all null. */
    boolean passesNull();

    /** A test of one column's values. */
    record Test(int slot, KeyFilter filter, double cost) implements Step {
        @Override
        public void narrow(Batch batch) {
            filter.mightContain(batch.column(slot), batch.rows);
        }

        @Override
        public boolean passesNull() {
            return false;
        }
    }

    /** Keeps the rows that a step drops, its nulls too. So this alone is not SQL's NOT. */
    record Complement(Step inner) implements Step {
        @Override
        public void narrow(Batch batch) {
            Selection others = batch.saveRows();
            inner.narrow(batch);
            others.andNot(batch.rows);
            batch.restoreRows();
        }

        @Override
        public double cost() {
            return inner.cost();
        }

        @Override
        public boolean passesNull() {
            return !inner.passesNull();
        }
    }

    static Step notNull(int slot) {
        return new Test(slot, (keys, rows) -> rows.removeNulls(keys), 0.25);
    }
}
