package io.rowsieve.iceberg;

import io.rowsieve.DeletionCursor;
import io.rowsieve.DeletionVector;
import io.rowsieve.deletes.DeletionVectorBuilder;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.jspecify.annotations.Nullable;

/**
 * A read-only {@link PositionDeleteIndex} over a {@link DeletionVector}.
 *
 * <p>Iceberg's interface cannot be closed, so the caller keeps the vector's memory open for as long as Iceberg holds
 * the index. As in Iceberg, a position outside 0 to 9,223,372,030,412,324,864 is an {@link IllegalArgumentException}.
 * The methods that would change the index throw {@link UnsupportedOperationException}; Iceberg's own indexes and
 * writers can merge this one into theirs. Safe for any number of threads.
 */
public final class DeletionVectorIndex implements PositionDeleteIndex {
    private static final long MAX_POSITION = 0x7FFFFFFE80000000L;
    private static final int READER_SLOTS = 64;

    private final DeletionVector vector;
    private final List<DeleteFile> deleteFiles;

    // Iceberg's row readers ask about each position in turn, and the splits of a file may share its index. So each
    // thread has a cursor. Threads may race on a slot: a reader is immutable, and only its own thread uses its cursor.
    private final @Nullable Reader[] readers = new Reader[READER_SLOTS];

    private DeletionVectorIndex(DeletionVector vector, List<DeleteFile> deleteFiles) {
        this.vector = Objects.requireNonNull(vector, "vector");
        this.deleteFiles = deleteFiles;
    }

    /** Views a vector that comes from no delete file. */
    public static DeletionVectorIndex wrap(DeletionVector vector) {
        return new DeletionVectorIndex(vector, List.of());
    }

    /** Views the vector of a delete file. A writer that merges this index then knows which file it replaces. */
    public static DeletionVectorIndex wrap(DeletionVector vector, DeleteFile source) {
        return new DeletionVectorIndex(vector, List.of(source));
    }

    /** Returns the vector, for its batch methods. */
    public DeletionVector vector() {
        return vector;
    }

    @Override
    public boolean isDeleted(long position) {
        checkPosition(position);
        Thread thread = Thread.currentThread();
        int slot = (int) thread.getId() & (READER_SLOTS - 1);
        Reader reader = readers[slot];
        if (reader == null || !reader.thread.equals(thread)) {
            reader = new Reader(thread, vector.cursor());
            readers[slot] = reader;
        }
        return reader.cursor.contains(position);
    }

    @Override
    public boolean isEmpty() {
        return vector.isEmpty();
    }

    @Override
    public long cardinality() {
        return vector.cardinality();
    }

    @Override
    public void forEach(LongConsumer consumer) {
        vector.forEach(consumer);
    }

    @Override
    public void forEachInRange(long start, long end, LongConsumer consumer) {
        if (start < end) {
            checkPosition(start);
            checkPosition(end - 1);
        }
        vector.forEachInRange(start, end, consumer);
    }

    @Override
    public Collection<DeleteFile> deleteFiles() {
        return deleteFiles;
    }

    /** Returns a new {@code deletion-vector-v1} blob of the same positions. */
    @Override
    public ByteBuffer serialize() {
        return ByteBuffer.wrap(DeletionVectorBuilder.create().addAll(vector).toFrame());
    }

    @Override
    public void delete(long position) {
        throw readOnly();
    }

    @Override
    public void delete(long start, long end) {
        throw readOnly();
    }

    @Override
    public void merge(PositionDeleteIndex other) {
        throw readOnly();
    }

    private static void checkPosition(long position) {
        if (position < 0 || position > MAX_POSITION) {
            throw new IllegalArgumentException("a position must be from 0 to " + MAX_POSITION + ", not " + position);
        }
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("a DeletionVectorIndex is read-only");
    }

    private record Reader(Thread thread, DeletionCursor cursor) {}
}
