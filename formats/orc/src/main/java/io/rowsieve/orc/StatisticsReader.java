package io.rowsieve.orc;

import io.rowsieve.MalformedDataException;
import io.rowsieve.orc.KnownWriters.Claim;
import io.rowsieve.predicate.internal.index.Statistics;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code ColumnStatistics} message, and passes on only what can be relied on. */
final class StatisticsReader {
    private static final int COUNT = 1;
    private static final int HAS_NULL = 10;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final int MAX_DECIMAL_TEXT = 200;
    private static final Pattern DECIMAL = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

    private StatisticsReader() {}

    /** {@code merged} is true for a stripe or the file, and false for a row group. */
    static void read(Proto message, ColumnRules rules, long rows, boolean merged, Statistics into) {
        if (!rules.believesStatistics()) {
            return;
        }
        try {
            parse(message, rules, rows, merged, into);
        } catch (MalformedDataException e) {
            into.discredit();
            rules.ignore("some statistics and filters", e.problem());
        }
    }

    private static void parse(Proto message, ColumnRules rules, long rows, boolean merged, Statistics into) {
        long count = -1;
        boolean saysNulls = false;
        boolean saysNoNulls = false;
        Proto typed = null;
        int typedField = typedField(rules.type);
        while (message.next()) {
            int field = message.field();
            if (field == COUNT) {
                count = message.upTo(rows, "a value count");
            } else if (field == HAS_NULL) {
                saysNulls = message.varint() != 0;
                saysNoNulls = !saysNulls;
            } else if (field == typedField) {
                typed = message.message();
            }
        }
        // A field does not count the rows where a struct above it is null, so the flag alone is not enough.
        if (saysNoNulls && count == rows) {
            into.noNulls();
        } else if (saysNoNulls && count > 0 && rules.column.path().size() == 1) {
            throw message.malformed("they count no null, yet fewer values than there are rows");
        }
        if (count == 0) {
            if (typed != null && hasMinimum(typed, rules.type)) {
                throw message.malformed("they count no value, yet have a minimum");
            }
            // Statistics that were never filled in also count no values, but they claim no nulls either.
            if (saysNulls || (!saysNoNulls && !merged)) {
                into.noValues();
            }
        } else if (typed != null && !(merged && rules.doubts(Claim.MERGED_BOUNDS)) && rules.believes(Claim.BOUNDS)) {
            readBounds(typed, rules, count, into);
        }
    }

    private static boolean hasMinimum(Proto typed, OrcType type) {
        while (type.kind() != OrcType.Kind.BOOLEAN && typed.next()) {
            if (typed.field() == (type.isTimestamp() ? 3 : 1)) {
                return true;
            }
        }
        return false;
    }

