package io.rowsieve.orc;

import io.rowsieve.predicate.internal.io.Input.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fetches parsed indexes, and owns their memory: buffers that serve one stripe after another, and a bounded cache if one
 * is asked for.
 */
final class IndexStore {
    /** The map entry, the key and the objects around the bytes. */
    private static final int CACHE_OVERHEAD = 256;

    /** An array's header, and the reference to it. */
    private static final int COPY_OVERHEAD = 24;

    private record Cached(Object index, long bytes) {}

    private final Sections sections;
    private final Buffers buffers = new Buffers(Sections.MAX_BYTES);

    /** Of the current stripe's filters that were copied out of the buffers. They have the same limit. */
    private long copiedBytes;

    // Sections do not overlap, so their place names them. The order is that of last use.
    private final Map<Span, Cached> cache = new LinkedHashMap<>(16, 0.75f, true);
    private long cacheLimit;
    private long cachedBytes;

    IndexStore(Sections sections) {
        this.sections = sections;
    }

    void setCacheLimit(long bytes) {
        cacheLimit = bytes;
        evict();
    }

    /** Ends the life of every stream handed out since the last call. */
    void nextStripe() {
        buffers.reuse();
        copiedBytes = 0;
    }

    /** Whether more streams of this stripe might not fit its limit. */
    boolean isHalfFull() {
        return Math.max(copiedBytes, Sections.MAX_BYTES - buffers.room()) > Sections.MAX_BYTES / 2;
    }

    /** Lets go of everything but the cache. */
    void release() {
        buffers.release();
        sections.release();
    }

    StripeLayout layout(Footer.Stripe stripe, int typeCount) throws IOException {
        Span span = stripe.footer();
        Cached cached = cache.get(span);
        if (cached != null && cached.index() instanceof StripeLayout layout) {
            return layout;
        }
        StripeLayout layout = new StripeLayout(sections.read(span), stripe, typeCount);
        remember(span, layout, layout.bytesHeld());
        return layout;
    }

    boolean isCached(Span span) {
        return cache.containsKey(span);
    }

    /** Returns the entries of a row index of the current stripe, valid until {@link #nextStripe}. */
    Entries rowIndex(Span span, int groups) throws IOException {
        return entries(span, groups, buffers.next());
    }

    /** Returns filters of the current stripe, to be read in order and finished before {@link #nextStripe}. */
    FilterStream filters(Span span, int groups) {
        FilterStream cached = cachedFilters(span);
        return cached != null
                ? cached
                : new FilterCursor(sections.open(span, buffers), groups, new Copier(span, cacheLimit));
    }

    /** Returns filters of the current stripe that may be read in any order, or null if they are over the limit. */
    @Nullable
    FilterStream allFilters(Span span, int groups) throws IOException {
        FilterStream cached = cachedFilters(span);
        if (cached != null) {
            return cached;
        }
        Copier copier = new Copier(span, Sections.MAX_BYTES);
        new FilterCursor(sections.open(span, buffers), groups, copier).finish();
        return copier.kept;
    }

    /** Returns the statistics of each stripe. */
    Entries metadata(Span span, int stripes) throws IOException {
        return entries(span, stripes, new Buffers(Sections.MAX_METADATA_BYTES).next());
    }

    private @Nullable FilterStream cachedFilters(Span span) {
        Cached cached = cache.get(span);
        return cached != null && cached.index() instanceof FilterStream filters ? filters : null;
    }

    private Entries entries(Span span, int count, Buffers.Buffer buffer) throws IOException {
        Cached cached = cache.get(span);
        if (cached != null && cached.index() instanceof Entries entries) {
            return entries;
        }
        Proto message = sections.read(span, buffer);
        if (message.end > cacheLimit) {
            return new Entries(message, 1, count);
        }
        Entries entries = new Entries(message.copy(), 1, count);
        remember(span, entries, entries.bytesHeld());
        return entries;
    }

    private void remember(Span span, Object index, long bytes) {
        if (bytes + CACHE_OVERHEAD <= cacheLimit) {
            Cached replaced = cache.put(span, new Cached(index, bytes + CACHE_OVERHEAD));
            cachedBytes += bytes + CACHE_OVERHEAD - (replaced == null ? 0 : replaced.bytes());
            evict();
        }
    }

    private void evict() {
        for (Iterator<Cached> oldest = cache.values().iterator(); cachedBytes > cacheLimit; oldest.remove()) {
            cachedBytes -= oldest.next().bytes();
        }
    }

    /** Copies a stream's filters for as long as they fit, and offers them to the cache if they all did. */
    private final class Copier implements FilterCursor.Keeper {
        private final Span span;
        private final long limit;
        private FilterStream.@Nullable Kept kept;
        private long keptBytes;

        Copier(Span span, long limit) {
            this.span = span;
            this.limit = limit;
            kept = new FilterStream.Kept(new ArrayList<>(), span.offset());
        }

        @Override
        public void offer(Proto entry) {
            if (kept == null) {
                return;
            }
            long size = (long) entry.end - entry.start + COPY_OVERHEAD;
            if (keptBytes + size > limit || copiedBytes + size > Sections.MAX_BYTES) {
                copiedBytes -= keptBytes;
                kept = null;
                return;
            }
            kept.entries().add(entry.copy().bytes);
            keptBytes += size;
            copiedBytes += size;
        }

        @Override
        public void finish() {
            if (kept != null) {
                remember(span, kept, keptBytes);
            }
        }
    }
}
