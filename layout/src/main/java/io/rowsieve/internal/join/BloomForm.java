package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;

/** A power of two of words, with four bits of one word set for each key's code. */
public final class BloomForm implements ProbedForm {
    static final int CODE = 2;

    private final JoinShape shape;
    private final Bytes words;
    private final int indexBits;

    BloomForm(JoinShape shape, ImageReader in) {
        in.requireWords(Long.bitCount(in.left()) == 1);
        this.shape = shape;
        this.words = in.take(in.left());
        this.indexBits = Long.numberOfTrailingZeros(words.size() / Long.BYTES);
    }

    public static JoinImage write(ImageWriter out, long[] words) {
        return out.write(CODE, words);
    }

    public Bytes words() {
        return words;
    }

    /** The chance that a key which was not put finds its four bits set. */
    public double rate() {
        double sum = 0;
        for (long at = 0; at < words.size(); at += Long.BYTES) {
            long word = words.getLong(at);
            double chance = 1;
            for (int quarter = 0; quarter < Long.SIZE; quarter += Short.SIZE) {
                chance *= Long.bitCount(word >>> quarter & 0xffff) / (double) Short.SIZE;
            }
            sum += chance;
        }
        return sum * Long.BYTES / (double) words.size();
    }

    @Override
    public void check() {}

    @Override
    public String name() {
        return "bloom";
    }

    @Override
    public void probe(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        if (shape.rulesOutAll(lanes, chunk)) {
            return;
        }
        lanes.probeWords(words, indexBits, chunk);
        if (shape.hasUsefulBounds()) {
            Masks.and(chunk.alive, 0, Masks.wordsFor(chunk.count), chunk.verdicts);
        }
    }
}
