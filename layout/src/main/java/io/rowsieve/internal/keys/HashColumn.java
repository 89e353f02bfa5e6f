package io.rowsieve.internal.keys;

import io.rowsieve.Keys;
import io.rowsieve.internal.bloom.FilterShape;
import io.rowsieve.internal.memory.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Ready hashes.
 *
 * @param madeFor a filter that hashes as they were hashed, or null if the caller vouches for them
 */
public record HashColumn(Numbers hashes, @Nullable FilterShape madeFor, Validity validity) implements FlatColumn {
    @Override
    public Keys.Type type() {
        return Keys.Type.HASH;
    }

    @Override
    public void load(int first, KeySink sink) {
        sink.hashes(hashes, first);
    }

    @Override
    public FlatColumn withValidity(Validity newValidity) {
        return new HashColumn(hashes, madeFor, newValidity);
    }

    @Override
    public FlatColumn runtimeHashed() {
        throw new IllegalArgumentException("the keys are already hashed");
    }

    @Override
    public boolean holdsPlainNumbers() {
        return !validity.mayHaveNulls();
    }

    @Override
    public void checkFits(FilterShape shape) {
        if (madeFor != null && !madeFor.hashesLike(shape)) {
            throw new IllegalArgumentException("the keys were hashed for a " + madeFor.format() + " filter with seed "
                    + madeFor.seed() + ", not for " + shape);
        }
    }

    @Override
    public void checkAccessible() {
        hashes.checkAccessible();
        validity.checkAccessible();
    }

    @Override
    public boolean overlaps(int first, int count, Bytes other) {
        return hashes.overlaps(first, count, other) || validity.overlaps(other);
    }

    @Override
    public long number(int first, int row) {
        return hashes.get(first + row);
    }
}
