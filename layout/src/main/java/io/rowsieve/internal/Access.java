package io.rowsieve.internal;

import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.Selection;
import io.rowsieve.internal.batch.ChunkTest;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.memory.Bytes;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What other modules need of the public types, and the API keeps to itself. */
public abstract class Access {
    private static volatile @Nullable Access instance;

    protected Access() {}

    /** {@link Memory} calls this as it is initialized. No one can replace what it sets. */
    public static void set(Access access) {
        initializeMemory();
        if (instance != null) {
            throw new IllegalStateException("the access is already set");
        }
        instance = access;
    }

    public static Access get() {
        if (instance == null) {
            initializeMemory();
        }
        return Objects.requireNonNull(instance);
    }

    public abstract Memory memoryOf(Bytes bytes);

    public abstract Bytes bytesOf(Memory memory);

    /** Whether {@link Keys#getLong} gives the bits of a 32- or 64-bit integer that has no sign. */
    public abstract boolean isUnsigned(Keys keys);

    /** A copy on the heap of keys that are neither ready hashes nor several columns. */
    public abstract Keys copyOf(Keys keys);

    /** The unscaled values of decimals that are held in longs, and any other keys as they are. */
    public abstract Keys unscaledIfLongs(Keys keys);

    /** The scale of a filter's first column, if every key of that was a decimal. */
    public abstract OptionalInt decimalScale(JoinFilter filter);

    /** The same filter, in memory that no caller can change or close. */
    public abstract JoinFilter detached(JoinFilter filter);

    /** Whether a null equals a null in a filter's first column. */
    public abstract boolean isNullSafe(JoinFilter filter);

    /** As {@link JoinFilter#mightContain}, without asking whether the keys can be compared with the filter's. */
    public abstract void probeUnchecked(JoinFilter filter, Keys keys, Selection rows);

    public abstract Column columnOf(Keys keys);

    /** Removes the rows that fail a test which hashes nothing. The selection has the keys' size. */
    public abstract void narrow(ChunkTest test, Keys keys, Selection rows);

    /** Sets what {@link Selection#andLookup} does with a null id, if these are a dictionary's entries. */
    public abstract void setVerdictOnNull(Selection rows, boolean passes);

    private static void initializeMemory() {
        try {
            MethodHandles.lookup().ensureInitialized(Memory.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Memory is public", e);
        }
    }
}
