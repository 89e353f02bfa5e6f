package io.rowsieve.internal.join.build;

import io.rowsieve.internal.batch.ByteKeys;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.batch.ValueCheck;
import io.rowsieve.internal.batch.ValueSink;
import io.rowsieve.internal.join.GrowingColumn;
import io.rowsieve.internal.join.HeldKeys;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.HeldColumn;
import io.rowsieve.internal.memory.Masks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keys that their codes do not tell apart, each held once by its values, for as long as they are {@link Few}.
 *
 * <p>A row's code gives it an entry. If that is new the row's values are stored there, and otherwise compared with it.
 * A row that differs has met another key of the same code, and goes on to that code's next entry.
 */
final class DistinctValues implements ValueSink {
    private static final long[] NO_ENTRIES = {};

    private final Few few;
    private final CodeTable table = new CodeTable(1);
    private final List<GrowingColumn> columns = new ArrayList<>();
    private final List<HeldColumn> views = new ArrayList<>();

    /** The entries that have all their values. The table has more once a chunk did not fit. */
    private int count;

    private long textBytes;

    /** The slots of the chunk whose entry is new, the entry of each slot, and the column that is being stored. */
    private final long[] isNew = new long[Chunk.ROWS / Long.SIZE];

    private long[] entries = NO_ENTRIES;
    private int @Nullable [] slots;
    private int column;

    DistinctValues(List<JoinColumn> types, Few few) {
        this.few = few;
        for (JoinColumn type : types) {
            columns.add(new GrowingColumn(type.kind() == JoinColumn.Kind.BYTES, table.capacity(), 0));
            views.add(columns.get(columns.size() - 1).view());
        }
    }

    HeldKeys keys() {
        return new HeldKeys(views(), count);
    }

    /** Those of the {@link #keys}, in an array that may be longer. */
    long[] codes() {
        return table.codes();
    }

    long bytesHeld() {
        long bytes = table.bytesHeld();
        for (int index = 0; index < columns.size(); index++) {
            bytes += columns.get(index).bytesHeld();
        }
        return bytes;
    }

    /** Adds an integer that is not yet held, to keys of one column that stay few. */
    void addNew(long integer) {
        columns.get(0).setNumber(entryOf(integer, -1), integer, integer >> 63);
        count++;
    }

    /**
     * Adds the chunk's keys, which have just been encoded, and whose codes are then lost. Returns whether the keys are
     * still few. If not, only some of the chunk's were added, and no more can be.
     */
    boolean add(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        ValueCheck check = scratch.valueCheck();
        Arrays.fill(isNew, 0);
        for (int slot = 0; slot < chunk.count; slot++) {
            if (!assign(check, slot, chunk.values[slot], -1)) {
                return false;
            }
        }
        Masks.fill(check.candidates, chunk.count);
        while (storeNew(scratch, keys, first)) {
            Masks.andNot(check.candidates, chunk.count, isNew);
            check.compare(lanes, keys, first, views());
            int slot = check.nextUnequal(0);
            if (slot >= chunk.count) {
                return true;
            }
            Arrays.fill(isNew, 0);
            for (; slot < chunk.count; slot = check.nextUnequal(slot + 1)) {
                int entry = (int) check.entries[slot];
                if (!assign(check, slot, table.codes()[entry], entry)) {
                    return false;
                }
            }
        }
        return false;
    }

    private boolean assign(ValueCheck check, int slot, long code, int after) {
        long before = table.count();
        int entry = entryOf(code, after);
        check.entries[slot] = entry;
        isNew[slot >>> 6] |= (table.count() - before) << slot;
        return entry != CodeTable.FULL;
    }

    private int entryOf(long code, int after) {
        int entry = table.entryOf(code, after);
        if (entry == CodeTable.FULL && few.holds(table.count() + 1, textBytes)) {
            table.grow(Integer.MAX_VALUE);
            for (int index = 0; index < columns.size(); index++) {
                columns.get(index).growTo(table.capacity());
            }
            return table.entryOf(code, after);
        }
        return entry;
    }

    /** Returns whether the keys are still few. */
    private boolean storeNew(Scratch scratch, FlatColumn keys, int first) {
        if (table.count() > count) {
            entries = scratch.valueCheck().entries;
            scratch.joinCoder().revisit(keys, first, this);
            entries = NO_ENTRIES;
            slots = null;
        }
        boolean areFew = few.holds(table.count(), textBytes);
        count = areFew ? (int) table.count() : count;
        return areFew;
    }

    private List<HeldColumn> views() {
        for (int index = 0; index < columns.size(); index++) {
            views.set(index, columns.get(index).view());
        }
        return views;
    }

    @Override
    public boolean column(int index, long @Nullable [] nulls, Chunk chunk) {
        column = index;
        slots = nulls == null ? null : chunk.slots;
        for (int word = 0; nulls != null && word < isNew.length; word++) {
            for (long rest = isNew[word] & nulls[word]; rest != 0; rest &= rest - 1) {
                columns.get(index).setNull((int) entries[word * Long.SIZE + Long.numberOfTrailingZeros(rest)]);
            }
        }
        return true;
    }

    @Override
    public void numbers(long[] low, long @Nullable [] high, int valueCount) {
        GrowingColumn target = columns.get(column);
        for (int i = 0; i < valueCount; i++) {
            int slot = slots == null ? i : slots[i];
            if (Masks.get(isNew, slot)) {
                target.setNumber((int) entries[slot], low[i], high == null ? low[i] >> 63 : high[i]);
            }
        }
    }

    @Override
    public void strings(ByteKeys group, int done) {
        GrowingColumn target = columns.get(column);
        long room = few.textBytesFor(table.count());
        for (int i = 0; i < group.count; i++) {
            int slot = slots == null ? done + i : slots[done + i];
            if (Masks.get(isNew, slot)) {
                textBytes += group.lengths[i];
                if (textBytes <= room) {
                    target.setText((int) entries[slot], group.text, group.starts[i], group.lengths[i]);
                }
            }
        }
    }
}
