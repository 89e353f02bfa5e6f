package io.rowsieve.fallback;

/** The loop of every comparison, in plain Java. */
final class ScalarBounds {
    private ScalarBounds() {}

    static void test(long[] values, long min, long max, long[] mask, int count) {
        // A sign shows a value to be outside only for a range of under 2^63, so a longer one is tested by what it
        // omits.
        boolean isLong = max - min < 0 && max + 1 != min;
        long low = isLong ? max + 1 : min;
        long high = isLong ? min - 1 : max;
        for (int first = 0; first < count; first += Long.SIZE) {
            long outside = max + 1 == min ? 0 : outside(values, first, low, high);
            mask[first >>> 6] = isLong ? outside : ~outside;
        }
    }

    private static long outside(long[] values, int first, long low, long high) {
        long word = 0;
        for (int i = first; i < first + Long.SIZE; i += 4) {
            long four = ((values[i] - low) | (high - values[i])) >>> 63
                    | ((values[i + 1] - low) | (high - values[i + 1])) >>> 63 << 1
                    | ((values[i + 2] - low) | (high - values[i + 2])) >>> 63 << 2
                    | ((values[i + 3] - low) | (high - values[i + 3])) >>> 63 << 3;
            word |= four << i;
        }
        return word;
    }
}
