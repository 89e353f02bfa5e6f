package io.rowsieve.predicate.internal.value;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Distinct values of one {@link Domain}, ascending. Use the getter that the domain names. Immutable. */
public final class Points {
    public static final Comparator<Object> OBJECT_ORDER = (a, b) -> a instanceof byte[] bytes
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

    public Points only(int index) {
        return objects.length == 0
                ? new Points(new long[] {longs[index]}, NO_OBJECTS, bias)
                : new Points(NO_LONGS, new Object[] {objects[index]}, 0);
    }

    /** Compares the first value with the other's first. */
    public int compareFirst(Points other) {
        return objects.length == 0
                ? Long.compare(longs[0], other.longs[0])
                : OBJECT_ORDER.compare(objects[0], other.objects[0]);
    }

    /** As {@link Arrays#binarySearch}, for the one of the two that is in the domain's form. */
    public int search(long number, @Nullable Object object) {
        return objects.length == 0
                ? Arrays.binarySearch(longs, number ^ bias)
                : Arrays.binarySearch(objects, Objects.requireNonNull(object), OBJECT_ORDER);
    }
}
