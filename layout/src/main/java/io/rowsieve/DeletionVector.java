package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.batch.DeletedRows;
import io.rowsieve.internal.batch.Sieve;
import io.rowsieve.internal.memory.Masks;
import io.rowsieve.internal.roaring.RoaringArrayContainer;
import io.rowsieve.internal.roaring.RoaringBitsetContainer;
import io.rowsieve.internal.roaring.RoaringParser;
import io.rowsieve.internal.roaring.RoaringRunContainer;
import io.rowsieve.internal.roaring.RoaringSet;
import io.rowsieve.internal.roaring.RunJoiner;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.LongConsumer;

/**
 * The deleted row positions of one data file, read in place from serialized Roaring bytes.
 *
 * <p>Positions count from 0 at the file's first row. A range includes its start and excludes its end; a start above
 * the end, or a negative position in a range or batch, is an {@link IllegalArgumentException}. Only a bare 64-bit
 * bitmap can hold values of 2^63 and above. They appear as negative longs, and the methods that can reach them say
 * "unsigned".
 *
 * <p>A vector views its memory and copies none of it. The caller keeps that memory open and unchanged; once it is
 * closed, a method that reads it throws {@link IllegalStateException}.
 *
 * <p>Wrapping checks every count, key and extent, and throws {@link MalformedDataException}. It does not look inside
 * the containers: {@link #validate()} does. Walking content that would fail validation may give wrong positions or
 * that exception, but never reads out of bounds or loops.
 *
 * <p>Immutable, and safe for any number of threads. Each thread brings its own {@link Selection}.
 */
public final class DeletionVector {
    /** How the positions are serialized. Safe for any number of threads. */
    public enum Encoding {
        /** One portable 32-bit Roaring bitmap: Paimon's default. */
        ROARING_32,
        /** The portable 64-bit Roaring layout: Iceberg, Delta Lake, and Paimon's 64-bit vectors. */
        ROARING_64,
        /** Delta Lake's older list of 32-bit bitmaps. */
        DELTA_NATIVE
    }

    /** The ways in which Roaring stores a block of 65,536 positions. Safe for any number of threads. */
    public enum ContainerKind {
        /** Up to 4,096 sorted values. */
        ARRAY,
        /** A bit for each position. */
        BITSET,
        /** Sorted runs. */
        RUN
    }

    /** Receives runs of positions, on the thread that walks. */
    @FunctionalInterface
    public interface RunConsumer {
        /** Takes the positions from {@code start} up to, but not including, {@code end}. There is at least one. */
        void accept(long start, long end);
    }

    private final RoaringSet deleted;
    private final ChunkTest isLive;

    private DeletionVector(RoaringSet deleted) {
        this.deleted = deleted;
        this.isLive = new DeletedRows(deleted);
    }

    /**
     * Views exactly one frame: a length, a payload and its CRC-32, which is checked. This is an Iceberg
     * {@code deletion-vector-v1} blob, and an entry of a Delta Lake or Paimon file.
     */
    public static DeletionVector wrap(Memory frame) {
        return new DeletionVector(RoaringParser.frame(frame.bytes()));
    }

    /** Like {@link #wrap(Memory)}, and refuses a frame whose cardinality is not what the table's metadata says. */
    public static DeletionVector wrap(Memory frame, long expectedCardinality) {
        DeletionVector vector = wrap(frame);
        if (vector.cardinality() != expectedCardinality) {
            throw new MalformedDataException(
                    RoaringParser.FORMAT,
                    0,
                    "the cardinality is " + vector.cardinality() + ", but the metadata says " + expectedCardinality);
        }
        return vector;
    }

    /** Views a frame's payload alone: four magic bytes and the bitmap. Bytes after the bitmap are ignored. */
    public static DeletionVector wrapPayload(Memory payload) {
        return new DeletionVector(RoaringParser.payload(payload.bytes()));
    }

    /** Views a bare portable 32-bit Roaring bitmap. Bytes after it are ignored: see {@link #bitmapByteSize()}. */
    public static DeletionVector wrapRoaring32(Memory bitmap) {
        return new DeletionVector(RoaringParser.bare(bitmap.bytes(), Encoding.ROARING_32));
    }

    /** Views a bare portable 64-bit Roaring bitmap of unsigned values. Bytes after it are ignored. */
    public static DeletionVector wrapRoaring64(Memory bitmap) {
        return new DeletionVector(RoaringParser.bare(bitmap.bytes(), Encoding.ROARING_64));
    }

    /** Returns a vector that deletes nothing. */
    public static DeletionVector empty() {
        return wrapRoaring64(Memory.wrap(new byte[Long.BYTES]));
    }

    /** Checks the order and count of every container, throws {@link MalformedDataException} or returns this. */
    public DeletionVector validate() {
        deleted.validate();
        return this;
    }

