package io.rowsieve.internal.join;

import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.keys.FlatColumn;
import java.util.Arrays;
import java.util.function.Consumer;

/** No key, and no word. */
public final class EmptyForm implements ExactForm {
    static final int CODE = 0;

    EmptyForm(ImageReader words) {
        words.requireWords(words.left() == 0);
    }

    public static JoinImage write(ImageWriter out) {
        return out.write(CODE, new long[0]);
    }

    @Override
    public void check() {}

    @Override
    public String name() {
        return "empty";
    }

    @Override
    public void probe(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Arrays.fill(scratch.chunk().alive, 0);
    }

    @Override
    public long distinctKeys() {
        return 0;
    }

    @Override
    public void forEachBatch(Consumer<HeldKeys> receiver) {}
}
