package io.rowsieve;

/**
 * What would have become of one more row of a selection, had its key been null. A dictionary has no entry for the rows
 * whose id is null, so this is the verdict that {@link Selection#andLookup} gives them.
 */
final class NullRow {
    /** Whether a filter has judged the row. Until then it has no say when selections are combined. */
    private boolean judged;

    private boolean selected;

    /** Whether a null is a key to one of those filters. If not, a null stays out even of an inverted selection. */
    private boolean isKey;

    void reset() {
        judged = false;
        selected = false;
        isKey = false;
    }

    boolean isKey() {
        return isKey;
    }

    boolean passes() {
        return isKey && selected;
    }

    void probed(boolean nullIsKey, boolean passed) {
        selected = passed && (selected || !judged);
        judged = true;
        isKey |= nullIsKey;
    }

    void and(NullRow other) {
        if (other.judged) {
            probed(other.isKey, other.selected);
        }
    }

    void andNot(NullRow other) {
        if (other.judged) {
            probed(other.isKey, !other.selected);
        }
    }

    void or(NullRow other) {
        selected |= other.selected;
        judged |= other.judged;
        isKey |= other.isKey;
    }

    void invert() {
        selected = judged && !selected;
    }
}