    /** Tells, in constant time, whether nothing is deleted. */
    public boolean isEmpty() {
        return deleted.cardinality == 0;
    }

    /** Returns the number of deleted positions, in constant time. */
    public long cardinality() {
        return deleted.cardinality;
    }

    /** Returns the number of deleted positions in a range. */
    public long cardinality(long start, long end) {
        return hasPositions(start, end) ? deleted.count(start, end - 1) : 0;
    }

    /** Returns the number of deleted positions from {@code first} to {@code last}, both included and unsigned. */
    public long cardinalityBetween(long first, long last) {
        checkUnsigned(first, last);
        return deleted.count(first, last);
    }

    /** Tells whether an unsigned position is deleted. A {@link #cursor()} or a batch method is quicker for a scan. */
    public boolean contains(long position) {
        return deleted.contains(position);
    }

    /** Returns a new cursor, with which one thread asks about ascending positions. */
    public DeletionCursor cursor() {
        return new DeletionCursor(deleted);
    }

    /** Returns the lowest deleted position, unsigned, or throws {@link NoSuchElementException} if there is none. */
    public long first() {
        checkNotEmpty();
        return deleted.first();
    }

    /** Returns the highest deleted position, unsigned, or throws {@link NoSuchElementException} if there is none. */
    public long last() {
        checkNotEmpty();
        return deleted.last();
    }

    /** Tells whether any position in a range is deleted. It stops at the first one. */
    public boolean anyDeleted(long start, long end) {
        return hasPositions(start, end) && deleted.intersects(start, end - 1);
    }

    /** Tells whether every position in a range is deleted, so that a reader can skip it. True of an empty range. */
    public boolean allDeleted(long start, long end) {
        return cardinality(start, end) == end - start;
    }

    /** Reports every deleted position, unsigned and ascending. */
    public void forEach(LongConsumer consumer) {
        forEachBetween(0, -1L, consumer);
    }

    /** Reports the deleted positions in a range, ascending. */
    public void forEachInRange(long start, long end, LongConsumer consumer) {
        Objects.requireNonNull(consumer, "consumer");
        if (hasPositions(start, end)) {
            deleted.forEach(start, end - 1, consumer);
        }
    }

    /** Reports the deleted positions from {@code first} to {@code last}, both included and unsigned, ascending. */
    public void forEachBetween(long first, long last, LongConsumer consumer) {
        checkUnsigned(first, last);
        deleted.forEach(first, last, Objects.requireNonNull(consumer, "consumer"));
    }

    /** Reports the deleted positions in a range as ascending runs, each as long as the range allows. */
    public void forEachDeletedRun(long start, long end, RunConsumer consumer) {
        forEachRun(start, end, new RunJoiner(start, Objects.requireNonNull(consumer, "consumer"), RunJoiner.IGNORE));
    }

    /** Reports the live positions in a range as ascending runs, each as long as the range allows. */
    public void forEachLiveRun(long start, long end, RunConsumer consumer) {
        forEachRun(start, end, new RunJoiner(start, RunJoiner.IGNORE, Objects.requireNonNull(consumer, "consumer")));
    }

    /**
     * Returns the position of the live row that has {@code n} live rows before it. A vector does not know the file's
     * row count, so the position may lie past the end of the file.
     *
     * @throws IllegalArgumentException if {@code n} is negative, or {@code n} plus the cardinality exceeds 2^63 - 1
     */
    public long nthLivePosition(long n) {
        if (n < 0 || n > Long.MAX_VALUE - cardinality()) {
            throw new IllegalArgumentException("there is no live row number " + n);
        }
        // Bisects while counting only the half that is passed over, so no container is counted more than twice.
        long low = 0;
        long high = n + cardinality();
        long liveToSkip = n;
        while (low < high) {
            long middle = (low + high) >>> 1;
            long live = middle - low + 1 - deleted.count(low, middle);
            if (live > liveToSkip) {
                high = middle;
            } else {
                liveToSkip -= live;
                low = middle + 1;
            }
        }
        return low;
    }

    /**
     * Takes the deleted rows out of a batch whose row {@code i} has position {@code firstPosition + i}. Batches may
     * come in any order; consecutive ones are a little quicker.
     *
     * @return the number of rows that were selected and no longer are
     */
    public int removeDeleted(long firstPosition, Selection rows) {
        checkBatch(firstPosition, rows.size());
        if (isEmpty() || rows.size() == 0) {
            return 0;
        }
        long[] marked = deleted.maskOf(
                Backends.masks(rows.size()),
                firstPosition,
                rows.size(),
                rows.scratch().walk());
        return Masks.andNot(rows.words(), rows.size(), marked);
    }

