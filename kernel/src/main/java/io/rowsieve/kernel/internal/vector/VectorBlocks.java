package io.rowsieve.kernel.internal.vector;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.bloom.SplitBlock;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** Parquet's split-block filter in a byte array, with a block's eight words in one vector, or in two at 128 bits. */
public final class VectorBlocks {
    public static final VectorSpecies<Integer> WORDS =
            Species.BITS >= 256 ? IntVector.SPECIES_256 : IntVector.SPECIES_128;
    private static final VectorSpecies<Byte> BYTES = WORDS.withLanes(byte.class);
    public static final int LANES = WORDS.length();
    private static final int ALL_WORDS = (1 << LANES) - 1;
    private static final long BOTH_LOWEST_BITS = 1L << 32 | 1;
    public static final IntVector FIRST_SALTS = IntVector.fromArray(WORDS, SplitBlock.salts(), 0);
    public static final IntVector LAST_SALTS =
            IntVector.fromArray(WORDS, SplitBlock.salts(), SplitBlock.HASH_COUNT - LANES);

    private VectorBlocks() {}

    /** Sets a bit of {@code found[i]} for each lane in which the block has the hash's bits. */
    static void probe(byte[] bits, int start, long blockCount, long[] hashes, int[] found, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int offset = start + (int) SplitBlock.offset(hash, blockCount);
            long present = -1;
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                IntVector block =
                        ByteVector.fromArray(BYTES, bits, offset + word * 4).reinterpretAsInts();
                present &= block.lanewise(LSHR, shifts).lanewise(LSHL, 31).lt(0).toLong();
            }
            found[i] = (int) present;
        }
    }

    /**
     * For memory that no vector can load from, such as a direct buffer on JDK 21. Each pair of words is fetched for all
     * rows, and tested across them.
     */
    static void probeFetched(Bytes bits, long blockCount, Chunk chunk) {
        int count = chunk.count;
        SplitBlock.locate(chunk.values, blockCount, chunk.positions, chunk.sums, count);
        Masks.fill(chunk.alive, count);
        for (int pair = 0; pair < SplitBlock.LONGS; pair++) {
            bits.gatherLongs(pair, chunk.positions, chunk.pairs, count);
            testPairs(chunk.pairs, chunk.values, SplitBlock.salts(pair), chunk.alive, count);
        }
    }

    private static void testPairs(long[] pairs, long[] hashes, long salts, long[] alive, int count) {
        IntVector bothSalts = LongVector.broadcast(Species.LONGS, salts).reinterpretAsInts();
        for (int first = 0; first < count; first += Long.SIZE) {
            long passed = 0;
            for (int done = 0; done < Long.SIZE; done += Species.LONG_LANES) {
                LongVector key = LongVector.fromArray(Species.LONGS, hashes, first + done);
                IntVector shifts = key.and(VectorHashes.LOW_HALF)
                        .or(key.lanewise(LSHL, 32))
                        .reinterpretAsInts()
                        .mul(bothSalts)
                        .lanewise(LSHR, 27);
                LongVector found = LongVector.fromArray(Species.LONGS, pairs, first + done)
                        .reinterpretAsInts()
                        .lanewise(LSHR, shifts)
                        .reinterpretAsLongs();
                passed |= found.and(BOTH_LOWEST_BITS).eq(BOTH_LOWEST_BITS).toLong() << done;
            }
            alive[first >>> 6] &= passed;
        }
    }

    /** Sets bit {@code i} of the mask to whether every lane was found. */
    public static void toMask(int[] found, long[] mask, int count) {
        long passed = 0;
        for (int i = 0; i < count; i += Species.INT_LANES) {
            long whole =
                    IntVector.fromArray(Species.INTS, found, i).eq(ALL_WORDS).toLong();
            passed = (passed & ((1L << i) - 1)) | whole << i;
            mask[i >>> 6] = passed;
        }
    }

    static void put(byte[] bits, int start, long blockCount, long[] hashes, int count) {
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int offset = start + (int) SplitBlock.offset(hash, blockCount);
            for (int word = 0; word < SplitBlock.HASH_COUNT; word += LANES) {
                IntVector shifts =
                        (word == 0 ? FIRST_SALTS : LAST_SALTS).mul((int) hash).lanewise(LSHR, 27);
                ByteVector.fromArray(BYTES, bits, offset + word * 4)
                        .or(IntVector.broadcast(WORDS, 1).lanewise(LSHL, shifts).reinterpretAsBytes())
                        .intoArray(bits, offset + word * 4);
            }
        }
    }
}
