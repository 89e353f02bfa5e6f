package io.rowsieve.internal.join;

import io.rowsieve.internal.keys.HeldColumn;

/** Works out one column's {@link ColumnSummary} from its values as they pass, in a fixed amount of memory. */
public abstract sealed class Summarizer permits NumberSummarizer, TextSummarizer {
    boolean isKnown = true;
    boolean hasNull;

    public static Summarizer of(JoinColumn type) {
        return type.kind() == JoinColumn.Kind.BYTES ? new TextSummarizer() : new NumberSummarizer(type.kind());
    }

    public final void addNull() {
        hasNull = true;
    }

    /** Adds a column's first entries. */
    public final void addAll(HeldColumn values, int count) {
        for (int entry = 0; entry < count; entry++) {
            if (values.isNull(entry)) {
                hasNull = true;
            } else {
                addRange(values, entry, entry);
            }
        }
    }

    public final void addAll(ColumnSummary other) {
        isKnown &= other.isKnown();
        hasNull |= other.hasNull();
        for (int low = 0; low < other.rangeCount(); low++) {
            addRange(other.ends(), low, other.rangeCount() + low);
        }
    }

    /** The summary so far. More can be added afterwards. */
    public abstract ColumnSummary finish();

    /** Adds all from one entry's value to another's. */
    abstract void addRange(HeldColumn values, int lowEntry, int highEntry);

    final ColumnSummary unknown(boolean isText) {
        return new ColumnSummary(new GrowingColumn(isText, 0, 0).view(), 0, false, hasNull);
    }
}
