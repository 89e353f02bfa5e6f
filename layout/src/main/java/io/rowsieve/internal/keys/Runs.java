package io.rowsieve.internal.keys;

import io.rowsieve.internal.memory.Bytes;
import java.util.Arrays;

/**
 * The number of the run that each element lies in, which makes a run-length column a dictionary. An element past the
 * last run gives {@code runCount}, an id that no dictionary takes.
 *
 * @param ends from its element {@code firstEnd} on, the element that follows each run
 */
public record Runs(Numbers ends, int firstEnd, int runCount) implements Numbers {
    /** The number of elements, once the ends are found to ascend. */
    public long checkedLength() {
        long length = 0;
        for (int run = 0; run < runCount; run++) {
            long end = end(run);
            if (end <= length) {
                throw new IllegalArgumentException(
                        "run ends must rise from 1, but run " + run + " ends at " + end + ", after " + length);
            }
            length = end;
        }
        return length;
    }

    @Override
    public long get(int index) {
        int low = 0;
        int high = runCount;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (end(middle) <= index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    public void load(int first, long[] target, int count, int[] narrow) {
        for (int run = (int) get(first), done = 0; done < count; run++) {
            int to = (int) (Math.max(first + done, Math.min(end(run), first + count)) - first);
            Arrays.fill(target, done, to, run);
            done = to;
        }
    }

    /** The rows ascend, as a chunk's do. */
    @Override
    public void gather(int first, int[] rows, long[] target, int count) {
        int run = -1;
        long end = 0;
        for (int i = 0; i < count; i++) {
            int index = first + rows[i];
            if (index >= end) {
                run = index < end(run + 1) ? run + 1 : (int) get(index);
                end = end(run);
            }
            target[i] = run;
        }
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return ends.overlaps(firstEnd, runCount, other);
    }

    @Override
    public void checkAccessible() {
        ends.checkAccessible();
    }

    private long end(int run) {
        return run < runCount ? ends.get(firstEnd + run) : Long.MAX_VALUE;
    }
}
