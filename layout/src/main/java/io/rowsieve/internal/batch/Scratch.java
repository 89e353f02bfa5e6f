package io.rowsieve.internal.batch;

import io.rowsieve.internal.roaring.WalkState;
import org.jspecify.annotations.Nullable;

/**
 * All the working space of one thread's batches. Each part is made when it is first needed, and none keeps a reference
 * to the caller's memory.
 */
public final class Scratch {
    /** The length of {@link #rowIds}: a multiple of 64. */
    public static final int ROW_IDS = 1024;

    final NullSplit rows = new NullSplit();
    final NullSplit entries = new NullSplit();
    final LookUp lookUp = new LookUp();

    private @Nullable Chunk chunk;
    private @Nullable ChunkHasher hasher;
    private @Nullable WalkState walk;
    private int @Nullable [] rowIds;

    public Scratch() {}

    public WalkState walk() {
        if (walk == null) {
            walk = new WalkState();
        }
        return walk;
    }

    /** Room for row ids on their way to memory. */
    public int[] rowIds() {
        if (rowIds == null) {
            rowIds = new int[ROW_IDS];
        }
        return rowIds;
    }

    /** The bytes of the arrays that are held now. */
    public long bytesHeld() {
        return rows.bytesHeld()
                + entries.bytesHeld()
                + (chunk == null ? 0 : Chunk.BYTES)
                + (hasher == null ? 0 : hasher.bytesHeld())
                + (walk == null ? 0 : walk.bytesHeld())
                + (rowIds == null ? 0 : (long) ROW_IDS * Integer.BYTES);
    }

    Chunk chunk() {
        if (chunk == null) {
            chunk = new Chunk();
        }
        return chunk;
    }

    ChunkHasher hasher() {
        if (hasher == null) {
            hasher = new ChunkHasher(chunk());
        }
        return hasher;
    }
}
