package io.rowsieve.internal.join.build;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.Chunk;
import io.rowsieve.internal.batch.JoinCoder;
import io.rowsieve.internal.batch.JoinPipeline;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.internal.batch.Scratch;
import io.rowsieve.internal.join.BloomForm;
import io.rowsieve.internal.join.ColumnSummary;
import io.rowsieve.internal.join.EmptyForm;
import io.rowsieve.internal.join.ExactForm;
import io.rowsieve.internal.join.HeldKeys;
import io.rowsieve.internal.join.ImageWriter;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.join.ListForm;
import io.rowsieve.internal.join.SetForm;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.FlatColumn;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.Masks;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A build side's keys, on the heap and within a cap, and the choice of a form for them. It is in one of three states,
 * and moves only forward:
 *
 * <ol>
 *   <li>The {@link #codes} are the keys: one column of integers that fit a long, of floats or of hashes.
 *   <li>Other keys are held by their {@link #values}, while they are {@link Few}.
 *   <li>The codes are hashes, or lie in a Bloom filter. The {@link #summaries} keep what else is known.
 * </ol>
 */
public final class KeyCollector implements JoinPipeline.Collector {
    /** 32 MiB. */
    public static final int DEFAULT_MAX_WORDS = 1 << 22;

    /** A bitmap of up to 1 MiB stays in the cache. */
    private static final int CACHED_WORDS = 1 << 17;

    /** Such a bitmap is quicker than a set, and is taken up to about ten times the set's size. */
    private static final int CACHED_WORDS_PER_KEY = 16;

    private static final int MERGED_ROWS = 1 << 12;

    private final int maxWords;
    private final long nullSafe;
    private final Few few;

    private List<JoinColumn> columns;
    private long keyCount;
    private boolean hasNull;

    private Codes codes;
    private @Nullable DistinctValues values;
    private @Nullable Summaries summaries;

    /** {@code maxWords} is a power of two. */
    public KeyCollector(List<JoinColumn> columns, int maxWords) {
        this.columns = columns;
        this.maxWords = maxWords;
        this.nullSafe = JoinColumn.nullSafeBits(columns);
        this.few = new Few(columns, maxWords);
        this.codes = new Codes(maxWords, JoinColumn.isOneNumber(columns), this::summarize);
        if (!JoinColumn.codesMayBeKeys(columns)) {
            holdValues();
        }
    }

    public List<JoinColumn> columns() {
        return columns;
    }

    public long bytesHeld() {
        return codes.bytesHeld() + (values == null ? 0 : values.bytesHeld());
    }

    /** Adds the rows of a mask, or none if any is bad. */
    public void add(Lanes lanes, Scratch scratch, Column keys, int first, int size, long[] mask) {
        JoinColumn.checkComparable(columns, keys);
        boolean sawNull = JoinPipeline.collect(lanes, scratch, this, keys, nullSafe, first, size, mask);
        hasNull |= sawNull && columns.get(0).nullSafe();
        columns = JoinColumn.joined(columns, keys);
    }

    /** Adds the keys of a filter, or of another builder's bytes. They can be compared with these. */
    public void addAll(JoinImage other, Scratch scratch) {
        JoinShape shape = other.shape();
        long total = keyCount + shape.keyCount();
        if (other.form() instanceof ExactForm exact) {
            exact.forEachBatch(batch -> addAll(batch, scratch));
        } else if (other.form() instanceof ListForm list && shape.codesAreKeys()) {
            addAll(list.keys(), scratch);
        } else {
            summarize().addAll(other);
            if (!shape.hasBounds()) {
                codes.dropBounds();
            }
            if (other.form() instanceof ListForm list) {
                list.forEach(codes::add);
            } else if (other.form() instanceof BloomForm bloom) {
                codes.addBloom(bloom.words(), shape.min(), shape.max());
            }
        }
        keyCount = total < 0 ? Long.MAX_VALUE : total;
        hasNull |= shape.hasNull();
        columns = JoinColumn.joined(columns, shape.columns());
    }

    /** Adds keys of these very columns. */
    void addAll(HeldKeys keys, Scratch scratch) {
        Column column = keys.asColumn(columns);
        long[] all = new long[Masks.wordsFor(Math.min(MERGED_ROWS, keys.count()))];
        for (int first = 0; first < keys.count(); first += MERGED_ROWS) {
            int size = Math.min(MERGED_ROWS, keys.count() - first);
            Masks.fill(all, size);
            hasNull |= JoinPipeline.collect(Backends.lanes(size), scratch, this, column, nullSafe, first, size, all);
        }
    }

    @Override
    public void take(Lanes lanes, Scratch scratch, FlatColumn keys, int first) {
        Chunk chunk = scratch.chunk();
        JoinCoder coder = scratch.joinCoder();
        keyCount += Math.min(chunk.count, Long.MAX_VALUE - keyCount);
        coder.encode(lanes, keys, first, nullSafe, summaries);
        if (summaries == null && (values != null || coder.hasWide())) {
            DistinctValues held = values == null ? holdValues() : values;
            if (held != null && held.add(lanes, scratch, keys, first)) {
                return;
            }
            coder.encode(lanes, keys, first, nullSafe, summarize());
        }
        if (coder.hasWide()) {
            codes.dropBounds();
        }
        boolean wasSummarized = summaries != null;
        codes.add(chunk.values, chunk.count);
        if (summaries != null && !wasSummarized) {
            summaries.addCodes(chunk.values, chunk.count);
        }
    }

    /** Writes the filter that suits the keys. */
    public JoinImage writeFilter(LongFunction<Bytes> allocator) {
        if (keyCount == 0 || values != null) {
            return writeValues(allocator);
        }
        if (summaries != null) {
            return writeBloom(writer(summaries.finish(), allocator));
        }
        ImageWriter out = writer(List.of(), allocator);
        if (codes.store() instanceof CodeRing ring && beatsSet(ring.count())) {
            return ring.write(out);
        }
        CodeTable distinct = codes.distinct(few.codes());
        if (distinct != null && !beatsSet(distinct.count())) {
            return SetForm.write(out, distinct.codes(), (int) distinct.count());
        }
        if (codes.bitmapWords() <= Math.min(maxWords, Math.max(CACHED_WORDS, keyCount))) {
            return codes.asRing().write(out);
        }
        return writeBloom(writer(summaryOfCodes().finish(), allocator));
    }

    /** Writes all that is known of the keys, for another builder. */
    public JoinImage writeState(LongFunction<Bytes> allocator) {
        if (keyCount == 0 || values != null) {
            return writeValues(allocator);
        }
        ImageWriter out = writer(summaries == null ? List.of() : summaries.finish(), allocator);
        BloomWords bloom = codes.bloom();
        if (bloom != null) {
            return BloomForm.write(out, bloom.words);
        }
        CodeTable distinct = codes.store() instanceof CodeList ? codes.distinct(few.codes()) : null;
        CodeStore listed = distinct == null ? codes.store() : distinct;
        return codes.bitmapWords() <= Math.min(maxWords, listed.count())
                ? codes.asRing().write(out)
                : ListForm.write(out, listed.count(), listed::forEach);
    }

    private boolean beatsSet(long distinct) {
        long worthWords = Math.max(distinct, Math.min(CACHED_WORDS, CACHED_WORDS_PER_KEY * distinct));
        return codes.bitmapWords() <= Math.min(maxWords, worthWords);
    }

    private JoinImage writeValues(LongFunction<Bytes> allocator) {
        ImageWriter out = writer(List.of(), allocator);
        return keyCount == 0 || values == null
                ? EmptyForm.write(out)
                : SetForm.write(out, values.codes(), values.keys());
    }

    private JoinImage writeBloom(ImageWriter out) {
        BloomWords bloom = codes.bloom();
        if (bloom == null) {
            bloom = new BloomWords(BloomWords.wordsFor(codes.store().count(), maxWords));
            codes.store().forEach(bloom::put);
        }
        return BloomForm.write(out, bloom.shrunk(keyCount));
    }

    private ImageWriter writer(List<ColumnSummary> stored, LongFunction<Bytes> allocator) {
        // Some keys of the chunk that ended the second state may be listed twice.
        long count = codes.store() instanceof CodeList list ? Math.max(keyCount, list.count()) : keyCount;
        JoinShape shape = new JoinShape(columns, count, hasNull, codes.hasBounds(), codes.min(), codes.max());
        return new ImageWriter(shape, stored, allocator);
    }

    /** Moves from the first state to the second, or to the third if the keys are not few. */
    private @Nullable DistinctValues holdValues() {
        CodeTable integers = codes.distinct(few.codes());
        if (integers == null || !few.holds(integers.count() + 1, 0)) {
            summarize();
            return null;
        }
        DistinctValues held = new DistinctValues(columns, few);
        for (int entry = 0; entry < integers.count(); entry++) {
            held.addNew(integers.codes()[entry]);
        }
        codes = new Codes(maxWords, false, this::summarize);
        values = held;
        return held;
    }

    /** Moves to the third state. */
    private Summaries summarize() {
        if (summaries == null) {
            summaries = summaryOfCodes();
        }
        DistinctValues held = values;
        if (held != null) {
            values = null;
            summaries.addAll(held.keys());
            codes.add(held.codes(), held.keys().count());
        }
        return summaries;
    }

    private Summaries summaryOfCodes() {
        Summaries summary = new Summaries(columns);
        codes.store().forEach(summary::addCodes);
        return summary;
    }
}
