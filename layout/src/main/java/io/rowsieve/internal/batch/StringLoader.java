package io.rowsieve.internal.batch;

import static io.rowsieve.internal.batch.ByteKeys.GROUP;
import static io.rowsieve.internal.batch.ByteKeys.PADDING;
import static io.rowsieve.internal.keys.ViewColumn.MAX_INLINE_BYTES;
import static io.rowsieve.internal.keys.ViewColumn.VIEW_BYTES;

import io.rowsieve.internal.keys.ArraysColumn;
import io.rowsieve.internal.keys.BinaryColumn;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.StringColumn;
import io.rowsieve.internal.keys.ViewColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.LittleEndian;
import java.util.Arrays;

/**
 * Copies a chunk's byte strings into {@link ByteKeys} a group at a time, in as few calls as their layout allows.
 * Hashing them where they lie would save about 15% with offsets, at the price of a second copy of each hash's loop.
 */
public final class StringLoader {
    // Copying this much of unselected rows is about as dear as one more copy call.
    private static final int MAX_GAP = 256;

    /** A group of fewer keys does not repay the loops' start. */
    private static final int MIN_KEYS = 16;

    private final Chunk chunk;
    private final ByteKeys group = new ByteKeys();

    /** The offsets of the chunk's keys in their column's data. */
    private final long[] startOffsets = new long[Chunk.ROWS + 1];

    private final long[] endOffsets = new long[Chunk.ROWS];

    /** Whether they have been loaded for this chunk. */
    private boolean hasOffsets;

    /** If not 0, the group's starts and lengths are those of keys of this width, back to back. */
    private int packedWidth;

    StringLoader(Chunk chunk) {
        this.chunk = chunk;
    }

    /** Takes a chunk's byte strings a group at a time. */
    public interface GroupSink {
        /** The group's first key is that of this slot of the chunk. */
        void group(ByteKeys group, Chunk chunk, int slot);
    }

    /** Hands the sink all of the chunk's keys, in order. */
    public void forEachGroup(StringColumn keys, int first, GroupSink sink) {
        hasOffsets = false;
        try {
            for (int slot = 0; slot < chunk.count; slot += group.count) {
                load(keys, first, slot);
                sink.group(group, chunk, slot);
            }
        } finally {
            group.release();
        }
    }

    /** Loads as many of the chunk's keys as fit, from the given slot on, and at least one. */
    private void load(StringColumn keys, int first, int firstSlot) {
        group.count = Math.min(GROUP, chunk.count - firstSlot);
        group.useOwnText();
        if (keys instanceof BinaryColumn binary && packedWidthOf(binary) > 0) {
            loadPacked(binary, (long) first + chunk.element(firstSlot), packedWidthOf(binary));
            return;
        }
        packedWidth = 0;
        if (keys instanceof BinaryColumn binary) {
            loadBinary(binary, first, firstSlot);
        } else if (!(keys instanceof ViewColumn views && loadViews(views, first, firstSlot))
                && !(keys instanceof ArraysColumn arrays && borrow(arrays, first, firstSlot))) {
            loadEach(keys, first, firstSlot);
        }
        group.summarizeLengths();
    }

    /** Throws if {@link #load} would find a bad key in the chunk. */
    void check(StringColumn keys, int first) {
        if (!(keys instanceof BinaryColumn binary)) {
            for (int slot = 0; slot < chunk.count; slot++) {
                keys.length(first, chunk.element(slot));
            }
        } else if (packedWidthOf(binary) == 0) {
            loadOffsets(binary, first);
            for (int slot = 0; slot < chunk.count; slot++) {
                binary.checkedLength(startOffsets[slot], endOffsets[slot], chunk.element(slot));
            }
        }
    }

    long bytesHeld() {
        return group.bytesHeld() + 2L * Chunk.ROWS * Long.BYTES;
    }

    private void loadBinary(BinaryColumn keys, int first, int firstSlot) {
        if (chunk.isConsecutive() && keys.lengths() == null && loadBackToBack(keys, first + chunk.element(firstSlot))) {
            return;
        }
        if (!hasOffsets) {
            loadOffsets(keys, first);
        }
        if (!loadTogether(keys, firstSlot)) {
            loadRuns(keys, firstSlot);
        }
    }

    private void loadOffsets(BinaryColumn keys, int first) {
        hasOffsets = true;
        chunk.load(keys.offsets(), first, startOffsets);
        Numbers lengths = keys.lengths();
        if (lengths != null) {
            chunk.load(lengths, first, endOffsets);
            for (int slot = 0; slot < chunk.count; slot++) {
                endOffsets[slot] += startOffsets[slot];
            }
        } else if (chunk.isConsecutive()) {
            startOffsets[chunk.count] = keys.offsets().get(first + chunk.element(0) + chunk.count);
            System.arraycopy(startOffsets, 1, endOffsets, 0, chunk.count);
        } else {
            chunk.load(keys.offsets(), first + 1, endOffsets);
        }
    }

