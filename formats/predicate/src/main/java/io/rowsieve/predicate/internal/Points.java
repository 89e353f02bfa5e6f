package io.rowsieve.predicate.internal;

import io.rowsieve.predicate.internal.Statistics.Bound;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Distinct values of one {@link Domain}, ascending. Use the getter that the domain names. Immutable. */
public final class Points {
    static final Comparator<Object> OBJECT_ORDER = (a, b) -> a instanceof byte[] bytes
            ? Arrays.compareUnsigned(bytes, (byte[]) b)
            : ((BigDecimal) a).compareTo((BigDecimal) b);

    private static final long[] NO_LONGS = {};
    private static final Object[] NO_OBJECTS = {};

    // At most one of the two has elements. The longs are XORed with the bias, so that unsigned ones sort as signed.
    private final long[] longs;
    private final Object[] objects;
    private final long bias;

    private Points(long[] longs, Object[] objects, long bias) {
        this.longs = longs;
        this.objects = objects;
        this.bias = bias;
    }

    /** Takes over the array, of which the first {@code count} are values. */
    static Points ofLongs(long[] values, int count, long bias) {
        for (int i = 0; i < count; i++) {
            values[i] ^= bias;
        }
        Arrays.sort(values, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || values[i] != values[distinct - 1]) {
                values[distinct++] = values[i];
            }
        }
        return new Points(distinct == values.length ? values : Arrays.copyOf(values, distinct), NO_OBJECTS, bias);
    }

    static Points ofObjects(List<Object> list) {
        Object[] values = list.toArray();
        Arrays.sort(values, OBJECT_ORDER);
        int distinct = 0;
        for (int i = 0; i < values.length; i++) {
            if (i == 0 || OBJECT_ORDER.compare(values[i], values[distinct - 1]) != 0) {
                values[distinct++] = values[i];
            }
        }
        return new Points(NO_LONGS, Arrays.copyOf(values, distinct), 0);
    }

    /** Returns the least bytes above all that start with these, or null if there are none. */
    public static byte @Nullable [] aboveExtensions(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (prefix[last] != (byte) 0xFF) {
                byte[] bound = Arrays.copyOf(prefix, last + 1);
                bound[last]++;
                return bound;
            }
        }
        return null;
    }

    /** Returns the number of values. */
    public int size() {
        return longs.length + objects.length;
    }

    /** Returns a value of a domain of longs; the raw bits for an unsigned one. */
    public long getLong(int index) {
        return longs[index] ^ bias;
    }

    /** Returns a value of a floating-point domain. Where zero is wanted, both zeros are there. */
    public double getDouble(int index) {
        return DoubleOrder.toDouble(longs[index]);
    }

    /** Returns a value of a wide domain, at the domain's scale. */
    public BigDecimal getWide(int index) {
        return (BigDecimal) objects[index];
    }

    /** Returns a value of a domain of bytes, which must not be changed. */
    public byte[] getBytes(int index) {
        return (byte[]) objects[index];
    }

    /** How many values lie below a known bound, or with {@code orEqual} also at it. */
    int countBelow(Bound bound, boolean orEqual) {
        int found = search(bound);
        return found < 0 ? -found - 1 : orEqual ? found + 1 : found;
    }

    /** The index of the first value that the bounds allow. */
    int startWithin(Statistics bounds) {
        return bounds.min.known ? countBelow(bounds.min, false) : 0;
    }

    /** The index after the last. */
    int endWithin(Statistics bounds) {
        return bounds.max.known ? countBelow(bounds.max, true) : size();
    }

    /** Whether every value that the bounds allow is here. */
    boolean cover(Bound min, Bound max) {
        if (!min.known || !max.known) {
            return false;
        }
        int first = search(min);
        int last = search(max);
        return first >= 0
                && (first == last || (last > 0 && longs.length > 0 && last - first == max.number - min.number));
    }

    private int search(Bound bound) {
        return objects.length == 0
                ? Arrays.binarySearch(longs, bound.number ^ bias)
                : Arrays.binarySearch(objects, Objects.requireNonNull(bound.object), OBJECT_ORDER);
    }
}
