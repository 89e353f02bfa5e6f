package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.bloom.Sizing;
import io.rowsieve.internal.join.BloomForm;
import io.rowsieve.internal.join.ColumnSummary;
import io.rowsieve.internal.join.EmptyForm;
import io.rowsieve.internal.join.ExactForm;
import io.rowsieve.internal.join.HeldKeys;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinProbe;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.join.ListForm;
import io.rowsieve.internal.join.ProbedForm;
import io.rowsieve.internal.join.SortedKeys;
import io.rowsieve.internal.join.build.KeyCollector;
import io.rowsieve.internal.join.build.Projection;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.TupleColumn;
import io.rowsieve.internal.memory.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a join's build side, as a filter for its probe side. It needs no size or rate: once it has seen the keys
 * it holds them exactly, as a bitmap or a set, or else as a Bloom filter with a summary of each column. It never removes
 * a row that has a match.
 *
 * <p>Equality is SQL's. Integers of any width, and decimals of one scale, are equal by value. So are floats and doubles,
 * with one zero and one NaN. Strings are equal by their bytes. A null equals nothing, unless the join is
 * {@linkplain Builder#nullSafe() null-safe}. Keys that cannot be compared with the build side's are refused with an
 * {@link IllegalArgumentException}.
 *
 * <p>A filter is immutable. Any number of threads may probe it, each with its own {@link Selection}. It does not own
 * its memory, and throws {@link IllegalStateException} once that is closed.
 */
public final class JoinFilter implements KeyFilter {
    private final JoinImage image;
    private final JoinShape shape;
    private final ProbedForm form;
    private final JoinProbe probe;

    /** Whether no caller can change or close the memory. */
    private final boolean isDetached;

    /** Shared by the predicates that were made of this filter, and gone with the last of them. */
    private @Nullable WeakReference<JoinFilter> detachedCopy;

    private JoinFilter(JoinImage image, boolean isDetached) {
        this.image = image;
        this.isDetached = isDetached;
        this.shape = image.shape();
        this.form = (ProbedForm) image.form();
        this.probe = new JoinProbe(shape, form);
    }

    /**
     * {@return a builder with no keys}
     *
     * @param allocator supplies and owns the memory of each filter that is built. It is called once for each, by the
     *     thread that calls {@link Builder#build()}
     */
    public static Builder builder(Allocator allocator) {
        return new Builder(Objects.requireNonNull(allocator, "allocator"));
    }

    /**
     * {@return a filter over serialized bytes, in place} They are read once, for their checksum, and must not change.
     * A {@linkplain Builder#toByteArray() builder's bytes} give a filter of its keys, which may lie on the heap.
     *
     * @param serialized exactly one filter or builder
     * @throws MalformedDataException if the bytes are anything else
     */
    public static JoinFilter wrap(Memory serialized) {
        JoinImage image = JoinImage.read(serialized.bytes());
        if (!(image.form() instanceof ListForm)) {
            return new JoinFilter(image, false);
        }
        Builder builder = builder(Allocator.heap());
        builder.maxWords = Math.max(builder.maxWords, (int) Sizing.nextPowerOfTwo(image.wordCount()));
        builder.nullSafe = JoinColumn.nullSafeBits(image.shape().columns());
        return builder.merge(image).build();
    }

    /**
     * {@inheritDoc}
     *
     * @param keys a column, or {@linkplain Keys#of several} in the build side's order
     * @param rows a selection of the same size
     */
    @Override
    public void mightContain(Keys keys, Selection rows) {
        rows.checkSize(keys.size(), "the keys");
        if (!shape.columns().isEmpty()) {
            JoinColumn.checkComparable(shape.columns(), keys.column());
        }
        probe(keys, rows);
    }

    /** {@return whether every row that passes has a match, so that the filter can stand in for a semi-join} */
    public boolean isExact() {
        return form instanceof ExactForm;
    }

    /** {@return whether no row can pass, so that the probe side need not be read} */
    public boolean isEmpty() {
        return form instanceof EmptyForm && !shape.hasNull();
    }

    /** {@return {@code empty}, {@code bitmap}, {@code set} or {@code bloom}, for display} Later versions may add forms. */
    public String form() {
        return form.name();
    }

    /**
     * {@return the widest type that each column of the key takes} That is {@code LONG} for integers and decimals of
     * scale 0, and {@code DOUBLE} for floats. The list is empty if the builder saw no batch, and any keys are taken.
     */
    public List<Keys.Type> keyTypes() {
        return shape.columns().stream().map(JoinColumn::type).toList();
    }

    /**
     * {@return the least key, if the key is one column of integers or unscaled decimals that all fit a long} The bounds
     * leave out a null that a null-safe join matches.
     */
    public OptionalLong min() {
        return shape.hasBounds() ? OptionalLong.of(shape.min()) : OptionalLong.empty();
    }

    /** {@return the greatest key, if there is a {@link #min()}} */
    public OptionalLong max() {
        return shape.hasBounds() ? OptionalLong.of(shape.max()) : OptionalLong.empty();
    }

    /** {@return how many keys an exact filter has, with a null that it matches} It reads the whole of a bitmap. */
    public OptionalLong distinctKeys() {
        return form instanceof ExactForm exact
                ? OptionalLong.of(exact.distinctKeys() + (shape.hasNull() ? 1 : 0))
                : OptionalLong.empty();
    }

    /**
     * {@return a copy of an exact filter's keys, with one {@link Keys} for each column} Each key is one row. The rows
     * ascend by the first column, and then by the next: nulls first, numbers by value with NaN last, and bytes unsigned.
     *
     * <p>Floats come as doubles. Integers come as longs, or as decimals if one does not fit. Decimals have their scale,
     * and a precision of 18 if that holds them all, or else 38.
     *
     * @param limit the most keys to copy. With more, or more than 2^27, the result is empty as for an inexact filter
     */
    public Optional<List<Keys>> keys(int limit) {
        image.all().checkAccessible();
        if (!(form instanceof ExactForm exact) || distinctKeys().orElseThrow() > Math.min(limit, JoinShape.MAX_WORDS)) {
            return Optional.empty();
        }
        HeldKeys sorted = SortedKeys.of(shape, exact);
        return Optional.of(IntStream.range(0, shape.columns().size())
                .mapToObj(index ->
                        shape.columns().get(index).view(sorted.columns().get(index), sorted.count()))
                .map(column -> new Keys(column, 0, sorted.count()))
                .toList());
    }

    /**
     * {@return ranges that hold all the values of one column, in a filter of any form} There are none for ready hashes,
     * for text whose greatest key cannot be bounded in 64 bytes, and for what version 1 of the bytes did not store.
     *
     * @param column its place in {@link #keyTypes()}
     */
    public Optional<KeySummary> summary(int column) {
        image.all().checkAccessible();
        ColumnSummary summary =
                image.summary(Objects.checkIndex(column, shape.columns().size()));
        int count = summary.rangeCount();
        Column ends = shape.columns().get(column).view(summary.ends(), 2 * count);
        return summary.isKnown()
                ? Optional.of(new KeySummary(new Keys(ends, 0, count), new Keys(ends, count, count)))
                : Optional.empty();
    }

    /**
     * {@return whether a row that is null in a column may pass}
     *
     * @param column its place in {@link #keyTypes()}
     */
    public boolean matchesNull(int column) {
        Objects.checkIndex(column, shape.columns().size());
        return shape.columns().size() == 1
                ? shape.hasNull()
                : shape.columns().get(column).nullSafe()
                        && image.summary(column).hasNull();
    }

    /**
     * {@return a filter of the values in one column of the keys} That of an exact filter is exact. That of a Bloom filter
     * of several columns knows only the column's {@link #summary}, and serves for pruning.
     *
     * @param column its place in {@link #keyTypes()}. A filter that saw no batch takes any
     */
    public JoinFilter column(int column) {
        int count = shape.columns().size();
        Objects.checkIndex(column, count == 0 ? TupleColumn.MAX_PARTS : count);
        return count <= 1 ? this : new JoinFilter(Projection.of(image, column, JoinFilter::onHeap), true);
    }

    /** {@return the chance that an absent key within the bounds passes} It reads the whole of a Bloom filter. */
    public double expectedFpp() {
        return form instanceof BloomForm bloom ? bloom.rate() : 0;
    }

    /**
     * {@return the bytes of the bitmap, the set or the Bloom filter} The memory also has a header of 64 to 256 bytes, and
     * with a Bloom filter up to 528 for each column's summary.
     */
    public long bytesHeld() {
        return image.wordCount() * Long.BYTES;
    }

    /** {@return a read-only view of the filter's memory, which is also its serialized form} */
    public Memory serialized() {
        return new Memory(image.all());
    }

    /**
     * Streams the serialized form, without a copy of the whole.
     *
     * @param out the stream, which is neither flushed nor closed
     * @throws IOException if the stream fails
     */
    public void writeTo(OutputStream out) throws IOException {
        image.all().writeTo(out);
    }

    /** {@return a copy of the serialized form} */
    public byte[] toByteArray() {
        return serialized().toByteArray();
    }

    @Override
    public String toString() {
        return "JoinFilter[" + form() + " of " + shape.columns() + ", " + bytesHeld() + " bytes]";
    }

    void probe(Keys keys, Selection rows) {
        image.all().checkAccessible();
        Column column = keys.column();
        column.checkAccessible();
        probe.probe(Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words());
        rows.nullRow().probed(isNullSafe(), shape.hasNull());
    }

    /** Whether the key is one column, in which a null equals a null. */
    boolean isNullSafe() {
        return shape.columns().size() == 1 && shape.columns().get(0).nullSafe();
    }

    OptionalInt decimalScale() {
        JoinColumn first = shape.columns().get(0);
        return first.decimal() ? OptionalInt.of(first.scale()) : OptionalInt.empty();
    }

    /** This filter, in memory that no caller can change or close. */
    JoinFilter detached() {
        if (isDetached) {
            return this;
        }
        // Callers cannot reach the probe, so they cannot hold its monitor.
        synchronized (probe) {
            JoinFilter copy = detachedCopy == null ? null : detachedCopy.get();
            if (copy == null) {
                copy = new JoinFilter(JoinImage.read(Memory.wrap(toByteArray()).bytes()), true);
                detachedCopy = new WeakReference<>(copy);
            }
            return copy;
        }
    }

    private static Bytes onHeap(long size) {
        return Memory.allocateExactly(Allocator.heap(), size);
    }

    /**
     * Collects a build side's keys, batch by batch, on the heap. The first batch fixes their types. A call that is
     * refused leaves the builder as it was.
     *
     * <p>It is not thread-safe. Give each thread or task its own, and {@linkplain #merge(Builder) merge} them.
     */
    public static final class Builder {
        private static final long ALL_COLUMNS = -1L;

        private final Allocator allocator;
        private int maxWords = KeyCollector.DEFAULT_MAX_WORDS;
        private long nullSafe;

        /** Null until a first call has come through. */
        private @Nullable KeyCollector collected;

        private Builder(Allocator allocator) {
            this.allocator = allocator;
        }

        /**
         * Caps the filter, and the keys that the builder holds. Past the cap the filter passes more rows, and still
         * loses none. The default of 32 MiB serves 22 million distinct keys at a rate of 1.2%. A set takes about 64
         * bytes of it for each key while it is made, so a cap under 8 MiB lowers the number that are held exactly.
         *
         * @param maxBytes at least 8. It is rounded down to a power of two, and to 1 GiB
         * @return this builder
         * @throws IllegalStateException if keys have been added
         */
        public Builder maxBytes(long maxBytes) {
            checkUnused();
            if (maxBytes < Long.BYTES) {
                throw new IllegalArgumentException("the cap must be at least 8 bytes, not " + maxBytes);
            }
            maxWords = (int) Math.min(JoinShape.MAX_WORDS, Long.highestOneBit(maxBytes / Long.BYTES));
            return this;
        }

        /**
         * Makes a null equal a null in every column, as with {@code <=>} or {@code IS NOT DISTINCT FROM}.
         *
         * @return this builder
         * @throws IllegalStateException if keys have been added
         */
        public Builder nullSafe() {
            checkUnused();
            nullSafe = ALL_COLUMNS;
            return this;
        }

        /**
         * Makes a null equal a null in one column. Call it for each such column.
         *
         * @param column its place in {@link Keys#of}, from 0
         * @return this builder
         * @throws IllegalStateException if keys have been added
         */
        public Builder nullSafe(int column) {
            checkUnused();
            nullSafe |= 1L << Objects.checkIndex(column, TupleColumn.MAX_PARTS);
            return this;
        }

        /**
         * Adds every row.
         *
         * @param keys a column, or {@linkplain Keys#of several}
         * @return this builder
         */
        public Builder add(Keys keys) {
            Selection rows = SpareSelections.borrow();
            rows.selectAll(keys.size());
            add(keys, rows);
            SpareSelections.giveBack(rows);
            return this;
        }

        /**
         * Adds the selected rows.
         *
         * @param keys a column, or {@linkplain Keys#of several}
         * @param rows a selection of the same size, which is left as it is
         * @return this builder
         */
        public Builder add(Keys keys, Selection rows) {
            rows.checkSize(keys.size(), "the keys");
            Column column = keys.column();
            column.checkAccessible();
            KeyCollector target = collected == null ? newCollector(JoinColumn.of(column, nullSafe)) : collected;
            target.add(Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words());
            collected = target;
            return this;
        }

        /**
         * Adds the keys of another builder, which is left as it is. The cap stays this builder's.
         *
         * @param other a builder that no other thread is changing
         * @return this builder
         * @throws IllegalArgumentException if their keys cannot be compared, or differ in which columns are null-safe
         */
        public Builder merge(Builder other) {
            return merge(other.keysSoFar().writeState(JoinFilter::onHeap));
        }

        /**
         * Adds the keys in another builder's {@linkplain #toByteArray() bytes}, as {@link #merge(Builder)} does. A
         * finished filter's bytes are taken too, but a Bloom filter was sized for its own keys alone, and makes the
         * result pass more rows.
         *
         * @param serialized exactly one builder or filter, which is not kept
         * @return this builder
         * @throws MalformedDataException if the bytes are anything else
         */
        public Builder merge(Memory serialized) {
            return merge(JoinImage.read(serialized.bytes()));
        }

        /**
         * {@return the keys so far, for {@link #merge(Memory)} on another machine} Few keys are there once each, as their
         * values. Many take at most 8 bytes each. Once they have outgrown the cap, or a Bloom filter was merged in, they
         * take up to the cap.
         */
        public byte[] toByteArray() {
            byte[][] array = new byte[1][];
            keysSoFar().writeState(size -> {
                array[0] = Memory.newArray(size);
                return Memory.wrap(array[0]).bytes();
            });
            return array[0];
        }

        /** {@return a filter of the keys so far} The builder can go on. */
        public JoinFilter build() {
            return new JoinFilter(
                    keysSoFar().writeFilter(size -> Memory.allocateExactly(allocator, size)),
                    allocator instanceof HeapAllocator);
        }

        /**
         * {@return the bytes of heap that the keys take now, which is at most the cap} A call that changes how they are
         * held briefly takes about the cap again, and a merge the other side's bytes too.
         */
        public long bytesHeld() {
            return collected == null ? 0 : collected.bytesHeld();
        }

        private Builder merge(JoinImage other) {
            List<JoinColumn> theirs = other.shape().columns();
            if (theirs.isEmpty()) {
                return this;
            }
            long theirColumns = -1L >>> -theirs.size();
            if (JoinColumn.nullSafeBits(theirs) != (nullSafe & theirColumns)) {
                throw new IllegalArgumentException(
                        "cannot merge keys of " + theirs + ": the builders differ in which columns are null-safe");
            }
            KeyCollector target = collected == null ? newCollector(theirs) : collected;
            if (!JoinColumn.canMerge(target.columns(), theirs)) {
                throw new IllegalArgumentException(
                        "cannot merge keys of " + theirs + " into keys of " + target.columns());
            }
            Selection spare = SpareSelections.borrow();
            target.addAll(other, spare.scratch());
            SpareSelections.giveBack(spare);
            collected = target;
            return this;
        }

        private KeyCollector keysSoFar() {
            return collected == null ? newCollector(List.of()) : collected;
        }

        private KeyCollector newCollector(List<JoinColumn> columns) {
            int lastNullSafe = Long.SIZE - 1 - Long.numberOfLeadingZeros(nullSafe);
            if (nullSafe != ALL_COLUMNS && !columns.isEmpty() && lastNullSafe >= columns.size()) {
                throw new IllegalArgumentException(
                        "column " + lastNullSafe + " is to be null-safe, but the last is " + (columns.size() - 1));
            }
            return new KeyCollector(columns, maxWords);
        }

        private void checkUnused() {
            if (collected != null) {
                throw new IllegalStateException("set the builder's options before adding keys");
            }
        }
    }
}
