package io.rowsieve.internal.batch;

import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares a chunk's keys with the held ones that their codes led to. It is what makes a set of any keys exact. */
public final class ValueCheck implements ValueSink {
    static final long BYTES = Chunk.ROWS * (2L * Long.BYTES + Integer.BYTES);

    /** With over one candidate in this many slots, all slots are compared, which spares listing them. */
    private static final int SLOTS_PER_LISTED = 4;

    /** For each slot of the chunk, an entry that exists. */
    public final long[] entries = new long[Chunk.ROWS];

    /** The slots whose code is that of their entry, and afterwards those of them that differ. */
    public final long[] candidates = new long[Chunk.ROWS / Long.SIZE];

    /** The candidates whose key is that of their entry. */
    public final long[] equal = new long[Chunk.ROWS / Long.SIZE];

    private final long[] fetched = new long[Chunk.ROWS];
    private final long[] marks = new long[Chunk.ROWS / Long.SIZE];

    /** The values of the column that are still candidates, and how many of them have been compared. */
    private final int[] listed = new int[Chunk.ROWS];

    private int listedCount;
    private int compared;

    private final Scratch scratch;
    private final Chunk chunk;

    // Those of the call in progress.
    @SuppressWarnings("NullAway.Init")
    private Lanes lanes;

    private List<HeldColumn> held = List.of();
    private int column;
    private int slotCount;
    private boolean hasNulls;

    ValueCheck(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /** Sets {@link #equal}, for the keys that were last encoded. Their codes are lost. */
    public void compare(Lanes callLanes, FlatColumn keys, int first, List<HeldColumn> heldColumns) {
        lanes = callLanes;
        slotCount = chunk.count;
        Masks.fill(equal, slotCount);
        boolean any = Masks.and(equal, 0, Masks.wordsFor(slotCount), candidates);
        System.arraycopy(equal, 0, candidates, 0, equal.length);
        if (!any) {
            return;
        }
        held = heldColumns;
        try {
            scratch.joinCoder().revisit(keys, first, this);
        } finally {
            held = List.of();
        }
        Masks.andNot(candidates, slotCount, equal);
    }

    /** The first candidate from a slot on, or a slot past the chunk's. */
    public int nextUnequal(int slot) {
        return Masks.next(candidates, slot, Masks.wordsFor(slotCount), true);
    }

    @Override
    public boolean column(int index, long @Nullable [] nulls, Chunk ignored) {
        column = index;
        hasNulls = nulls != null;
        HeldColumn values = held.get(index);
        for (int slot = 0; (hasNulls || values.nulls() != null) && slot < slotCount; slot++) {
            if ((nulls != null && Masks.get(nulls, slot)) != values.isNull((int) entries[slot])) {
                Masks.clear(equal, slot);
            }
        }
        if (values.text() != null) {
            fetchForCandidates(values.words());
            return true;
        }
        // Once the codes and all other columns are equal, so are the last one's codes, and those of longs are
        // themselves.
        return index < held.size() - 1
                || values.highs() != null
                || scratch.joinCoder().hasWide();
    }

    @Override
    public void numbers(long[] low, long @Nullable [] high, int count) {
        HeldColumn values = held.get(column);
        boolean areMany = Masks.count(equal, 0, Masks.wordsFor(slotCount)) > slotCount / SLOTS_PER_LISTED;
        if (areMany && !hasNulls && high == null && values.highs() == null) {
            System.arraycopy(entries, 0, fetched, 0, count);
            values.words().fetchLongs(fetched, count);
            lanes.markEqual(low, fetched, marks, count);
            Masks.and(equal, 0, Masks.wordsFor(count), marks);
            return;
        }
        fetchForCandidates(values.words());
        for (int at = 0; at < listedCount; at++) {
            int i = listed[at];
            long heldHigh = values.highs() == null ? fetched[at] >> 63 : values.high((int) entries[slotOf(i)]);
            if (low[i] != fetched[at] || (high == null ? low[i] >> 63 : high[i]) != heldHigh) {
                Masks.clear(equal, slotOf(i));
            }
        }
    }

    @Override
    public void strings(ByteKeys group, int done) {
        Bytes text = Objects.requireNonNull(held.get(column).text());
        int from = compared;
        int to = done + group.count == chunk.count ? listedCount : firstListedFrom(done + group.count);
        compared = to;
        if (lanes.areSurelyHeld(group, done, listed, fetched, from, to, text)) {
            return;
        }
        for (int at = from; at < to; at++) {
            int key = listed[at] - done;
            if (group.lengths[key] != HeldColumn.lengthOf(fetched[at])
                    || !HeldColumn.holds(text, fetched[at], group.text, group.starts[key])) {
                Masks.clear(equal, slotOf(listed[at]));
            }
        }
    }

    private int firstListedFrom(int value) {
        int found = Arrays.binarySearch(listed, compared, listedCount, value);
        return found < 0 ? ~found : found;
    }

    private int slotOf(int value) {
        return hasNulls ? chunk.slots[value] : value;
    }

    /** Lists the column's values that are still candidates, and fetches the word of each one's entry. */
    private void fetchForCandidates(Bytes words) {
        int count = 0;
        if (hasNulls) {
            for (int i = 0; i < chunk.count; i++) {
                listed[count] = i;
                fetched[count] = entries[chunk.slots[i]];
                count += Masks.get(equal, chunk.slots[i]) ? 1 : 0;
            }
        } else {
            count = Masks.count(equal, 0, Masks.wordsFor(slotCount));
            lanes.masks().toRowIds(equal, 0, Masks.wordsFor(slotCount), count, listed);
            for (int at = 0; at < count; at++) {
                fetched[at] = entries[listed[at]];
            }
        }
        words.fetchLongs(fetched, count);
        listedCount = count;
        compared = 0;
    }
}
