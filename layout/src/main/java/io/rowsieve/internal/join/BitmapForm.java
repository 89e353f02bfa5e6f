package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Bytes;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;

/**
 * A bit for each integer between the bounds: key {@code k} is bit {@code k & 63} of word {@code (k >> 6) - (min >> 6)}.
 * A last word stays clear, and a probe sends every key outside the others there.
 */
public final class BitmapForm implements ExactForm {
    static final int CODE = 1;

    private static final int BATCH_KEYS = 512;

    private final JoinShape shape;
    private final long start;
    private final Bytes words;

    BitmapForm(JoinShape shape, ImageReader in) {
        in.requireWords(in.left() / Long.BYTES == wordsFor(shape.min(), shape.max()));
        this.shape = shape;
        this.start = in.position();
        this.words = in.take(in.left());
    }

    /** The words of a bitmap from one key to another, with its last. It cannot overflow. */
    public static long wordsFor(long min, long max) {
        return (max >> 6) - (min >> 6) + 2;
    }

    /** The words may be a ring that holds the bitmap, with word {@code k >> 6} at that index modulo its size. */
    public static JoinImage write(ImageWriter out, long[] words, int firstIndex) {
        int count = (int) wordsFor(out.shape().min(), out.shape().max());
        int toEnd = Math.min(count, words.length - firstIndex);
        return out.write(CODE, count, target -> {
            target.setLongs(0, words, firstIndex, toEnd);
            target.setLongs((long) toEnd * Long.BYTES, words, 0, count - toEnd);
        });
    }

    /** Gives the keys of any bitmap in ascending order. {@code wordAt} takes a key's {@code k >> 6}. */
    public static void forEachKey(LongUnaryOperator wordAt, long min, long max, CodeSink receiver) {
        long[] keys = new long[BATCH_KEYS + Long.SIZE];
        int count = 0;
        for (long word = min >> 6; word <= max >> 6; word++) {
            for (long rest = wordAt.applyAsLong(word); rest != 0; rest &= rest - 1) {
                keys[count++] = word << 6 | Long.numberOfTrailingZeros(rest);
            }
            if (count >= BATCH_KEYS || word == max >> 6) {
                receiver.take(keys, count);
                count = 0;
            }
        }
    }

    /** A key outside the bounds would be found by one form and not by another, once merged. */
    @Override
    public void check() {
        boolean tight = Long.numberOfTrailingZeros(words.getLong(0)) == (shape.min() & 63)
                && Long.numberOfLeadingZeros(words.getLong(words.size() - 2 * Long.BYTES)) == (~shape.max() & 63)
                && words.getLong(words.size() - Long.BYTES) == 0;
        ImageReader.require(tight, start, "the first and last keys are not the bounds");
    }

    @Override
    public String name() {
        return "bitmap";
    }

    @Override
    public void probe(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        lanes.probeBitmap(words, shape.min() >> 6, scratch.chunk());
    }

    @Override
    public long distinctKeys() {
        long count = 0;
        for (long at = 0; at < words.size(); at += Long.BYTES) {
            count += Long.bitCount(words.getLong(at));
        }
        return count;
    }

    @Override
    public void forEachBatch(Consumer<HeldKeys> receiver) {
        long firstWord = shape.min() >> 6;
        Bytes batch = GrowingColumn.bytesOf(new byte[(BATCH_KEYS + Long.SIZE) * Long.BYTES]);
        forEachKey(word -> words.getLong((word - firstWord) * Long.BYTES), shape.min(), shape.max(), (keys, count) -> {
            batch.setLongs(0, keys, 0, count);
            receiver.accept(HeldKeys.ofCodes(batch, count));
        });
    }
}
