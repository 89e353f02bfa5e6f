package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;

/** The limits on a predicate's size. They are not API, since callers would compile the values in. */
public final class PredicateLimits {
    /** How deep NOT and parentheses may nest in text. */
    public static final int MAX_DEPTH = 200;

    /** How deep AND, OR and NOT may nest. Each level of parentheses in text can hold one of each. */
    private static final int MAX_TREE_DEPTH = 3 * MAX_DEPTH;

    /** How many values an IN list may hold, and how many literals a predicate's text may hold in all. */
    public static final int MAX_VALUES = 1_000_000;

    /** Of a number. Enough to spell out any double, and few enough that rescaling is always quick. */
    public static final int MAX_DIGITS = 2_000;

    /** Of integer keys that stand for decimals or timestamps, either way. */
    public static final int MAX_SCALE = 100;

    private PredicateLimits() {}

    /** What passes may be walked by recursion. At one small frame a level it fits a stack of 256 KB. */
    public static void checkDepth(RowPredicate predicate) {
        if (TermList.depthOf(predicate) > MAX_TREE_DEPTH) {
            throw new IllegalArgumentException("the predicate is nested deeper than " + MAX_TREE_DEPTH);
        }
    }

    public static void checkUnit(Keys.Type type, KeyMeaning meaning, int scale) {
        if (meaning != KeyMeaning.PLAIN && type != Keys.Type.INT && type != Keys.Type.LONG) {
            throw new IllegalArgumentException(meaning + " keys must be integers, not " + type);
        }
        if (scale < -MAX_SCALE || scale > MAX_SCALE) {
            throw new IllegalArgumentException("the scale " + scale + " is outside -" + MAX_SCALE + " to " + MAX_SCALE);
        }
    }

    public static void checkListSize(int size) {
        if (size > MAX_VALUES) {
            throw new IllegalArgumentException("an IN list of " + size + " values is over the limit of " + MAX_VALUES);
        }
    }
}
