package io.rowsieve.internal;

import io.rowsieve.Memory;
import io.rowsieve.internal.memory.Bytes;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The way between a {@link Memory} and its storage, which the API keeps to itself. */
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

    private static void initializeMemory() {
        try {
            MethodHandles.lookup().ensureInitialized(Memory.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Memory is public", e);
        }
    }
}
