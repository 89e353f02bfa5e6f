package io.rowsieve.parquet;

import static io.rowsieve.parquet.ColumnChunk.ABSENT;

import io.rowsieve.MalformedDataException;
import io.rowsieve.parquet.KnownWriters.Chunk;
import io.rowsieve.parquet.KnownWriters.Claim;
import io.rowsieve.parquet.Schema.Field;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.index.Statistics;
import io.rowsieve.predicate.internal.value.Points;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Decides how much of a column chunk's statistics and filter can be believed, and notes why the rest is not. */
final class ChunkIndex {
    /** Spark's shift between calendars involves time zones, and so reaches beyond 1582, up to 1900. */
    private static final long FIRST_UNSHIFTED_DAY = LocalDate.of(1900, 1, 2).toEpochDay();

    private final Footer footer;
    private final Field field;
    private final Notes notes;
    private final ColumnChunk chunk;
    private final Chunk subject;
    private boolean hasFilter;

    /** Whether a reader gives the very values that are stored, in a type that has an order. */
    private boolean hasPlainValues;

    private boolean hasOrderedBounds;

    // The bounds that are believed, if any.
    private byte @Nullable [] min;
    private byte @Nullable [] max;

    private ChunkIndex(Footer footer, Field field, ColumnChunk chunk, Notes notes) {
        this.footer = footer;
        this.field = field;
        this.chunk = chunk;
        this.notes = notes;
        // A chunk with values would have had bounds too, unless they were all NaN.
        boolean lacksValues = chunk.nullCount == chunk.valueCount
                && !chunk.hasBounds()
                && !field.type().isFloatingPoint()
                && footer.recordsBounds(field);
        subject = new Chunk(field.type(), chunk, footer.schema().sharesDottedName(field), lacksValues);
    }

    /** Returns null if nothing can be vouched for. */
    static @Nullable ChunkIndex of(Footer footer, Field field, int group, Notes notes) {
        if (field.leaf() == Field.NOT_A_SCALAR) {
            return null;
        }
        ColumnChunk chunk;
        try {
            chunk = footer.chunk(field, group);
        } catch (MalformedDataException e) {
            notes.add("the indexes of " + field.column().name() + " are ignored where " + e.problem());
            return null;
        }
        ChunkIndex index = new ChunkIndex(footer, field, chunk, notes);
        if (!index.describesItsField(footer.rowGroups().rows(group))) {
            return null;
        }
        index.hasPlainValues = field.type().isComparable() && index.chooseBounds();
        index.hasFilter = index.hasPlainValues && index.hasTrustedFilter();
        return index;
    }

    Field field() {
        return field;
    }

    ColumnChunk claims() {
        return chunk;
    }

    boolean hasFilter() {
        return hasFilter;
    }

    /** Whether every value is believed to be an entry of the chunk's dictionary. */
    boolean hasDictionary() {
        if (!hasPlainValues || !chunk.isWhollyInDictionary() || !PlainValues.canRead(field.type())) {
            return false;
        }
        return chunk.inAnotherFile ? ignore("dictionaries", "they lie in another file") : believes(Claim.DICTIONARY);
    }

    /** Whether the bounds are believed and declared to follow the type's order, which is what those of pages need. */
    boolean hasOrderedBounds() {
        return hasOrderedBounds;
    }

    /** Whether there are page indexes that may be believed, and may say more than the chunk does. */
    boolean hasPages() {
        // The bounds of a lone page are the chunk's, unless they were cut to another length.
        boolean lonePage = chunk.dataPages == 1
                && hasOrderedBounds
                && chunk.nullCount != ABSENT
                && !field.type().physical().isBytes();
        if (!chunk.hasPageIndexes() || lonePage || !believes(Claim.PAGES)) {
            return false;
        }
        if (chunk.inAnotherFile) {
            return ignore("page indexes", "they lie in another file");
        }
        if (!hasOrderedBounds && field.type().isComparable() && chunk.nullCount != chunk.valueCount) {
            // parquet-go fills in zeros when it is told to keep no bounds.
            ignore("bounds of pages", "the footer has no bounds that vouch for them");
        }
        return true;
    }

    void addStatistics(Statistics into) {
        addCounts(chunk.nullCount, chunk.valueCount, into);
        addNaNs(chunk.nanCount, into);
        if (min != null && max != null) {
            setBounds(min, max, into);
            if (chunk.minIsExact && chunk.maxIsExact) {
                into.wholeBounds();
            }
        }
    }

    /** Of the chunk, or of one of its pages. */
    void addCounts(long nulls, long rows, Statistics into) {
        if (!field.nullable() || (nulls == 0 && believes(Claim.NO_NULLS))) {
            into.noNulls();
        } else if (nulls == rows && believes(Claim.ALL_NULL)) {
            into.noValues();
        }
    }

