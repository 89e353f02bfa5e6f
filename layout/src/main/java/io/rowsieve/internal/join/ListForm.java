package io.rowsieve.internal.join;

import io.rowsieve.internal.memory.Bytes;
import java.util.function.Consumer;

/** Codes in any order, of which some may repeat. Only a builder writes it, so that the form can be chosen later. */
public final class ListForm implements JoinForm {
    static final int CODE = 3;

    private static final int BATCH_CODES = 512;

    private final JoinShape shape;
    private final long start;
    private final Bytes words;

    ListForm(JoinShape shape, ImageReader in, boolean listsEveryKey) {
        long count = in.left() / Long.BYTES;
        in.requireWords(count > 0 && (listsEveryKey ? count == shape.keyCount() : count <= shape.keyCount()));
        this.shape = shape;
        this.start = in.position();
        this.words = in.take(in.left());
    }

    /** {@code codes} hands so many to its argument. */
    public static JoinImage write(ImageWriter out, long count, Consumer<CodeSink> codes) {
        return out.write(CODE, count, target -> {
            long[] written = {0};
            codes.accept((batch, size) -> {
                target.setLongs(written[0] * Long.BYTES, batch, 0, size);
                written[0] += size;
            });
        });
    }

    /** The keys, if {@link JoinShape#codesAreKeys}. */
    public HeldKeys keys() {
        return HeldKeys.ofCodes(words, (int) (words.size() / Long.BYTES));
    }

    public void forEach(CodeSink receiver) {
        long[] batch = new long[BATCH_CODES];
        for (long at = 0; at < words.size(); at += BATCH_CODES * Long.BYTES) {
            int count = (int) Math.min(BATCH_CODES, (words.size() - at) / Long.BYTES);
            words.getLongs(at, batch, 0, count);
            receiver.take(batch, count);
        }
    }

    /** A key outside the bounds would be found by one form and not by another, once merged. */
    @Override
    public void check() {
        for (long at = 0; shape.hasBounds() && at < words.size(); at += Long.BYTES) {
            long key = words.getLong(at);
            ImageReader.require(key >= shape.min() && key <= shape.max(), start + at, "a key is outside the bounds");
        }
    }
}
