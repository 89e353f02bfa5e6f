package io.rowsieve.predicate.internal.batch;

import io.rowsieve.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * AND or OR. Each part sees only the rows that the earlier ones left open, and those that settle the most rows for their
 * cost move to the front.
 */
final class Junction implements Step {
    private static final class Part {
        /** How much of {@link #settling} the latest batch makes up. */
        private static final double LATEST_WEIGHT = 0.25;

        final Step step;

        /** The share of its rows that it has lately settled: dropped in an AND, and passed in an OR. */
        double settling = 0.5;

        Part(Step step) {
            this.step = step;
        }

        void settled(int rows, int ofRows) {
            settling += LATEST_WEIGHT * ((double) rows / ofRows - settling);
        }

        double worth() {
            return settling / step.cost();
        }
    }

    private final boolean all;
    private final Part[] parts;
    private final double cost;
    private final boolean passesNull;

    /** Of a junction that several others share: its verdict on all the rows of batch number {@link #judged}. */
    private @Nullable Selection verdicts;

    private long judged;

    private Junction(boolean all, List<Step> steps) {
        this.all = all;
        parts = steps.stream()
                .sorted(Comparator.comparingDouble(Step::cost))
                .map(Part::new)
                .toArray(Part[]::new);
        // Shared parts count each time, and must not add up to infinity.
        cost = Math.min(1e9, 0.1 + steps.stream().mapToDouble(Step::cost).sum());
        passesNull =
                all ? steps.stream().allMatch(Step::passesNull) : steps.stream().anyMatch(Step::passesNull);
    }

    static Step of(boolean all, List<Step> steps) {
        List<Step> parts = new ArrayList<>();
        for (Step step : steps) {
            if (!(step instanceof Junction inner) || inner.parts.length > 0) {
                parts.add(step);
            } else if (inner.all != all) {
                return inner;
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Junction(all, parts);
    }

    static Step constant(boolean value) {
        return new Junction(value, List.of());
    }

    /** From now on it is evaluated once a batch. Shared parts of shared parts would take exponential time otherwise. */
    void share() {
        if (verdicts == null && parts.length > 0) {
            verdicts = new Selection();
        }
    }

    @Override
    public void narrow(Batch batch) {
        Selection known = verdicts;
        if (known == null) {
            evaluate(batch);
            return;
        }
        if (judged != batch.number) {
            batch.saveRows();
            batch.rows.copyFrom(batch.offered);
            evaluate(batch);
            known.copyFrom(batch.rows);
            batch.restoreRows();
            judged = batch.number;
        }
        batch.rows.and(known);
    }

    private void evaluate(Batch batch) {
        Selection rows = batch.rows;
        // An OR keeps the rows that it was given, less those that no part passes.
        Selection given = all ? rows : batch.saveRows();
        int open = rows.count();
        for (int at = 0; at < parts.length && open > 0; at++) {
            Selection others = all ? rows : batch.saveRows();
            parts[at].step.narrow(batch);
            if (!all) {
                others.andNot(rows);
                batch.restoreRows();
            }
            int left = rows.count();
            parts[at].settled(open - left, open);
            open = left;
        }
        if (!all) {
            given.andNot(rows);
            batch.restoreRows();
        }
        promoteTheBest();
    }

    /** One pass of a bubble sort, which takes the best part to the front. A few batches settle the others. */
    private void promoteTheBest() {
        for (int at = parts.length - 1; at > 0; at--) {
            Part part = parts[at];
            if (part.worth() > parts[at - 1].worth()) {
                parts[at] = parts[at - 1];
                parts[at - 1] = part;
            }
        }
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public boolean passesNull() {
        return passesNull;
    }
}