    /** Of the chunk, or of one of its pages. */
    void addNaNs(long count, Statistics into) {
        if (!field.type().isFloatingPoint()) {
            return;
        }
        boolean countedNone = count == 0 || chunk.nanCount == 0;
        if (countedNone ? believes(Claim.NO_NAN) : maximumRulesOutNaN()) {
            into.noNaN();
        }
    }

    /** The format says to leave a NaN out of the bounds, so this holds only for the writers that were seen not to. */
    private boolean maximumRulesOutNaN() {
        return chunk.nanCount == ABSENT
                && min != null
                && max != null
                && field.type().isFinite(max)
                && footer.showsNaNInMaximum(subject);
    }

    /** Of the chunk, or of one of its pages. The type must admit them. */
    void setBounds(byte[] lower, byte[] upper, Statistics into) {
        if (allows(Claim.PREFIX_ORDER, footer.trust().fault(subject, Claim.PREFIX_ORDER))) {
            field.type().setBounds(lower, upper, into);
        } else {
            // A page whose minimum is a prefix of an earlier one was passed over, with all its values.
            into.byteBounds(null, Points.aboveExtensions(upper));
        }
    }

    private boolean describesItsField(long rows) {
        if (chunk.encrypted) {
            return ignore("indexes", "the column is encrypted");
        }
        if (!chunk.pathMatches
                || PhysicalType.of(chunk.physicalType) != field.type().physical()
                || chunk.valueCount != rows) {
            return ignore("indexes", "a chunk's name, type or value count contradicts the rest of the footer");
        }
        // Where the writer is known to count too many nulls, that says nothing against the rest.
        boolean disagree = chunk.countsDisagree() || (!field.nullable() && chunk.nullCount > 0);
        if (disagree && (chunk.nullCount <= 0 || footer.trust().fault(subject, Claim.ALL_NULL) == null)) {
            return ignore("indexes", "a chunk's count of nulls or NaNs contradicts the rest of the footer");
        }
        return true;
    }

    /** Returns false if the bounds cast doubt on the stored values themselves, and so on the filter and the dictionary. */
    private boolean chooseBounds() {
        ValueType type = field.type();
        boolean current = chunk.min != null && chunk.max != null && footer.followsTypeOrder(field, subject);
        byte[] min = current ? chunk.min : chunk.deprecatedMin;
        byte[] max = current ? chunk.max : chunk.deprecatedMax;
        if (mayBeShiftedOnReading(max == null ? null : min)) {
            return ignore("bounds and filters", "values may lie before 1900 in the hybrid Julian calendar");
        }
        if (min == null || max == null || !(current || type.hasSignedOrder())) {
            if (min != null || chunk.min != null) {
                ignore("bounds", "they are incomplete, or not declared to follow the type's order");
            }
            return true;
        }
        if (!believes(Claim.BOUNDS)) {
            return true;
        }
        if (chunk.boundsAreCut && type.isDecimalInBytes()) {
            ignore("bounds", "a decimal has been cut short");
        } else if (!type.admits(min) || !type.admits(max)) {
            return ignore("bounds and filters", "a bound is no value of the column's type");
        } else {
            this.min = min;
            this.max = max;
            hasOrderedBounds = current;
        }
        return true;
    }

    private boolean mayBeShiftedOnReading(byte @Nullable [] min) {
        ValueType type = field.type();
        if (!footer.hasHybridCalendar() || type.unitsPerDay() == 0 || type.is(Annotation.Kind.TIME)) {
            return false;
        }
        return min == null || !type.isWhole(min) || type.toLong(min) < FIRST_UNSHIFTED_DAY * type.unitsPerDay();
    }

    private boolean hasTrustedFilter() {
        // Some writers put a zero for "none".
        if (chunk.filterOffset == ABSENT
                || chunk.filterOffset == 0
                || field.type().physical() == PhysicalType.BOOLEAN) {
            return false;
        }
        if (chunk.inAnotherFile) {
            return ignore("filters", "they lie in another file");
        }
        return believes(Claim.FILTERS);
    }

    boolean believes(Claim claim) {
        return allows(claim, footer.trust().objection(subject, claim));
    }

    private boolean allows(Claim claim, @Nullable String objection) {
        if (objection != null) {
            notes.add("in " + field.column().name() + ", " + claim + " are ignored: " + objection);
        }
        return objection == null;
    }

    /** Returns false, for the callers that answer whether something may be used. */
    boolean ignore(String what, String reason) {
        notes.add("the " + what + " of " + field.column().name() + " are ignored where " + reason);
        return false;
    }
}
