package io.rowsieve.internal.batch;

import io.rowsieve.Keys;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.DecimalColumn;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.keys.KeySink;
import io.rowsieve.internal.keys.Numbers;
import io.rowsieve.internal.keys.StringColumn;
import io.rowsieve.internal.keys.TupleColumn;

/** Finds bad offsets and dictionary ids, ahead of a pass that writes what cannot be taken back. */
final class KeyCheck implements KeySink {
    private final Scratch scratch;
    private final Chunk chunk;

    KeyCheck(Scratch scratch) {
        this.scratch = scratch;
        this.chunk = scratch.chunk();
    }

    /** Checks the rows of a mask that has none of the column's nulls. */
    void checkValues(Lanes lanes, Column keys, int first, int size, long[] mask) {
        for (chunk.rewind(); keys.mayHoldBadKeys() && chunk.advance(mask, size, lanes); ) {
            keys.flat().load(chunk.locate(keys, first), this);
        }
    }

    /** Checks the rows of a mask, and passes over those that are null. */
    void checkRows(Lanes lanes, Column keys, int first, int size, long[] mask) {
        for (chunk.rewind(); keys.mayHoldBadKeys() && chunk.advance(mask, size, lanes); ) {
            checkChunk(keys, first);
        }
    }

    @Override
    public void bytes(StringColumn keys, int first) {
        scratch.strings().check(keys, first);
    }

    @Override
    public void tuples(TupleColumn keys, int first) {
        for (int index = 0; index < keys.parts().size(); index++) {
            TupleColumn.Part part = keys.parts().get(index);
            if (part.column().mayHoldBadKeys()) {
                checkChunk(part.column(), part.first() + first);
            }
        }
    }

    @Override
    public void runtimeHashed(FlatColumn keys, int first) {
        keys.load(first, this);
    }

    @Override
    public void numbers(Keys.Type type, Numbers keys, int first) {}

    @Override
    public void decimals(DecimalColumn keys, int first) {}

    @Override
    public void hashes(Numbers hashes, int first) {}

    private void checkChunk(Column keys, int first) {
        keys.flat().load(chunk.focus(keys, first), this);
        chunk.unfocus();
    }
}
