package io.rowsieve;

import io.rowsieve.internal.Backends;
import io.rowsieve.internal.batch.JoinPipeline;
import io.rowsieve.internal.join.BloomWords;
import io.rowsieve.internal.join.JoinColumn;
import io.rowsieve.internal.join.JoinImage;
import io.rowsieve.internal.join.JoinShape;
import io.rowsieve.internal.join.KeySet;
import io.rowsieve.internal.keys.Column;
import io.rowsieve.internal.keys.TupleColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a join's build side, as a filter for its probe side. It needs no size or rate: it chooses between an exact
 * bitmap and a Bloom filter once it has seen the keys. It never removes a row that has a match.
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
    private final JoinPipeline pipeline;

    /** Whether no caller can change or close the memory. */
    private final boolean isDetached;

    /** Shared by the predicates that were made of this filter, and gone with the last of them. */
    private @Nullable WeakReference<JoinFilter> detachedCopy;

    private JoinFilter(JoinImage image, boolean isDetached) {
        this.image = image;
        this.isDetached = isDetached;
        this.shape = image.shape();
        this.pipeline = new JoinPipeline(shape, image.words());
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
     *
     * @param serialized exactly one filter
     * @throws MalformedDataException if the bytes are anything else
     */
    public static JoinFilter wrap(Memory serialized) {
        return new JoinFilter(JoinImage.readFilter(serialized.bytes()), false);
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
        image.words().checkAccessible();
        Column column = keys.column();
        column.checkAccessible();
        if (!shape.columns().isEmpty()) {
            JoinColumn.checkComparable(shape.columns(), column);
        }
        pipeline.probe(Backends.lanes(keys.size()), rows.scratch(), column, keys.first(), keys.size(), rows.words());
        rows.nullRow()
                .probed(shape.columns().size() == 1 && shape.columns().get(0).nullSafe(), shape.hasNull());
    }

    /** {@return whether every row that passes has a match, so that the filter can stand in for a semi-join} */
    public boolean isExact() {
        return shape.form() != JoinShape.Form.BLOOM;
    }

    /** {@return whether no row can pass, so that the probe side need not be read} */
    public boolean isEmpty() {
        return shape.form() == JoinShape.Form.EMPTY && !shape.hasNull();
    }

    /** {@return {@code empty}, {@code bitmap} or {@code bloom}, for display} Later versions may add forms. */
    public String form() {
        return shape.form().name().toLowerCase(Locale.ROOT);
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

    /** {@return the chance that an absent key within the bounds passes} It reads the whole of a Bloom filter. */
    public double expectedFpp() {
        return isExact() ? 0 : BloomWords.rate(image.words());
    }

    /** {@return the bytes of the bitmap or the Bloom filter} The memory also has a header of 64 to 256 bytes. */
    public long bytesHeld() {
        return image.words().size();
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

    /** This filter, in memory that no caller can change or close. */
    JoinFilter detached() {
        if (isDetached) {
            return this;
        }
        // Callers cannot reach the pipeline, so they cannot hold its monitor.
        synchronized (pipeline) {
            JoinFilter copy = detachedCopy == null ? null : detachedCopy.get();
            if (copy == null) {
                copy = new JoinFilter(
                        JoinImage.readFilter(Memory.wrap(toByteArray()).bytes()), true);
                detachedCopy = new WeakReference<>(copy);
            }
            return copy;
        }
    }

    /**
     * Collects a build side's keys, batch by batch, on the heap. The first batch fixes their types. A call that is
     * refused leaves the builder as it was.
     *
     * <p>It is not thread-safe. Give each thread or task its own, and {@linkplain #merge(Builder) merge} them.
     */
    public static final class Builder {
        private static final long DEFAULT_MAX_BYTES = 32 << 20;
        private static final long ALL_COLUMNS = -1L;

        private final Allocator allocator;
        private int maxWords = (int) (DEFAULT_MAX_BYTES / Long.BYTES);
        private long nullSafe;

        // The first batch sets both.
        private List<JoinColumn> columns = List.of();
        private @Nullable KeySet collected;

        private boolean hasNull;

        private Builder(Allocator allocator) {
            this.allocator = allocator;
        }

        /**
         * Caps the filter, and the keys that the builder holds. Past the cap the filter passes more rows, and still
         * loses none. The default of 32 MiB serves 22 million distinct keys at a rate of 1.2%.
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
            List<JoinColumn> types = columns.isEmpty() ? JoinColumn.of(column, nullSafe) : columns;
            JoinColumn.checkComparable(types, column);
            KeySet target = keysFor(types);
            boolean sawNull = JoinPipeline.collect(
                    Backends.lanes(keys.size()),
                    rows.scratch(),
                    column,
                    nullSafe,
                    keys.first(),
                    keys.size(),
                    rows.words(),
                    target);
            return keep(types, target, sawNull && types.get(0).nullSafe());
        }

        /**
         * Adds the keys of another builder, which is left as it is. The cap stays this builder's.
         *
         * @param other a builder that no other thread is changing
         * @return this builder
         * @throws IllegalArgumentException if their keys cannot be compared, or differ in which columns are null-safe
         */
        public Builder merge(Builder other) {
            return merge(other.state());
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
         * {@return the keys so far, for {@link #merge(Memory)} on another machine} After a header they take at most 8
         * bytes each. Once they have outgrown the cap, or a Bloom filter was merged in, they take up to the cap.
         */
        public byte[] toByteArray() {
            return new Memory(state().all()).toByteArray();
        }

        /** {@return a filter of the keys so far} The builder can go on. */
        public JoinFilter build() {
            return new JoinFilter(
                    keysFor(columns).writeFilter(columns, hasNull, size -> Memory.allocateExactly(allocator, size)),
                    allocator instanceof HeapAllocator);
        }

        /**
         * {@return the bytes of heap that the keys take now, which is at most the cap} A call can briefly take twice
         * as much again, and a merge the other side's bytes too.
         */
        public long bytesHeld() {
            return collected == null ? 0 : collected.bytesHeld();
        }

        private JoinImage state() {
            return keysFor(columns)
                    .writeState(columns, hasNull, size -> Memory.allocateExactly(Allocator.heap(), size));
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
            if (!columns.isEmpty() && !columns.equals(theirs)) {
                throw new IllegalArgumentException("cannot merge keys of " + theirs + " into keys of " + columns);
            }
            KeySet target = keysFor(theirs);
            target.addAll(other.shape(), other.words());
            return keep(theirs, target, other.shape().hasNull());
        }

        /** Nothing is fixed until a first call has come through and {@link #keep} is called. */
        private KeySet keysFor(List<JoinColumn> types) {
            if (collected != null) {
                return collected;
            }
            int lastNullSafe = Long.SIZE - 1 - Long.numberOfLeadingZeros(nullSafe);
            if (nullSafe != ALL_COLUMNS && !types.isEmpty() && lastNullSafe >= types.size()) {
                throw new IllegalArgumentException(
                        "column " + lastNullSafe + " is to be null-safe, but the last is " + (types.size() - 1));
            }
            return new KeySet(maxWords, JoinColumn.isOneNumber(types));
        }

        private Builder keep(List<JoinColumn> types, KeySet keys, boolean addsNull) {
            columns = types;
            collected = keys;
            hasNull |= addsNull;
            return this;
        }

        private void checkUnused() {
            if (collected != null) {
                throw new IllegalStateException("set the builder's options before adding keys");
            }
        }
    }
}