    /**
     * Takes the deleted rows out of a batch whose positions are a column of plain ints or longs, in any order, such as Delta
     * Lake's row index. Only the positions of selected rows are read.
     *
     * @return the number of rows that were selected and no longer are
     * @throws IllegalArgumentException if the column has another type or size, or a selected row's position is null or
     *     negative; the selection is then unchanged
     */
    public int removeDeleted(Keys positions, Selection rows) {
        rows.checkSize(positions.size(), "the positions");
        deleted.bytes.checkAccessible();
        int before = rows.count();
        Sieve.narrow(
                Backends.lanesForMasks(rows.size()),
                rows.scratch(),
                isLive,
                positions.asIds(),
                positions.first(),
                rows.size(),
                rows.words());
        return before - rows.count();
    }

    /**
     * Writes the ids of a batch's live rows, ascending and counted from the start of the batch.
     *
     * @param rowIds has room for {@code size} ids; its entries past the returned count are left as they are
     * @param scratch is overwritten, and ends up selecting the live rows
     * @return the number of live rows
     * @throws IllegalArgumentException if the array is shorter than {@code size}, or that part of it holds this vector
     */
    public int liveRowIds(long firstPosition, int size, int[] rowIds, Selection scratch) {
        if (deleted.bytes.overlaps(rowIds, Integer.BYTES, 0, size)) {
            throw new IllegalArgumentException("the output overlaps the vector's own memory");
        }
        selectDeleted(firstPosition, size, rowIds.length, scratch);
        int live = Masks.invert(scratch.words(), size);
        Backends.masks(size).toRowIds(scratch.words(), 0, Masks.wordsFor(size), live, rowIds);
        return live;
    }

    /**
     * Sets the first {@code size} entries of {@code isDeleted} to whether each row of a batch is deleted.
     *
     * @param scratch is overwritten, and ends up selecting the deleted rows
     * @return the number of deleted rows
     * @throws IllegalArgumentException if the array is shorter than {@code size}
     */
    public int markDeleted(long firstPosition, int size, boolean[] isDeleted, Selection scratch) {
        selectDeleted(firstPosition, size, isDeleted.length, scratch);
        scratch.toBooleans(isDeleted);
        return scratch.count();
    }

    /** Returns how the positions are serialized. */
    public Encoding encoding() {
        return deleted.encoding;
    }

    /** Returns the size of the bitmap itself, without a frame, magic bytes or anything that follows it. */
    public long bitmapByteSize() {
        return deleted.byteSize;
    }

    /** Returns the number of containers of one kind. */
    public long containerCount(ContainerKind kind) {
        return deleted.containers(
                switch (kind) {
                    case ARRAY -> RoaringArrayContainer.INSTANCE;
                    case BITSET -> RoaringBitsetContainer.INSTANCE;
                    case RUN -> RoaringRunContainer.INSTANCE;
                });
    }

    @Override
    public String toString() {
        return "DeletionVector[" + cardinality() + " positions, " + encoding() + ", " + bitmapByteSize() + " bytes]";
    }

    private void selectDeleted(long firstPosition, int size, int outputLength, Selection rows) {
        checkBatch(firstPosition, size);
        if (outputLength < size) {
            throw new IllegalArgumentException("the output has room for " + outputLength + " of " + size + " rows");
        }
        rows.selectNone(size);
        if (size > 0) {
            deleted.mark(
                    Backends.masks(size),
                    firstPosition,
                    size,
                    rows.words(),
                    rows.scratch().walk());
        }
    }

    private void forEachRun(long start, long end, RunJoiner joiner) {
        if (hasPositions(start, end)) {
            deleted.forEachRun(start, end - 1, joiner);
            joiner.reportUpTo(end);
        }
    }

    private void checkBatch(long firstPosition, int size) {
        if (firstPosition < 0 || size < 0 || size - 1 > Long.MAX_VALUE - firstPosition) {
            throw new IllegalArgumentException(
                    "a batch of " + size + " rows at position " + firstPosition + " is outside 0 to 2^63 - 1");
        }
        deleted.bytes.checkAccessible();
    }

    private void checkNotEmpty() {
        if (isEmpty()) {
            throw new NoSuchElementException("no position is deleted");
        }
    }

    /** Checks a range, and tells whether there is anything in it. */
    private static boolean hasPositions(long start, long end) {
        if (start > end) {
            throw new IllegalArgumentException("the range starts after its end: [" + start + ", " + end + ")");
        }
        if (start < 0 && start != end) {
            throw new IllegalArgumentException("the range starts at a negative position: [" + start + ", " + end + ")");
        }
        return start < end;
    }

    private static void checkUnsigned(long first, long last) {
        if (Long.compareUnsigned(first, last) > 0) {
            throw new IllegalArgumentException("the first position, " + Long.toUnsignedString(first)
                    + ", is above the last, " + Long.toUnsignedString(last));
        }
    }
}
