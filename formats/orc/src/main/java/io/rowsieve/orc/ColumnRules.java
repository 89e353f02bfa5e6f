package io.rowsieve.orc;

import io.rowsieve.orc.KnownWriters.Claim;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.value.DayCount;
import io.rowsieve.predicate.internal.value.Domain;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far one column's indexes are believed. A refusal leaves a note, but only once the index is wanted. */
final class ColumnRules {
    private static final int MAX_CHAR_LENGTH = 4_096;

    final Column column;
    final OrcType type;
    final DayCount days;

    private final Notes notes;
    private final @Nullable String againstAll;
    private final Map<Claim, String> objections = new EnumMap<>(Claim.class);

    ColumnRules(Column column, Footer footer, Notes notes) {
        this.column = column;
        this.notes = notes;
        type = footer.schema.typeOf(column);
        againstAll = footer.schema.isEncrypted(column) ? "the column is encrypted" : null;
        for (Claim claim : Claim.values()) {
            String objection = claim.isDetail() ? footer.trust.fault(type, claim) : footer.trust.objection(type, claim);
            if (objection != null) {
                objections.put(claim, objection);
            }
        }
        days = doubts(Claim.CALENDAR) ? DayCount.UNKNOWN : footer.days;
    }

    Domain domain() {
        if (type.kind() == OrcType.Kind.CHAR && (type.maxLength() < 1 || type.maxLength() > MAX_CHAR_LENGTH)) {
            ignore("bounds and Bloom filters", "it is not known how its values are padded");
            return Domain.opaque();
        }
        return allows("indexes", againstAll) ? Domains.of(this) : Domain.opaque();
    }

    /** Bounds are read beside the counts, and so go with them. */
    boolean believesStatistics() {
        return allows("indexes", againstAll) && allows("statistics", objections.get(Claim.COUNTS));
    }

    /** Leaves no note. It is for the claims that can be done without by allowing for more. */
    boolean doubts(Claim claim) {
        return objections.containsKey(claim);
    }

    boolean believes(Claim claim) {
        return allows("indexes", againstAll) && allows(claim.toString(), objections.get(claim));
    }

    /** Of one stripe's filters: {@code utf8} is the kind of their stream, and {@code encoding} the column's mark. */
    boolean believesFilters(boolean utf8, long encoding) {
        if (!believes(Claim.FILTERS) || !(utf8 || believes(Claim.OLDER_FILTERS))) {
            return false;
        }
        if (encoding < 0 || encoding > 1) {
            return allows(Claim.FILTERS.toString(), "their encoding is unknown");
        }
        boolean inOwnZone = type.isTimestamp() && (encoding != 1 || !utf8);
        return allows(Claim.FILTERS.toString(), inOwnZone ? "their timestamps are not in UTC" : null);
    }

    void ignore(String what, String reason) {
        notes.add(what + " of " + column.name() + " are ignored: " + reason);
    }

    private boolean allows(String what, @Nullable String objection) {
        if (objection != null) {
            ignore(what, objection);
        }
        return objection == null;
    }
}
