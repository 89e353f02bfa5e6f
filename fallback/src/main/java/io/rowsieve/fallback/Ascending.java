package io.rowsieve.fallback;

/** 0, 1, 2 and so on: enough for a chunk's slots, and for the row ids of a usual batch. Never written to. */
final class Ascending {
    static final int[] INTS = new int[8192];

    static {
        for (int i = 0; i < INTS.length; i++) {
            INTS[i] = i;
        }
    }

    private Ascending() {}
}
