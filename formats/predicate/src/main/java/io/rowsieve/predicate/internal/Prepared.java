package io.rowsieve.predicate.internal;

import io.rowsieve.predicate.RowPredicate;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was worked out from a term for the next file, while the term lives and memory allows. A term is a record,
 * and has no place for it. Terms count by identity, since comparing two takes as long as reading them.
 * Thread-safe.
 */
final class Prepared {
    private static final Map<Identity, Map<Object, SoftReference<Object>>> BY_TERM = new ConcurrentHashMap<>();
    private static final ReferenceQueue<RowPredicate> GONE = new ReferenceQueue<>();

    private Prepared() {}

    /** Neither the purpose nor the result may refer to the term. Threads that ask together wait for one result. */
    static <T> T get(RowPredicate term, Object purpose, Class<T> type, Supplier<T> work) {
        for (Reference<?> gone = GONE.poll(); gone != null; gone = GONE.poll()) {
            BY_TERM.remove((Identity) gone);
        }
        Map<Object, SoftReference<Object>> results = BY_TERM.computeIfAbsent(new Identity(term), t -> new HashMap<>());
        synchronized (results) {
            SoftReference<Object> kept = results.get(purpose);
            Object result = kept == null ? null : kept.get();
            if (result == null) {
                result = work.get();
                results.put(purpose, new SoftReference<>(result));
            }
            return type.cast(result);
        }
    }

    private static final class Identity extends WeakReference<RowPredicate> {
        private final int hash;

        Identity(RowPredicate term) {
            super(term, GONE);
            hash = System.identityHashCode(term);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            RowPredicate term = get();
            return this == other || (term != null && other instanceof Identity that && that.refersTo(term));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
