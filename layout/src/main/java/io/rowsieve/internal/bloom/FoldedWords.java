package io.rowsieve.internal.bloom;

import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.Arrays;

/**
 * The words that a filter would have if it were halved to a given size, read a window at a time. At the filter's own
 * size they are its own words, so copying, merging, folding and counting all go through here.
 */
public final class FoldedWords {
    /** How the words meet those of a target. */
    public enum Combination {
        REPLACE,
        OR,
        AND
    }

    static final int WINDOW_WORDS = 1024;

    private final FilterShape shape;
    private final Bytes source;
    private final long wordCount;
    private final int halvings;
    private final long[] window;
    private final long[] buffer;

    public FoldedWords(FilterShape shape, Bytes source, long bitSize) {
        source.checkAccessible();
        this.shape = shape;
        this.source = source;
        this.wordCount = bitSize / Long.SIZE;
        this.halvings = Long.numberOfTrailingZeros(shape.bitSize() / bitSize);
        this.window = new long[(int) Math.min(WINDOW_WORDS, wordCount)];
        this.buffer = new long[(int) Math.min(WINDOW_WORDS, shape.bitSize() / Long.SIZE)];
    }

    public long bitSize() {
        return wordCount * Long.SIZE;
    }

    /** The same source, halved further. */
    FoldedWords foldedTo(long smallerBitSize) {
        return new FoldedWords(shape, source, smallerBitSize);
    }

    /** The same words, which from now on are read from the target. */
    FoldedWords copiedTo(Bytes target) {
        combineInto(target, Combination.REPLACE);
        return new FoldedWords(
                new FilterShape(shape.format(), bitSize(), shape.hashCount(), shape.seed()), target, bitSize());
    }

    public void combineInto(Bytes target, Combination combination) {
        for (long first = 0; first < wordCount; first += WINDOW_WORDS) {
            int count = load(first);
            if (combination == Combination.OR) {
                orFrom(target, first, count);
            } else if (combination == Combination.AND) {
                target.getLongs(first * Long.BYTES, buffer, 0, count);
                for (int i = 0; i < count; i++) {
                    window[i] &= buffer[i];
                }
            }
            target.setLongs(first * Long.BYTES, window, 0, count);
        }
    }

    public long countSetBits() {
        return countSetBits(wordCount);
    }

    public double expectedFpp() {
        return expectedFppOfFirst(wordCount);
    }

    /** The rate of a filter that is as full as these first words, which are whole windows or all there are. */
    double expectedFppOfFirst(long wanted) {
        long words = Math.min(wanted, wordCount);
        if (!shape.usesBlocks()) {
            return Math.pow(fill(words), shape.hashCount());
        }
        // Blocks fill unevenly, so the rate is the mean of theirs: the product of each 32-bit word's fill.
        double sum = 0;
        for (long first = 0; first < words; first += WINDOW_WORDS) {
            int count = load(first);
            for (int block = 0; block < count; block += SplitBlock.LONGS) {
                long product = 1;
                for (int i = block; i < block + SplitBlock.LONGS; i++) {
                    product *= (long) Long.bitCount(window[i] >>> 32) * Integer.bitCount((int) window[i]);
                }
                sum += (double) product;
            }
        }
        return sum / Math.pow(Integer.SIZE, shape.hashCount()) * SplitBlock.LONGS / (double) words;
    }

    public long estimatedKeys() {
        return Math.round(-Math.log1p(-fill(wordCount)) * (double) reachableBits(wordCount) / shape.hashCount());
    }

    private long countSetBits(long words) {
        long set = 0;
        for (long first = 0; first < words; first += WINDOW_WORDS) {
            set += Masks.count(window, 0, load(first));
        }
        return set;
    }

    private double fill(long words) {
        return Math.min(1, (double) countSetBits(words) / (double) reachableBits(words));
    }

    private long reachableBits(long words) {
        long bits = words * Long.SIZE;
        return shape.usesBlocks() || shape.hasWideSums() ? bits : Math.min(bits, 1L << 31);
    }

    /** Fills the window from the given word on, and returns how many words it holds. */
    private int load(long first) {
        int count = (int) Math.min(WINDOW_WORDS, wordCount - first);
        if (halvings == 0) {
            source.getLongs(first * Long.BYTES, window, 0, count);
            return count;
        }
        Arrays.fill(window, 0);
        if (shape.usesBlocks()) {
            orNeighbouringBlocks(first, count);
        } else {
            // Positions are remainders, so halving lays the upper half over the lower.
            for (long part = 0; part < 1L << halvings; part++) {
                orFrom(source, part * wordCount + first, count);
            }
        }
        return count;
    }

    /** Parquet picks a block by multiplying, so halving joins neighbours. Joining the halves would lose keys. */
    private void orNeighbouringBlocks(long first, int count) {
        long sourceWords = (long) count << halvings;
        for (long done = 0; done < sourceWords; done += buffer.length) {
            int read = (int) Math.min(buffer.length, sourceWords - done);
            source.getLongs(((first << halvings) + done) * Long.BYTES, buffer, 0, read);
            for (int i = 0; i < read; i++) {
                int block = (int) (((done + i) / SplitBlock.LONGS) >>> halvings);
                window[block * SplitBlock.LONGS + i % SplitBlock.LONGS] |= buffer[i];
            }
        }
    }

    private void orFrom(Bytes words, long first, int count) {
        words.getLongs(first * Long.BYTES, buffer, 0, count);
        for (int i = 0; i < count; i++) {
            window[i] |= buffer[i];
        }
    }
}
