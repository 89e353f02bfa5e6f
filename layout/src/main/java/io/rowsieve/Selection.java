package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.batch.Sieve;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.MaskLanes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that still survive. Start each batch with {@link #selectAll}, let filters and deletion vectors
 * narrow it, then read it out.
 *
 * <p>A selection also owns the scratch space of the calls that it is passed to, so keep one per thread and reuse it:
 * nothing is then allocated per batch. It is not thread-safe, and refers to no memory of the caller's.
 *
 * <p>A row outside the batch throws {@link IndexOutOfBoundsException}. An input or output that is too small, or an
 * operand of another size, throws {@link IllegalArgumentException}. Nothing is changed in either case.
 */
public final class Selection {
    /** The most rows in a batch. It leaves room to round up to whole words without overflow. */
    static final int MAX_SIZE = Integer.MAX_VALUE - 127;

    private static final int BUFFERED_WORDS = Scratch.ROW_IDS / Long.SIZE;

    // Bits from size on are clear, and there is always a spare word.
    private long[] words = new long[1];
    private int size;
    private @Nullable Scratch scratch;
    private final NullRow nullRow = new NullRow();

    /** Makes a selection over an empty batch. */
    public Selection() {}

    /**
     * Starts a batch in which every row is selected.
     *
     * @param size the number of rows
     */
    public void selectAll(int size) {
        resize(size);
        Masks.fill(words, size);
    }

    /**
     * Starts a batch in which no row is selected.
     *
     * @param size the number of rows
     */
    public void selectNone(int size) {
        resize(size);
        Arrays.fill(words, 0, wordCount(), 0);
    }

    /**
     * Starts a batch in which the listed rows are selected.
     *
     * @param size the number of rows
     * @param rowIds the rows, in any order
     * @param count how many of the array's elements to take
     */
    public void selectRowIds(int size, int[] rowIds, int count) {
        selectRowIds(size, new Numbers.Ints(rowIds), rowIds.length, count);
    }

    /**
     * Starts a batch in which the listed rows are selected.
     *
     * @param size the number of rows
     * @param rowIds the rows as 32-bit integers, in any order
     * @param count how many of them to take
     */
    public void selectRowIds(int size, Memory rowIds, int count) {
        selectRowIds(
                size,
                new Numbers.Stored(rowIds.bytes(), Integer.BYTES, true),
                rowIds.byteSize() / Integer.BYTES,
                count);
    }

    /**
     * Starts a batch in which the rows that are true are selected.
     *
     * @param size the number of rows
     * @param selected a flag for each
     */
    public void selectBooleans(int size, boolean[] selected) {
        checkHolds(selected.length, size, "booleans");
        resize(size);
        for (int row = 0; row < size; row += Long.SIZE) {
            words[row >>> 6] = Masks.wordOf(selected, row, Math.min(Long.SIZE, size - row));
        }
    }

    /**
     * Starts a batch in which the rows whose byte is not 0 are selected.
     *
     * @param size the number of rows
     * @param selected a byte for each
     */
    public void selectBooleans(int size, Memory selected) {
        checkHolds(selected.byteSize(), size, "booleans");
        selected.bytes().checkAccessible();
        resize(size);
        for (int row = 0; row < size; row += Long.SIZE) {
            words[row >>> 6] = Masks.wordOf(selected.bytes(), row, Math.min(Long.SIZE, size - row));
        }
    }

    /**
     * Starts a batch from a bit mask, as {@link #toBitmap(long[])} writes it. For one in memory, select all rows and
     * call {@link #and(Memory, long)}.
     *
     * @param size the number of rows
     * @param bitmap a bit for each. Any bits past them are ignored
     */
    public void selectBitmap(int size, long[] bitmap) {
        checkHolds((long) bitmap.length * Long.SIZE, size, "bits");
        selectAll(size);
        Masks.and(words, 0, wordCount(), bitmap);
    }

    /**
     * Starts a batch with the size and rows of another selection.
     *
     * @param other the selection to copy
     */
    public void copyFrom(Selection other) {
        if (other != this) {
            resize(other.size);
            System.arraycopy(other.words, 0, words, 0, wordCount());
            nullRow.and(other.nullRow);
        }
    }

    /** {@return the number of rows in the batch, selected or not} */
    public int size() {
        return size;
    }

    /** {@return the number of selected rows} */
    public int count() {
        return Masks.count(words, 0, wordCount());
    }

    /** {@return whether no row is selected} */
    public boolean isEmpty() {
        return next(0, true) == size;
    }

    /** {@return whether every row is selected} */
    public boolean isFull() {
        return next(0, false) == size;
    }

    /**
     * {@return whether a row is selected}
     *
     * @param row the row
     */
    public boolean isSelected(int row) {
        return Masks.get(words, Objects.checkIndex(row, size));
    }

    /**
     * {@return the first selected row at or after the given one, or -1}
     *
     * @param from where to start, from 0 to the size
     */
    public int nextSelected(int from) {
        int row = next(Objects.checkIndex(from, size + 1), true);
        return row == size ? -1 : row;
    }

    /**
     * Selects a row.
     *
     * @param row the row
     */
    public void select(int row) {
        words[Objects.checkIndex(row, size) >>> 6] |= 1L << row;
    }

    /**
     * Removes a row.
     *
     * @param row the row
     */
    public void remove(int row) {
        words[Objects.checkIndex(row, size) >>> 6] &= ~(1L << row);
    }

    /**
     * Selects a range of rows.
     *
     * @param from the first row
     * @param to the row after the last
     */
    public void selectRange(int from, int to) {
        setRange(from, to, -1L);
    }

    /**
     * Removes a range of rows.
     *
     * @param from the first row
     * @param to the row after the last
     */
    public void removeRange(int from, int to) {
        setRange(from, to, 0);
    }

    /**
     * Keeps only the rows that another selection has too.
     *
     * @param other a selection of the same size
     */
    public void and(Selection other) {
        checkSize(other.size, "the other selection");
        Masks.and(words, 0, wordCount(), other.words);
        nullRow.and(other.nullRow);
    }

    /**
     * Keeps only the rows whose bit is set in a bitmap.
     *
     * @param bitmap in Arrow's order: the lowest bit of each byte first
     * @param bitOffset the bit that stands for row 0
     */
    public void and(Memory bitmap, long bitOffset) {
        bitmap.checkHoldsBits(bitOffset, size);
        Masks.and(words, size, bitmap.bytes(), bitOffset);
    }

    /**
     * Removes the rows that another selection has.
     *
     * @param other a selection of the same size
     */
    public void andNot(Selection other) {
        checkSize(other.size, "the other selection");
        Masks.andNot(words, size, other.words);
        nullRow.andNot(other.nullRow);
    }

    /**
     * Adds the rows of another selection.
     *
     * @param other a selection of the same size
     */
    public void or(Selection other) {
        checkSize(other.size, "the other selection");
        for (int word = 0; word < wordCount(); word++) {
            words[word] |= other.words[word];
        }
        nullRow.or(other.nullRow);
    }

    /** Swaps the selected rows and the others. */
    public void invert() {
        Masks.invert(words, size);
        nullRow.invert();
    }

    /**
     * Removes the rows whose key is null, or is null in any of its columns.
     *
     * @param keys a column of the same size
     */
    public void removeNulls(Keys keys) {
        checkSize(keys.size(), "the keys");
        Sieve.removeNulls(Backends.lanesForMasks(size), scratch(), keys.column(), keys.first(), size, words);
        nullRow.probed(false, false);
    }

    /**
     * Keeps only the rows whose dictionary entry is selected. This applies one probe of a dictionary to every batch
     * that shares it.
     *
     * <p>A row whose id is null is removed, unless the entries were probed where a null is a key: by a null-safe
     * {@link JoinFilter}, or in {@link Keys#sparkRuntimeHashed()} form. It then fares as a null entry would have, in the
     * probes and in {@code copyFrom}, {@code and}, {@code or}, {@code andNot}, {@code invert} and {@code removeNulls}.
     * Row ids, booleans and bitmaps do not carry that verdict.
     *
     * @param ids plain ints or longs, of the same size: the entry of each row
     * @param entries a selection over the dictionary
     * @throws IllegalArgumentException if a selected row's id names no entry
     */
    public void andLookup(Keys ids, Selection entries) {
        checkSize(ids.size(), "the ids");
        Sieve.lookUp(
                Backends.lanesForMasks(size),
                scratch(),
                ids.asIds(),
                ids.first(),
                size,
                words,
                entries.words,
                entries.size,
                entries.nullRow.passes());
        nullRow.and(entries.nullRow);
    }

    /** {@return the selected rows in ascending order, in a new array} A scan reuses one with {@link #toRowIds(int[])}. */
    public int[] toRowIds() {
        int[] rowIds = new int[count()];
        toRowIds(rowIds);
        return rowIds;
    }

    /**
     * Lists the selected rows in ascending order. The rest of the array is left as it is.
     *
     * @param rowIds has room for {@link #count()} rows
     * @return the number of rows
     */
    public int toRowIds(int[] rowIds) {
        int count = count();
        checkRoom(rowIds.length, count);
        Backends.masks(size).toRowIds(words, 0, wordCount(), count, rowIds);
        return count;
    }

    /**
     * Lists the selected rows in ascending order, as 32-bit integers.
     *
     * @param rowIds has room for {@link #count()} rows
     * @return the number of rows
     */
    public int toRowIds(Memory rowIds) {
        Bytes output = rowIds.output((long) count() * Integer.BYTES);
        MaskLanes lanes = Backends.masks(size);
        int[] bufferedRowIds = scratch().rowIds();
        int written = 0;
        for (int from = 0; from < wordCount(); from += BUFFERED_WORDS) {
            int to = Math.min(from + BUFFERED_WORDS, wordCount());
            int count = Masks.count(words, from, to);
            lanes.toRowIds(words, from, to, count, bufferedRowIds);
            output.setInts((long) written * Integer.BYTES, bufferedRowIds, 0, count);
            written += count;
        }
        return written;
    }

    /**
     * Writes for each row whether it is selected.
     *
     * @param selected has room for {@link #size()} rows
     */
    public void toBooleans(boolean[] selected) {
        checkRoom(selected.length, size);
        // A fill is nearly free, so only the rows in the minority are written one by one.
        boolean usual = count() > size / 2;
        Arrays.fill(selected, 0, size, usual);
        for (int word = 0; word < wordCount(); word++) {
            int first = word * Long.SIZE;
            long unusual = usual ? ~words[word] & -1L >>> Math.max(0, first + Long.SIZE - size) : words[word];
            for (; unusual != 0; unusual &= unusual - 1) {
                selected[first + Long.numberOfTrailingZeros(unusual)] = !usual;
            }
        }
    }

    /**
     * Writes a byte for each row: 1 if it is selected, else 0.
     *
     * @param selected has room for {@link #size()} bytes
     */
    public void toBooleans(Memory selected) {
        Bytes output = selected.output(size);
        int row = 0;
        for (; row + Long.BYTES <= size; row += Long.BYTES) {
            // Copy eight bits to every byte, keep bit i in byte i, and carry it to that byte's top.
            long spread = (words[row >>> 6] >>> row & 0xff) * 0x0101010101010101L & 0x8040201008040201L;
            output.setLong(row, (spread + 0x7f7f7f7f7f7f7f7fL) >>> 7 & 0x0101010101010101L);
        }
        for (; row < size; row++) {
            output.setByte(row, (byte) (words[row >>> 6] >>> row & 1));
        }
    }

    /**
     * Writes the bit mask: row {@code i} is bit {@code i % 64} of word {@code i / 64}. The last word is padded with
     * clear bits.
     *
     * @param bitmap has room for {@link #size()} bits
     */
    public void toBitmap(long[] bitmap) {
        checkRoom(bitmap.length, wordCount());
        System.arraycopy(words, 0, bitmap, 0, wordCount());
    }

    /**
     * Writes the bit mask in Arrow's order. The last byte is padded with clear bits.
     *
     * @param bitmap has room for {@link #size()} bits
     */
    public void toBitmap(Memory bitmap) {
        int byteCount = (size + 7) >>> 3;
        Bytes output = bitmap.output(byteCount);
        output.setLongs(0, words, 0, byteCount >>> 3);
        for (int at = byteCount & -Long.BYTES; at < byteCount; at++) {
            output.setByte(at, (byte) (words[at >>> 3] >>> (at * 8)));
        }
    }

    /**
     * Lists the runs of selected rows, each as its first row and the row after its last.
     *
     * @param ranges has room for two numbers per run; {@code size() + 1} is always enough
     * @return the number of runs
     */
    public int toRanges(int[] ranges) {
        int runs = Masks.countRuns(words, 0, wordCount());
        checkRoom(ranges.length, 2 * runs);
        for (int edge = 0, row = 0; edge < 2 * runs; edge++) {
            row = next(row, edge % 2 == 0);
            ranges[edge] = row;
        }
        return runs;
    }

    /**
     * Lists the runs of selected rows as {@link #toRanges(int[])} does, in 32-bit integers.
     *
     * @param ranges has room for two numbers per run
     * @return the number of runs
     */
    public int toRanges(Memory ranges) {
        int runs = Masks.countRuns(words, 0, wordCount());
        Bytes output = ranges.output(2L * runs * Integer.BYTES);
        for (int edge = 0, row = 0; edge < 2 * runs; edge++) {
            row = next(row, edge % 2 == 0);
            output.setInt((long) edge * Integer.BYTES, row);
        }
        return runs;
    }

    /** {@return about how many bytes of heap the mask and the scratch space take now} */
    public long bytesHeld() {
        return (long) words.length * Long.BYTES + (scratch == null ? 0 : scratch.bytesHeld());
    }

    @Override
    public String toString() {
        return "Selection[" + count() + " of " + size + "]";
    }

    long[] words() {
        return words;
    }

    NullRow nullRow() {
        return nullRow;
    }

    Scratch scratch() {
        if (scratch == null) {
            scratch = new Scratch();
        }
        return scratch;
    }

    void checkSize(int otherSize, String other) {
        if (otherSize != size) {
            throw new IllegalArgumentException(
                    "the selection has " + size + " rows, but there are " + otherSize + " in " + other);
        }
    }

    private void selectRowIds(int newSize, Numbers rowIds, long available, int count) {
        checkBatchSize(newSize);
        checkHolds(available, count, "row ids");
        for (int i = 0; i < count; i++) {
            Objects.checkIndex(rowIds.get(i), newSize);
        }
        selectNone(newSize);
        for (int i = 0; i < count; i++) {
            select((int) rowIds.get(i));
        }
    }

    private int wordCount() {
        return Masks.wordsFor(size);
    }

    private void resize(int newSize) {
        checkBatchSize(newSize);
        int newWords = Masks.wordsFor(newSize);
        if (newWords >= words.length) {
            words = new long[newWords + 1];
        } else if (newWords < wordCount()) {
            Arrays.fill(words, newWords, wordCount(), 0);
        }
        size = newSize;
        nullRow.reset();
    }

    /** The first row from the given one on that is selected, or that is not; else the size. */
    private int next(int from, boolean selected) {
        return Math.min(size, Masks.next(words, from, wordCount(), selected));
    }

    private void setRange(int from, int to, long value) {
        Objects.checkFromToIndex(from, to, size);
        if (from == to) {
            return;
        }
        int lastWord = (to - 1) >>> 6;
        long covered = -1L << from;
        for (int word = from >>> 6; word <= lastWord; word++, covered = -1L) {
            if (word == lastWord) {
                covered &= -1L >>> -to;
            }
            words[word] = (words[word] & ~covered) | (value & covered);
        }
    }

    static void checkBatchSize(long rows) {
        if (rows < 0 || rows > MAX_SIZE) {
            throw new IllegalArgumentException("a batch has 0 to " + MAX_SIZE + " rows, not " + rows);
        }
    }

    static void checkHolds(long available, int needed, String things) {
        if (needed < 0 || available < needed) {
            throw new IllegalArgumentException("cannot take " + needed + " " + things + " from " + available);
        }
    }

    static void checkRoom(int length, int needed) {
        if (length < needed) {
            throw new IllegalArgumentException("the output has " + length + " elements, and " + needed + " are needed");
        }
    }
}