    private static int typedField(OrcType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT -> 2;
            case FLOAT, DOUBLE -> 3;
            case STRING, VARCHAR, CHAR -> 4;
            case BOOLEAN -> 5;
            case DECIMAL -> 6;
            case DATE -> 7;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> 9;
            default -> 0;
        };
    }

    private static void readBounds(Proto typed, ColumnRules rules, long count, Statistics into) {
        switch (rules.type.kind()) {
            case FLOAT, DOUBLE -> readDoubles(typed, rules.type.kind() == OrcType.Kind.FLOAT, into);
            case STRING, VARCHAR, CHAR -> readText(typed, rules, into);
            case BOOLEAN -> readBooleans(typed, count, into);
            case DECIMAL -> readDecimals(typed, rules.type, into);
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                readTimestamps(typed, rules.doubts(Claim.EARLY_TIMES), into);
            default -> readIntegers(typed, rules.type, into);
        }
    }

    private static void readIntegers(Proto typed, OrcType type, Statistics into) {
        long min = Long.MIN_VALUE;
        long max = Long.MAX_VALUE;
        while (typed.next()) {
            switch (typed.field()) {
                case 1 -> min = integer(typed, type);
                case 2 -> max = integer(typed, type);
                default -> {}
            }
        }
        into.longBounds(min, max);
    }

    private static long integer(Proto typed, OrcType type) {
        long value = typed.zigzag();
        checkInRange(type.holds(value), typed);
        return value;
    }

    /** A value beyond the type is read as another or as null, if the bound is not simply wrong. */
    private static void checkInRange(boolean inRange, Proto typed) {
        if (!inRange) {
            throw typed.malformed("a bound is no value of the column's type");
        }
    }

    private static void readDoubles(Proto typed, boolean narrowed, Statistics into) {
        double min = Double.NaN;
        double max = Double.NaN;
        double sum = 0;
        boolean hasSum = false;
        while (typed.next()) {
            switch (typed.field()) {
                case 1 -> min = typed.float64();
                case 2 -> max = typed.float64();
                case 3 -> {
                    sum = typed.float64();
                    hasSum = true;
                }
                default -> {}
            }
        }
        if (narrowed) {
            // The C++ writer takes the bounds from the doubles that it was given, and stores the nearest floats.
            min = Math.min(min, (float) min);
            max = Math.max(max, (float) max);
        }
        // The bounds pass over a NaN; the sum is what shows one.
        if (!Double.isNaN(min) && !Double.isNaN(max) && !Double.isNaN(sum)) {
            into.doubleBounds(min, max);
            if (hasSum) {
                into.noNaN();
            }
        }
    }

    private static void readText(Proto typed, ColumnRules rules, Statistics into) {
        byte[] min = null;
        byte[] max = null;
        long totalLength = 0;
        while (typed.next()) {
            // Fields 4 and 5 are shortened limits, which stand in for long values.
            switch (typed.field()) {
                case 1, 4 -> min = typed.copyBytes();
                case 2, 5 -> max = typed.copyBytes();
                case 3 -> totalLength = typed.zigzag();
                default -> {}
            }
        }
        boolean ascii = min != null && max != null && Domains.isAscii(min) && Domains.isAscii(max);
        if (wasRepaired(min) || wasRepaired(max)) {
            rules.ignore("some bounds", "the writer may have replaced bytes that are not UTF-8");
        } else if (max != null && max.length == 0 && totalLength > 0) {
            // Trino writes that for a long maximum which it cannot shorten.
            rules.ignore("some bounds", "the maximum is empty, and not all values are");
        } else if ((ascii || rules.believes(Claim.NON_ASCII_BOUNDS))
                && (!(hasZeroByte(min) || hasZeroByte(max)) || rules.believes(Claim.ZERO_BYTE_BOUNDS))) {
            checkInRange((min == null || rules.type.holds(min)) && (max == null || rules.type.holds(max)), typed);
            into.byteBounds(min, max);
        }
    }

    /** The C++ writer compares as C strings. A bound can then be wrong only by a tie that runs through such a byte. */
    private static boolean hasZeroByte(byte @Nullable [] text) {
        for (int i = 0; text != null && i < text.length; i++) {
            if (text[i] == 0) {
                return true;
            }
        }
        return false;
    }

    /** Looks for U+FFFD, and for the U+FFFE that it becomes at the end of a shortened upper limit. */
    private static boolean wasRepaired(byte @Nullable [] text) {
        for (int i = 2; text != null && i < text.length; i++) {
            if (text[i - 2] == (byte) 0xEF
                    && text[i - 1] == (byte) 0xBF
                    && (text[i] == (byte) 0xBD || text[i] == (byte) 0xBE)) {
                return true;
            }
        }
        return false;
    }

    private static void readBooleans(Proto typed, long count, Statistics into) {
        long[] trues = {-1};
        while (typed.next()) {
            if (typed.field() == 1) {
                typed.forEachVarint(bucket -> trues[0] = trues[0] < 0 ? bucket : trues[0]);
            }
        }
        if (trues[0] >= 0 && trues[0] <= count) {
            into.longBounds(trues[0] == count ? 1 : 0, trues[0] == 0 ? 0 : 1);
        }
    }

    private static void readDecimals(Proto typed, OrcType type, Statistics into) {
        BigDecimal min = null;
        BigDecimal max = null;
        while (typed.next()) {
            switch (typed.field()) {
                case 1 -> min = decimal(typed, type);
                case 2 -> max = decimal(typed, type);
                default -> {}
            }
        }
        into.wideBounds(min, max);
    }

    private static BigDecimal decimal(Proto typed, OrcType type) {
        String text = typed.text(MAX_DECIMAL_TEXT, "a decimal");
        if (!DECIMAL.matcher(text).matches()) {
            throw typed.malformed("a decimal bound is not a number");
        }
        BigDecimal value = new BigDecimal(text);
        checkInRange(type.holds(value), typed);
        return value;
    }

    private static void readTimestamps(Proto typed, boolean mayBeASecondOff, Statistics into) {
        long minMillis = Long.MIN_VALUE;
        long maxMillis = Long.MAX_VALUE;
        long minNanos = 0;
        long maxNanos = NANOS_PER_MILLI - 1;
        while (typed.next()) {
            switch (typed.field()) {
                case 3 -> minMillis = typed.zigzag();
                case 4 -> maxMillis = typed.zigzag();
                case 5 -> minNanos = nanos(typed, minNanos);
                case 6 -> maxNanos = nanos(typed, maxNanos);
                default -> {}
            }
        }
        BigDecimal min = BigDecimal.valueOf(minMillis, 3).add(BigDecimal.valueOf(minNanos, 9));
        BigDecimal max = BigDecimal.valueOf(maxMillis, 3).add(BigDecimal.valueOf(maxNanos, 9));
        // Before 1970, readers can differ by a second from what other writers than Java's recorded. A time in the
        // last second of 1969 is thus read as one in the first of 1970, which may lie above the maximum.
        into.wideBounds(
                mayBeASecondOff && minMillis <= 0 ? min.subtract(BigDecimal.ONE) : min,
                mayBeASecondOff && maxMillis < 1_000 ? max.add(BigDecimal.ONE) : max);
    }

    /** The field holds the nanoseconds within the millisecond, plus one. */
    private static long nanos(Proto typed, long otherwise) {
        long stored = typed.varint();
        return stored >= 1 && stored <= NANOS_PER_MILLI ? stored - 1 : otherwise;
    }
}
