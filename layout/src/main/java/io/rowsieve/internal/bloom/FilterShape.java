package io.rowsieve.internal.bloom;

import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.memory.Bytes;

/** Everything that maps a key to its bits, and the plain rule for one key, which the batch stages must equal. */
public final class FilterShape {
    /** What Spark V2 multiplies the first hash by. */
    public static final long V2_MULTIPLIER = Integer.MAX_VALUE;

    /** The formats, as the stages know them. */
    public enum Scheme {
        SPARK_V1,
        SPARK_V2,
        ORC,
        PARQUET
    }

    private final Scheme scheme;
    private final long bitSize;
    private final int hashCount;
    private final int seed;
    private final long reciprocal;
    private final long intReciprocal;
    private final int intShift;
    private final int byteFlip;

    public FilterShape(Scheme scheme, long bitSize, int hashCount, int seed) {
        this.scheme = scheme;
        this.bitSize = bitSize;
        this.hashCount = hashCount;
        this.seed = seed;
        this.reciprocal = Long.bitCount(bitSize) == 1 ? 0 : Long.divideUnsigned(-1L, bitSize);
        // Division by a constant, exact for 31-bit values (Granlund and Montgomery). Larger sizes divide none.
        this.intShift = 31 + Long.SIZE - Long.numberOfLeadingZeros(bitSize);
        this.intReciprocal = bitSize >= 1L << 31 ? 0 : (1L << intShift) / bitSize + 1;
        this.byteFlip = scheme == Scheme.SPARK_V1 || scheme == Scheme.SPARK_V2 ? 56 : 0;
    }

    public Scheme scheme() {
        return scheme;
    }

    public long bitSize() {
        return bitSize;
    }

    public int hashCount() {
        return hashCount;
    }

    public int seed() {
        return seed;
    }

    public long blockCount() {
        return bitSize >>> 8;
    }

    public boolean isSpark() {
        return byteFlip != 0;
    }

    /** XORed into a position to find its bit in memory: Spark's words are big-endian, and are kept so. */
    public int byteFlip() {
        return byteFlip;
    }

    /** Whether every position fits a non-negative int. Only Spark V2 reaches further. */
    public boolean hasIntPositions() {
        return scheme != Scheme.SPARK_V2 || bitSize <= 1L << 31;
    }

    /** Whether a mask gives an int position: the size is a power of two, or beyond every 31-bit sum. */
    public boolean isMasked() {
        return reciprocal == 0 || bitSize > 1L << 31;
    }

    /** The mask for {@link #isMasked}. */
    public int intMask() {
        return (int) (Math.min(bitSize, 1L << 31) - 1);
    }

    public boolean hashesLike(FilterShape other) {
        return isSpark() ? other.isSpark() && seed == other.seed : scheme == other.scheme;
    }

    /** {@code value % bitSize} for a value that is not negative, without dividing. */
    public long reduce(long value) {
        if (reciprocal == 0) {
            return value & (bitSize - 1);
        }
        // The quotient is right or one short.
        long rest = value - Math.multiplyHigh(value, reciprocal) * bitSize - bitSize;
        return rest + (rest >> 63 & bitSize);
    }

    /** As {@link #reduce}, with a narrower multiplication. */
    public int reduceInt(int value) {
        return value - (int) ((value * intReciprocal) >>> intShift) * (int) bitSize;
    }

    /** Whether some Spark V2 key has {@code |h1| <= k} and {@code h2 != 0}. For any other, the sum keeps its sign. */
    public boolean someSumMayChangeSign(int[] firstHashes, int[] secondHashes, int count) {
        for (int i = 0; i < count; i++) {
            if (Integer.toUnsignedLong(firstHashes[i] + hashCount) <= 2L * hashCount && secondHashes[i] != 0) {
                return true;
            }
        }
        return false;
    }

