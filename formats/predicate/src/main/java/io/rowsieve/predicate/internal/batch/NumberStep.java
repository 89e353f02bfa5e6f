package io.rowsieve.predicate.internal.batch;

import io.rowsieve.KeyFilter;
import io.rowsieve.internal.compare.Comparisons;
import io.rowsieve.internal.compare.Comparisons.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the numbers of one column that lie in some ranges. */
final class NumberStep implements Step {
    /** A further range costs this much of the first, which includes loading the numbers. */
    private static final double RANGE_COST = 0.3;

    private final int slot;
    private final NumberLine line;
    private final List<Range> ranges;
    private final KeyFilter filter;

    /** The ranges are a {@link NumberLine#union}. */
    NumberStep(int slot, NumberLine line, List<Range> ranges) {
        this.slot = slot;
        this.line = line;
        this.ranges = ranges;
        filter = line.isWide() ? Comparisons.withinWide(ranges) : Comparisons.within(ranges);
    }

    /** Returns the parts of an AND or an OR, with those on the numbers of each column made into one. */
    static List<Step> merge(boolean all, List<Step> parts) {
        List<Step> merged = new ArrayList<>();
        Map<Integer, List<NumberStep>> byColumn = new LinkedHashMap<>();
        for (Step part : parts) {
            if (part instanceof NumberStep numbers) {
                byColumn.computeIfAbsent(numbers.slot, slot -> new ArrayList<>())
                        .add(numbers);
            } else {
                merged.add(part);
            }
        }
        for (List<NumberStep> steps : byColumn.values()) {
            NumberLine line = steps.get(0).line;
            List<Range> any = line.union(steps.stream()
                    .flatMap(step -> (all ? line.complement(step.ranges) : step.ranges).stream())
                    .toList());
            merged.add(new NumberStep(steps.get(0).slot, line, all ? line.complement(any) : any));
        }
        return merged;
    }

    @Override
    public void narrow(Batch batch) {
        filter.mightContain(batch.column(slot), batch.rows);
    }

    @Override
    public double cost() {
        return (line.isWide() ? 5 : 1) + RANGE_COST * (ranges.size() - 1);
    }

    @Override
    public boolean passesNull() {
        return false;
    }
}
