package io.rowsieve.predicate.internal.value;

import io.rowsieve.predicate.ColumnRef;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** What was worked out from one part of a predicate, kept in it for the next file while memory allows. Thread-safe. */
public final class Prepared {
    /** Fewer values or conditions are worked through faster than they are looked up and kept. */
    public static final int LONG_LIST = 64;

    /** The column of every list and join filter is one. */
    public interface Holder {
        Prepared prepared();
    }

    private final Map<Object, SoftReference<Object>> results = new HashMap<>();

    /** Threads that ask together wait for one result. */
    public synchronized <T> T get(Object purpose, Class<T> type, Supplier<T> work) {
        SoftReference<Object> kept = results.get(purpose);
        Object result = kept == null ? null : kept.get();
        if (result == null) {
            result = work.get();
            results.put(purpose, new SoftReference<>(result));
        }
        return type.cast(result);
    }

    static Prepared of(ColumnRef listColumn) {
        return ((Holder) listColumn).prepared();
    }
}
