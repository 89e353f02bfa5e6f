package io.rowsieve.parquet;

import static io.rowsieve.parquet.ColumnChunk.ABSENT;

import io.rowsieve.MalformedDataException;
import io.rowsieve.parquet.KnownWriters.Chunk;
import io.rowsieve.parquet.KnownWriters.Claim;
import io.rowsieve.parquet.Schema.Field;
import io.rowsieve.predicate.internal.Notes;
import io.rowsieve.predicate.internal.Statistics;
import io.rowsieve.predicate.internal.Trust.Objection;
import java.time.LocalDate;
import java.util.Arrays;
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

    private ChunkIndex(Footer footer, Field field, ColumnChunk chunk, Notes notes) {
        this.footer = footer;
        this.field = field;
        this.chunk = chunk;
        this.notes = notes;
        subject =
                new Chunk(field.type(), chunk.dictionaryEncoded, footer.schema().sharesDottedName(field));
    }

    /** Adds what can be vouched for to {@code into}, and returns the chunk if its filter may be asked too. */
    static @Nullable ColumnChunk assess(Footer footer, Field field, int group, Notes notes, Statistics into) {
        if (field.leaf() == Field.NOT_A_SCALAR) {
            return null;
        }
        String caution = footer.trust().cautiousObjection();
        if (caution != null) {
            notes.add("the indexes of " + field.column().name() + " are ignored: " + caution);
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
        index.addCounts(into);
        return field.type().isComparable() && index.addBounds(into) && index.hasTrustedFilter() ? chunk : null;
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
        if (disagree && (chunk.nullCount <= 0 || believes(Claim.ALL_NULL))) {
            return ignore("indexes", "a chunk's count of nulls or NaNs contradicts the rest of the footer");
        }
        return true;
    }

    private void addCounts(Statistics into) {
        if (!field.nullable() || (chunk.nullCount == 0 && believes(Claim.NO_NULLS))) {
            into.noNulls();
        } else if (chunk.nullCount == chunk.valueCount && believes(Claim.ALL_NULL)) {
            into.noValues();
        }
        if (chunk.nanCount == 0) {
            into.noNaN();
        }
    }

    /** Returns false if the bounds cast doubt on the stored values themselves, and so on the filter. */
    private boolean addBounds(Statistics into) {
        ValueType type = field.type();
        boolean current = chunk.min != null && chunk.max != null && footer.followsTypeOrder(field);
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
        } else if (believes(Claim.PREFIX_ORDER)) {
            type.setBounds(min, max, into);
        } else {
            // A page whose minimum is a prefix of an earlier one was passed over, with all its values.
            into.byteBounds(null, aboveExtensions(max));
        }
        return true;
    }

    /** Returns a bound above everything that starts with these bytes, or null if there is none. */
    private static byte @Nullable [] aboveExtensions(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (prefix[last] != (byte) 0xFF) {
                byte[] bound = Arrays.copyOf(prefix, last + 1);
                bound[last]++;
                return bound;
            }
        }
        return null;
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

    private boolean believes(Claim claim) {
        Objection objection = footer.trust().objection(subject, claim);
        if (objection != null) {
            String source = "they come from " + objection.writer() + ", which has written wrong ones: ";
            notes.add("in " + field.column().name() + ", " + claim + " are ignored as " + source + objection.cause());
        }
        return objection == null;
    }

    /** Returns false, for the callers that answer whether something may be used. */
    private boolean ignore(String what, String reason) {
        notes.add("the " + what + " of " + field.column().name() + " are ignored where " + reason);
        return false;
    }
}
