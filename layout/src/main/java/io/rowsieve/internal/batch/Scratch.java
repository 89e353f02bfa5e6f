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
    final NullSplit tupleRows = new NullSplit();
    final LookUp lookUp = new LookUp();

    private @Nullable Chunk chunk;
    private @Nullable ChunkHasher hasher;
    private @Nullable SparkHasher sparkHasher;
    private @Nullable JoinCoder joinCoder;
    private @Nullable ValueCheck valueCheck;
    private @Nullable KeyCheck keyCheck;
    private @Nullable StringLoader strings;
    private long @Nullable [] tupleHashes;
    private long[] entryHashes = {};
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
                + tupleRows.bytesHeld()
                + (long) entryHashes.length * Long.BYTES
                + (chunk == null ? 0 : Chunk.BYTES)
                + (strings == null ? 0 : strings.bytesHeld())
                + (tupleHashes == null ? 0 : (long) Chunk.ROWS * Long.BYTES)
                + (valueCheck == null ? 0 : ValueCheck.BYTES)
                + (walk == null ? 0 : walk.bytesHeld())
                + (rowIds == null ? 0 : (long) ROW_IDS * Integer.BYTES);
    }

    public Chunk chunk() {
        if (chunk == null) {
            chunk = new Chunk();
        }
        return chunk;
    }

    ChunkHasher hasher() {
        if (hasher == null) {
            hasher = new ChunkHasher(this);
        }
        return hasher;
    }

    SparkHasher sparkHasher() {
        if (sparkHasher == null) {
            sparkHasher = new SparkHasher(this);
        }
        return sparkHasher;
    }

    public JoinCoder joinCoder() {
        if (joinCoder == null) {
            joinCoder = new JoinCoder(this);
        }
        return joinCoder;
    }

    public ValueCheck valueCheck() {
        if (valueCheck == null) {
            valueCheck = new ValueCheck(this);
        }
        return valueCheck;
    }

    KeyCheck keyCheck() {
        if (keyCheck == null) {
            keyCheck = new KeyCheck(this);
        }
        return keyCheck;
    }

    public StringLoader strings() {
        if (strings == null) {
            strings = new StringLoader(chunk());
        }
        return strings;
    }

    /** Room for the hash of each row's columns so far. */
    long[] tupleHashes() {
        if (tupleHashes == null) {
            tupleHashes = new long[Chunk.ROWS];
        }
        return tupleHashes;
    }

    /** Room for the hashes of a dictionary that is small for its batch. */
    long[] entryHashes(int count) {
        if (entryHashes.length < count) {
            entryHashes = new long[count];
        }
        return entryHashes;
    }
}