    /** The width of the chunk's keys if they are short, of a fixed width and back to back. Else 0. */
    private int packedWidthOf(BinaryColumn keys) {
        return chunk.isConsecutive() && keys.offsets() instanceof Numbers.Multiples fixed && fixed.width() <= PADDING
                ? (int) fixed.width()
                : 0;
    }

    private void loadPacked(BinaryColumn keys, long firstKey, int width) {
        if (width != packedWidth) {
            for (int i = 0; i < GROUP; i++) {
                group.starts[i] = i * width;
            }
            Arrays.fill(group.lengths, width);
            packedWidth = width;
        }
        keys.data().getBytes(firstKey * width, group.text, 0, group.count * width);
        group.lengthBits = width;
        group.sameLength = true;
    }

    /** The usual case of {@link #loadTogether}: consecutive 32-bit offsets, which need not be widened. */
    private boolean loadBackToBack(BinaryColumn keys, int firstKey) {
        int count = group.count;
        int[] starts = group.starts;
        int[] lengths = group.lengths;
        if (!keys.offsets().loadInts(firstKey + 1, lengths, count)) {
            return false;
        }
        int from = (int) keys.offsets().get(firstKey);
        int to = lengths[count - 1];
        starts[0] = from;
        System.arraycopy(lengths, 0, starts, 1, count - 1);
        int signs = from;
        for (int i = 0; i < count; i++) {
            signs |= lengths[i] | (lengths[i] - starts[i]);
        }
        if (signs < 0 || to > keys.data().size() || to - from > count * PADDING) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            lengths[i] -= starts[i];
            starts[i] -= from;
        }
        keys.data().getBytes(from, group.text, 0, to - from);
        return true;
    }

    /** One copy and no branch a key, if all are sound and lie close together between the first and the last. */
    private boolean loadTogether(BinaryColumn keys, int firstSlot) {
        int count = group.count;
        long from = startOffsets[firstSlot];
        long to = endOffsets[firstSlot + count - 1];
        if (from < 0 || to < from || to > keys.data().size() || to - from > (long) count * PADDING) {
            return false;
        }
        long distances = 0;
        for (int i = 0; i < count; i++) {
            long start = startOffsets[firstSlot + i];
            long end = endOffsets[firstSlot + i];
            distances |= (start - from) | (end - start) | (to - end);
        }
        // Not just the sign: a difference of wild 64-bit offsets can wrap around.
        if (distances >>> Integer.SIZE != 0) {
            return false;
        }
        int[] starts = group.starts;
        int[] lengths = group.lengths;
        // JDK 17 vectorizes no loop that mixes longs and ints, so those that must are kept bare.
        for (int i = 0; i < count; i++) {
            starts[i] = (int) startOffsets[firstSlot + i];
        }
        for (int i = 0; i < count; i++) {
            lengths[i] = (int) endOffsets[firstSlot + i];
        }
        for (int i = 0; i < count; i++) {
            lengths[i] -= starts[i];
            starts[i] -= (int) from;
        }
        keys.data().getBytes(from, group.text, 0, (int) (to - from));
        return true;
    }

    /** Neighbouring keys form a run, which is copied in one call. */
    private void loadRuns(BinaryColumn keys, int firstSlot) {
        int room = group.makeRoomFor(
                keys.checkedLength(startOffsets[firstSlot], endOffsets[firstSlot], chunk.element(firstSlot)));
        long runStart = startOffsets[firstSlot];
        long runEnd = runStart;
        int runAt = 0;
        int key = 0;
        for (; key < group.count; key++) {
            long start = startOffsets[firstSlot + key];
            int length = keys.checkedLength(start, endOffsets[firstSlot + key], chunk.element(firstSlot + key));
            if (start < runEnd || start > runEnd + MAX_GAP) {
                keys.data().getBytes(runStart, group.text, runAt, (int) (runEnd - runStart));
                runAt += (int) (runEnd - runStart);
                runStart = start;
                runEnd = start;
            }
            long at = runAt + start - runStart;
            if (at + length > room) {
                break;
            }
            group.starts[key] = (int) at;
            group.lengths[key] = length;
            runEnd = start + length;
        }
        keys.data().getBytes(runStart, group.text, runAt, (int) (runEnd - runStart));
        group.count = key;
    }

    /**
     * Copies the views, which hold the short keys, and then one stretch of a buffer from the first long key on. The
     * group ends before a key that is unsound or lies elsewhere. Returns false if that leaves too few.
     */
    private boolean loadViews(ViewColumn keys, int first, int firstSlot) {
        byte[] text = group.text;
        int count = group.count;
        copyViews(keys.views(), first, firstSlot);
        int firstLong = 0;
        while (firstLong < count - 1 && LittleEndian.getInt(text, firstLong * VIEW_BYTES) <= MAX_INLINE_BYTES) {
            firstLong++;
        }
        int buffer = LittleEndian.getInt(text, firstLong * VIEW_BYTES + ViewColumn.BUFFER_AT);
        int from = LittleEndian.getInt(text, firstLong * VIEW_BYTES + ViewColumn.OFFSET_AT);
        boolean exists = buffer >= 0 && buffer < keys.buffers().size() && from >= 0;
        long left =
                exists ? Math.min(Integer.MAX_VALUE, keys.buffers().get(buffer).size()) - from : 0;
        int room = (int) Math.max(0, Math.min(left, (long) count * PADDING));
        long origin = (long) buffer << 32 | from;
        int[] starts = group.starts;
        int[] lengths = group.lengths;
        int stretchAt = count * VIEW_BYTES;
        int used = 0;
        int key = 0;
        for (; key < count; key++) {
            // No branch tells short keys from long ones, since they alternate at random. With the buffer's number above
            // the offset, a key of another buffer is just far away.
            int view = key * VIEW_BYTES;
            int length = LittleEndian.getInt(text, view);
            int isLong = (MAX_INLINE_BYTES - length) >> 31;
            long start = Long.rotateLeft(LittleEndian.getLong(text, view + ViewColumn.BUFFER_AT), 32) - origin & isLong;
            long end = start + (length & isLong);
            if ((length | start | end | (room - end)) < 0) {
                break;
            }
            starts[key] = (int) start + stretchAt + (view + ViewColumn.INLINE_AT - stretchAt & ~isLong);
            lengths[key] = length;
            used = Math.max(used, (int) end);
        }
        if (key < Math.min(count, MIN_KEYS)) {
            return false;
        }
        if (used > 0) {
            keys.buffers().get(buffer).getBytes(from, text, stretchAt, used);
        }
        group.count = key;
        return true;
    }

    private void copyViews(Bytes views, int first, int firstSlot) {
        if (chunk.isConsecutive()) {
            long from = (long) (first + chunk.element(firstSlot)) * VIEW_BYTES;
            views.getBytes(from, group.text, 0, group.count * VIEW_BYTES);
            return;
        }
        for (int key = 0; key < group.count; key++) {
            long view = (long) (first + chunk.element(firstSlot + key)) * VIEW_BYTES;
            LittleEndian.setLong(group.text, key * VIEW_BYTES, views.getLong(view));
            LittleEndian.setLong(group.text, key * VIEW_BYTES + Long.BYTES, views.getLong(view + Long.BYTES));
        }
    }

    /**
     * Reads the keys where they lie, since ORC's rows mostly share one array. The group ends before a key that is unsound,
     * lies in another array, or lacks the padding after it. Returns false if that leaves too few.
     */
    @SuppressWarnings("ReferenceEquality") // The very array is meant.
    private boolean borrow(ArraysColumn keys, int first, int firstSlot) {
        byte[] array = keys.arrayOf(first + chunk.element(firstSlot));
        int end = array == null ? -1 : array.length - PADDING;
        int key = 0;
        for (int count = end < 0 ? 0 : group.count; key < count; key++) {
            int index = first + chunk.element(firstSlot + key);
            int length = keys.lengthOf(index);
            // An empty key need have no place.
            int start = length == 0 ? 0 : keys.startOf(index);
            if ((start | length) < 0
                    || length > Math.min(end - start, StringColumn.MAX_KEY_BYTES)
                    || (keys.arrayOf(index) != array && length > 0)) {
                break;
            }
            group.starts[key] = start;
            group.lengths[key] = length;
        }
        if (array == null || key < Math.min(group.count, MIN_KEYS)) {
            return false;
        }
        group.text = array;
        group.count = key;
        return true;
    }

    private void loadEach(StringColumn keys, int first, int firstSlot) {
        int room = group.makeRoomFor(keys.length(first, chunk.element(firstSlot)));
        int at = 0;
        int key = 0;
        for (; key < group.count; key++) {
            int row = chunk.element(firstSlot + key);
            int length = keys.length(first, row);
            if (length > room - at) {
                break;
            }
            keys.copy(first, row, group.text, at, length);
            group.starts[key] = at;
            group.lengths[key] = length;
            at += length;
        }
        group.count = key;
    }
}
