package io.rowsieve.predicate.internal.index;

import io.rowsieve.BloomFilter;
import io.rowsieve.Keys;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A list's values as one format's filters hold them, if they can. They are hashed once. Thread-safe. */
final class FilterKeys {
    private @Nullable Keys keys;
    private boolean hashed;

    FilterKeys(@Nullable Keys keys) {
        this.keys = keys;
    }

    synchronized boolean canBeAsked() {
        return keys != null;
    }

    synchronized Keys hashes(BloomFilter filter) {
        Keys held = Objects.requireNonNull(keys);
        keys = hashed ? held : filter.hash(held);
        hashed = true;
        return keys;
    }
}
