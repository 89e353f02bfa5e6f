package io.rowsieve.internal.join.build;

import io.rowsieve.internal.hash.JoinHash;
import io.rowsieve.internal.join.CodeSink;
import java.util.ArrayList;
import java.util.List;

/** Codes as they came, repeats and all. Nothing is quicker or smaller for keys that seldom repeat. */
final class CodeList implements CodeStore {
    /** Small enough not to be a humongous object to G1. */
    private static final int MAX_BLOCK_WORDS = 1 << 15;

    /** An estimate from so many codes is within a tenth or so. */
    private static final int SAMPLE_BITS = 7;

    /** Any odd number that keys are unlikely to have been made from. */
    private static final long SAMPLE_FACTOR = 0xD1342543DE82EF95L;

    /** All but the last are full. */
    private final List<long[]> blocks = new ArrayList<>();

    private long[] last = {};
    private int lastUsed;
    private int allocated;
    private int limit;

    CodeList(int limit) {
        this.limit = limit;
    }

    /** Doubles the limit, up to so many words. Returns whether that made room. */
    boolean grow(int maxWords) {
        limit = (int) Math.min(maxWords, 2L * limit);
        return count() < limit;
    }

    @Override
    public int add(long[] codes, int from, int to) {
        int next = from;
        while (next < to && count() < limit) {
            if (lastUsed == last.length) {
                last = new long[Math.min(MAX_BLOCK_WORDS, limit - allocated)];
                lastUsed = 0;
                allocated += last.length;
                blocks.add(last);
            }
            int taken = Math.min(to - next, last.length - lastUsed);
            System.arraycopy(codes, next, last, lastUsed, taken);
            lastUsed += taken;
            next += taken;
        }
        return next;
    }

    @Override
    public long count() {
        return (long) allocated - last.length + lastUsed;
    }

    @Override
    public long bytesHeld() {
        return (long) allocated * Long.BYTES;
    }

    @Override
    public void forEach(CodeSink receiver) {
        for (int block = 0; block < blocks.size(); block++) {
            receiver.take(blocks.get(block), block < blocks.size() - 1 ? blocks.get(block).length : lastUsed);
        }
    }

    /** Whether the distinct codes seem to be under half of all, by those that fall in a small share of a hash's range. */
    boolean seemsToRepeat() {
        int shareBits = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(count()) - SAMPLE_BITS);
        long mustBeClear = ~(-1L >>> shareBits);
        // Once it is full, there are at least half as many distinct codes as codes.
        CodeTable sample = new CodeTable(1 << (SAMPLE_BITS - 1));
        forEach((codes, count) -> {
            for (int i = 0; i < count && !sample.isFull(); i++) {
                if ((codes[i] * SAMPLE_FACTOR & mustBeClear) == 0) {
                    sample.entryOf(codes[i], -1);
                }
            }
        });
        return !sample.isFull();
    }

    /** Whether there are surely more distinct codes than so many. It reads little more than that number. */
    boolean surelyExceeds(int distinct) {
        if (count() <= distinct) {
            return false;
        }
        long[] seen = new long[Math.max(1, Integer.highestOneBit(distinct) / 8)];
        int indexBits = Integer.numberOfTrailingZeros(seen.length);
        long[] found = {0};
        forEach((codes, count) -> {
            for (int i = 0; i < count && found[0] <= distinct; i++) {
                long hash = JoinHash.spread(codes[i]);
                int index = (int) JoinHash.wordOf(hash, indexBits);
                found[0] += ~seen[index] >>> (hash >>> 58) & 1;
                seen[index] |= 1L << (hash >>> 58);
            }
        });
        return found[0] > distinct;
    }
}