    /** Throws if this format has no rule for such keys. */
    public void checkAccepts(Column.Kind kind) {
        if (isSpark() && (kind == Column.Kind.FLOAT || kind == Column.Kind.DOUBLE)) {
            throw new IllegalArgumentException(
                    "a Spark filter holds floating-point keys only in the runtime filter's form, hashed by xxhash64");
        }
    }

    public long hashInt(int key) {
        return scheme == Scheme.PARQUET ? XxHash64.hashInt(key, 0) : hashLong(key);
    }

    public long hashLong(long key) {
        if (isSpark()) {
            return SparkMurmur.hashLong(key, seed);
        }
        return scheme == Scheme.ORC ? OrcHash.hashLong(key) : XxHash64.hashLong(key, 0);
    }

    public long hashFloat(float key) {
        return scheme == Scheme.PARQUET ? hashInt(Float.floatToRawIntBits(key)) : hashDouble(key);
    }

    public long hashDouble(double key) {
        checkAccepts(Column.Kind.DOUBLE);
        return hashLong(scheme == Scheme.ORC ? OrcHash.keyOf(key) : Double.doubleToRawLongBits(key));
    }

    /** The hash of a key as {@link Numbers} reads it. */
    public long hashNumber(Column.Kind kind, long bits) {
        return switch (kind) {
            case INT -> hashInt((int) bits);
            case LONG -> hashLong(bits);
            case FLOAT -> hashFloat(Float.intBitsToFloat((int) bits));
            case DOUBLE -> hashDouble(Double.longBitsToDouble(bits));
            case HASH -> bits;
            case BYTES -> throw new IllegalArgumentException("bytes are not a number");
        };
    }

    public long hashBytes(byte[] bytes, int offset, int length) {
        if (isSpark()) {
            return SparkMurmur.hashBytes(bytes, offset, length, seed);
        }
        return scheme == Scheme.ORC
                ? OrcHash.hashBytes(bytes, offset, length)
                : XxHash64.hashBytes(bytes, offset, length, 0);
    }

    public boolean mightContain(Bytes bits, long hash) {
        return scheme == Scheme.PARQUET
                ? SplitBlock.probe(bits, blockCount(), hash) != 0
                : positionsContain(bits, hash);
    }

    /** Returns whether a bit changed. */
    public boolean put(Bytes bits, long hash) {
        return scheme == Scheme.PARQUET ? SplitBlock.put(bits, blockCount(), hash) : putPositions(bits, hash);
    }

    private boolean positionsContain(Bytes bits, long hash) {
        long step = hash >> 32;
        long sum = firstSum(hash);
        int left = hashCount;
        // A branch per probe mispredicts half the time. Three probes together rule out seven absent keys in eight.
        for (; left >= 3; left -= 3, sum += 3 * step) {
            if ((bitAt(bits, sum + step) & bitAt(bits, sum + 2 * step) & bitAt(bits, sum + 3 * step) & 1) == 0) {
                return false;
            }
        }
        return left == 0 || (bitAt(bits, sum + step) & bitAt(bits, sum + left * step) & 1) != 0;
    }

    /** The bit that a sum stands for, in the lowest place. */
    private int bitAt(Bytes bits, long sum) {
        long position = position(sum);
        return bits.getByte(position >>> 3) >>> (position & 7);
    }

    private boolean putPositions(Bytes bits, long hash) {
        long sum = firstSum(hash);
        int added = 0;
        for (int probe = 1; probe <= hashCount; probe++) {
            sum += hash >> 32;
            long position = position(sum);
            int old = bits.getByte(position >>> 3);
            int bit = 1 << (position & 7);
            bits.setByte(position >>> 3, (byte) (old | bit));
            added |= bit & ~old;
        }
        return added != 0;
    }

    private long firstSum(long hash) {
        return scheme == Scheme.SPARK_V2 ? (int) hash * V2_MULTIPLIER : hash;
    }

    private long position(long sum) {
        int low = (int) sum;
        return (scheme == Scheme.SPARK_V2 ? reduce(sum ^ sum >> 63) : reduceInt(low ^ low >> 31)) ^ byteFlip;
    }
}
