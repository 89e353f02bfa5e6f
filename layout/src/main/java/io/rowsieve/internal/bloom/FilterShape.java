package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import io.rowsieve.Keys;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.memory.Bytes;

/**
 * Everything that maps a key to its bits, and the plain rule for one key, which the batch stages must equal.
 *
 * <p>It is one final class with a switch for each rule, so that a single-key call is never a virtual one. No switch has
 * a default: a new format must not compile until it has answered them all.
 */
public final class FilterShape {
    /** What Spark V2 multiplies the first hash by. */
    public static final long V2_MULTIPLIER = Integer.MAX_VALUE;

    /** How a hash picks its bits. */
    private enum Placement {
        /** By a running 32-bit sum of the hash's halves. */
        NARROW_SUMS,
        /** By a running 64-bit sum. */
        WIDE_SUMS,
        /** All within one {@link SplitBlock}. */
        BLOCK
    }

    private final BloomFormat format;
    private final Placement placement;
    private final long bitSize;
    private final int hashCount;
    private final int seed;
    private final long reciprocal;
    private final long intReciprocal;
    private final int intShift;
    private final int byteFlip;

    public FilterShape(BloomFormat format, long bitSize, int hashCount, int seed) {
        this.format = format;
        this.placement = switch (format) {
            case SPARK_V1, ORC -> Placement.NARROW_SUMS;
            case SPARK_V2 -> Placement.WIDE_SUMS;
            case PARQUET -> Placement.BLOCK;
        };
        this.bitSize = bitSize;
        this.hashCount = hashCount;
        this.seed = seed;
        this.reciprocal = Long.bitCount(bitSize) == 1 ? 0 : Long.divideUnsigned(-1L, bitSize);
        // Division by a constant, exact for 31-bit values (Granlund and Montgomery). Larger sizes divide none.
        this.intShift = 31 + Long.SIZE - Long.numberOfLeadingZeros(bitSize);
        this.intReciprocal = bitSize >= 1L << 31 ? 0 : (1L << intShift) / bitSize + 1;
        this.byteFlip = switch (format) {
            case SPARK_V1, SPARK_V2 -> 56;
            case ORC, PARQUET -> 0;
        };
    }

    public BloomFormat format() {
        return format;
    }

    public long bitSize() {
        return bitSize;
    }

    public long byteSize() {
        return bitSize / Byte.SIZE;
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

    /** Whether a key's bits lie in one {@link SplitBlock}. If not, their positions come from a running sum. */
    public boolean usesBlocks() {
        return placement == Placement.BLOCK;
    }

    /** Whether that sum has 64 bits, as Spark V2's does. */
    public boolean hasWideSums() {
        return placement == Placement.WIDE_SUMS;
    }

    /** XORed into a position to find its bit in memory: Spark's words are big-endian, and are kept so. */
    public int byteFlip() {
        return byteFlip;
    }

    /** Whether every position fits a non-negative int. Only Spark V2 reaches further. */
    public boolean hasIntPositions() {
        return !hasWideSums() || bitSize <= 1L << 31;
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
        return switch (format) {
            case SPARK_V1, SPARK_V2 ->
                (other.format == BloomFormat.SPARK_V1 || other.format == BloomFormat.SPARK_V2) && seed == other.seed;
            case ORC, PARQUET -> format == other.format;
        };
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
    public void checkAccepts(Keys.Type type) {
        boolean takesFloats = switch (format) {
            case SPARK_V1, SPARK_V2 -> false;
            case ORC, PARQUET -> true;
        };
        if (!takesFloats && (type == Keys.Type.FLOAT || type == Keys.Type.DOUBLE)) {
            throw noFloats();
        }
    }

    public long hashInt(int key) {
        return switch (format) {
            case SPARK_V1, SPARK_V2, ORC -> hashLong(key);
            case PARQUET -> XxHash64.hashInt(key, 0);
        };
    }

    public long hashLong(long key) {
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> SparkMurmur.hashLong(key, seed);
            case ORC -> OrcHash.hashLong(key);
            case PARQUET -> XxHash64.hashLong(key, 0);
        };
    }

    public long hashFloat(float key) {
        return switch (format) {
            case SPARK_V1, SPARK_V2, ORC -> hashDouble(key);
            case PARQUET -> hashInt(Float.floatToRawIntBits(key));
        };
    }

    public long hashDouble(double key) {
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> throw noFloats();
            case ORC -> hashLong(OrcHash.keyOf(key));
            case PARQUET -> hashLong(Double.doubleToRawLongBits(key));
        };
    }

    /** The hash of a number. A float or a double comes as its raw bits. */
    public long hashNumber(Keys.Type type, long bits) {
        return switch (type) {
            case INT -> hashInt((int) bits);
            case LONG -> hashLong(bits);
            case FLOAT -> hashFloat(Float.intBitsToFloat((int) bits));
            case DOUBLE -> hashDouble(Double.longBitsToDouble(bits));
            case HASH -> bits;
            case BYTES -> throw new IllegalArgumentException("bytes are not a number");
        };
    }

    public long hashBytes(byte[] bytes, int offset, int length) {
        return switch (format) {
            case SPARK_V1, SPARK_V2 -> SparkMurmur.hashBytes(bytes, offset, length, seed);
            case ORC -> OrcHash.hashBytes(bytes, offset, length);
            case PARQUET -> XxHash64.hashBytes(bytes, offset, length, 0);
        };
    }

    public boolean mightContain(Bytes bits, long hash) {
        return usesBlocks() ? SplitBlock.probe(bits, blockCount(), hash) != 0 : positionsContain(bits, hash);
    }

    /** Returns whether a bit changed. */
    public boolean put(Bytes bits, long hash) {
        return usesBlocks() ? SplitBlock.put(bits, blockCount(), hash) : putPositions(bits, hash);
    }

    @Override
    public String toString() {
        return format + "[" + bitSize + " bits, k = " + hashCount + (seed == 0 ? "" : ", seed " + seed) + "]";
    }

    private static IllegalArgumentException noFloats() {
        return new IllegalArgumentException(
                "a Spark filter holds floating-point keys only in the runtime filter's form, hashed by xxhash64");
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
        return hasWideSums() ? (int) hash * V2_MULTIPLIER : hash;
    }

    private long position(long sum) {
        int low = (int) sum;
        return (hasWideSums() ? reduce(sum ^ sum >> 63) : reduceInt(low ^ low >> 31)) ^ byteFlip;
    }
}
