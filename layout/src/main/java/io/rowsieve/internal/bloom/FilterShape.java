package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import io.rowsieve.Keys;
import io.rowsieve.internal.hash.OrcHash;
import io.rowsieve.internal.hash.SparkMurmur;
import io.rowsieve.internal.hash.XxHash64;
import io.rowsieve.internal.memory.Bytes;

/**
 * Everything that maps a key to its bits, and the plain rule for one key, which the batch loops must equal.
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
    private final long twiceIntDivisor;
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
        // A 31-bit sum is its own remainder by any larger size.
        long intDivisor = Math.min(bitSize, 1L << 31);
        this.intReciprocal = Long.divideUnsigned(-1L, intDivisor) + 3;
        this.twiceIntDivisor = 2 * intDivisor;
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

    /**
     * As {@link #reduce}, in two multiplications: the fraction of the quotient, times the size (Lemire). The reciprocal
     * is rounded up by enough to spare the fraction's last bit, which makes room for the sign.
     */
    public long reduceInt(int value) {
        return Math.multiplyHigh((value * intReciprocal) >>> 1, twiceIntDivisor);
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
            case BYTES, DECIMAL, TUPLE -> throw new IllegalArgumentException(type + " keys are not plain numbers");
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
        if (usesBlocks()) {
            return SplitBlock.probe(bits, blockCount(), hash) != 0;
        }
        return (hasWideSums() ? wideSumsContain(bits, hash) : narrowSumsContain(bits, hash)) != 0;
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

    /**
     * A branch for each probe mispredicts half the time, and none at all wastes most probes on absent keys. Three
     * together rule out seven of those in eight. There is a loop for each width of sum, since a shared one spills
     * registers.
     */
    private int narrowSumsContain(Bytes bits, long hash) {
        int step = (int) (hash >> 32);
        int sum = (int) hash;
        int all = 1;
        int left = hashCount;
        if (left >= 3) {
            all &= narrowBit(bits, sum + step) & narrowBit(bits, sum + 2 * step) & narrowBit(bits, sum + 3 * step);
            if (all == 0) {
                return 0;
            }
            sum += 3 * step;
            left -= 3;
        }
        for (; left != 0; left = lessOne(left)) {
            sum += step;
            all &= narrowBit(bits, sum);
        }
        return all;
    }

    private int wideSumsContain(Bytes bits, long hash) {
        long step = hash >> 32;
        long sum = firstSum(hash);
        int all = 1;
        int left = hashCount;
        if (left >= 3) {
            all &= wideBit(bits, sum + step) & wideBit(bits, sum + 2 * step) & wideBit(bits, sum + 3 * step);
            if (all == 0) {
                return 0;
            }
            sum += 3 * step;
            left -= 3;
        }
        for (; left != 0; left = lessOne(left)) {
            sum += step;
            all &= wideBit(bits, sum);
        }
        return all;
    }

    /** The mask hides the count from the JIT, whose unrolling costs more than a loop of so few turns. */
    private static int lessOne(int count) {
        return (count - 1) & Integer.MAX_VALUE;
    }

    /** The bit that a sum stands for, in the lowest place. */
    private int narrowBit(Bytes bits, int sum) {
        return bitAt(bits, reduceInt(sum ^ sum >> 31) ^ byteFlip);
    }

    private int wideBit(Bytes bits, long sum) {
        return bitAt(bits, reduce(sum ^ sum >> 63) ^ byteFlip);
    }

    private static int bitAt(Bytes bits, long position) {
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
