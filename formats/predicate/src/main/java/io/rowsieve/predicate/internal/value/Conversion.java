package io.rowsieve.predicate.internal.value;

import io.rowsieve.Keys;
import io.rowsieve.internal.Access;
import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate.KeyMeaning;
import io.rowsieve.predicate.internal.value.Domain.Form;
import io.rowsieve.predicate.internal.value.Domain.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts literals and keys to a column's domain. Null means that the value has no certain meaning there. */
public final class Conversion {
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

    /** From here on several integers round to one double, and engines that compare as doubles match them all. */
    private static final double FIRST_SHARED_DOUBLE = 0x1p53;

    /** More than any engine's decimals hold. Written out, a list of short texts like 1e1999 would fill the heap. */
    private static final int MAX_WHOLE_DIGITS = 100;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Conversion() {}

    public static @Nullable Reading ofLiteral(Object value, Domain domain) {
        return switch (domain.kind()) {
            case BOOLEAN ->
                value instanceof Boolean truth ? Reading.exactly(truth ? BigDecimal.ONE : BigDecimal.ZERO) : null;
            case NUMBER -> number(value, domain);
            case FLOAT, DOUBLE -> floatingPoint(value, domain);
            case DATE, WALL_CLOCK, INSTANT -> temporal(value, domain);
            case BYTES -> bytes(value, domain.paddedLength());
            case UUID -> uuid(value);
            case OPAQUE -> null;
        };
    }

    /** Converts the value that {@link KeyLiterals} gives for one of a list's keys. */
    public static @Nullable Reading ofKey(Object key, KeyList list, Domain domain) {
        return list.areIntegers() ? integerKey((BigDecimal) key, list, domain) : ofLiteral(key, domain);
    }

    /** Whether the integer keys from {@link #firstStoredAsIs} up are the very longs that the column stores. */
    static boolean storesKeysAsIs(KeyList list, Domain domain) {
        return domain.form() != Form.OBJECT && KeyLiterals.areIntegers(list.keys()) && hasUnitOf(list, domain);
    }

    /** Whether a join filter of these keys can be probed with the column's values as they are. */
    public static boolean sharesUnit(KeyList list, Domain domain) {
        return switch (list.keys().type()) {
            case BYTES -> domain.kind() == Kind.BYTES && domain.paddedLength() == 0;
            // An engine may narrow the keys to meet a float column.
            case DOUBLE -> domain.kind() == Kind.DOUBLE;
            default -> domain.days() == DayCount.PROLEPTIC && hasUnitOf(list, domain);
        };
    }

    private static boolean hasUnitOf(KeyList list, Domain domain) {
        return switch (list.meaning()) {
            case PLAIN -> (domain.kind() == Kind.NUMBER || domain.kind() == Kind.DATE) && domain.scale() == 0;
            case DECIMAL -> domain.kind() == Kind.NUMBER && domain.scale() == list.scale();
            case TIMESTAMP -> domain.isTimestamp() && domain.scale() == list.scale();
        };
    }

    static long firstStoredAsIs(Keys keys, Domain domain) {
        if (domain.form() == Form.UNSIGNED || Access.get().isUnsigned(keys)) {
            return 0;
        }
        return domain.days() == DayCount.PROLEPTIC ? Long.MIN_VALUE : DayCount.FIRST_GREGORIAN_DAY;
    }

    private static @Nullable Reading integerKey(BigDecimal key, KeyList list, Domain domain) {
        if (list.meaning() == KeyMeaning.TIMESTAMP) {
            return domain.isTimestamp() ? seconds(key.scaleByPowerOfTen(-list.scale()), domain) : null;
        }
        if (list.meaning() == KeyMeaning.DECIMAL) {
            return ofLiteral(key.scaleByPowerOfTen(-list.scale()), domain);
        }
        if (domain.kind() == Kind.DATE) {
            return seconds(key.multiply(SECONDS_PER_DAY), domain);
        }
        // The key may be an unscaled decimal, or the bits of a large unsigned number.
        boolean unclear = domain.scale() != 0 || (domain.form() == Form.UNSIGNED && key.signum() < 0);
        return unclear ? null : ofLiteral(key, domain);
    }

    private static @Nullable Reading number(Object value, Domain domain) {
        if (value instanceof Double real) {
            boolean certain = domain.scale() == 0 && Math.abs(real) < FIRST_SHARED_DOUBLE;
            return certain ? rescale(new BigDecimal(real), domain) : null;
        }
        return value instanceof BigDecimal exact && exact.precision() - exact.scale() <= MAX_WHOLE_DIGITS
                ? rescale(exact, domain)
                : null;
    }

    private static Reading rescale(BigDecimal value, Domain domain) {
        BigDecimal floor = value.setScale(domain.scale(), RoundingMode.FLOOR);
        BigDecimal ceiling = value.setScale(domain.scale(), RoundingMode.CEILING);
        return domain.form() == Form.OBJECT
                ? Reading.between(floor, ceiling)
                : Reading.between(floor.movePointRight(domain.scale()), ceiling.movePointRight(domain.scale()));
    }

    /**
     * Some engines widen a float column to meet the literal and others narrow the literal, and some tell the zeros apart.
     * Unless the domain names its order, all must survive.
     */
    private static @Nullable Reading floatingPoint(Object value, Domain domain) {
        NanOrder order = domain.order();
        if (!(value instanceof Number number) || (order == null && Double.isNaN(number.doubleValue()))) {
            return null;
        }
        double wide = number.doubleValue();
        if (order == NanOrder.TOTAL || Double.isNaN(wide)) {
            return Reading.exactly(BigDecimal.valueOf(DoubleOrder.rank(wide)));
        }
        double other = domain.kind() == Kind.FLOAT ? (double) number.floatValue() : wide;
        double low = Math.min(wide, other);
        double high = Math.max(wide, other);
        return new Reading(
                BigDecimal.valueOf(order == null ? DoubleOrder.rank(high) : DoubleOrder.lowest(high)),
                BigDecimal.valueOf(DoubleOrder.highest(high)),
                BigDecimal.valueOf(order == null ? DoubleOrder.rank(low) : DoubleOrder.highest(low)),
                BigDecimal.valueOf(DoubleOrder.lowest(low)));
    }

    private static @Nullable Reading temporal(Object value, Domain domain) {
        Instant instant;
        if (value instanceof LocalDate date) {
            instant = date.atStartOfDay().toInstant(ZoneOffset.UTC);
        } else if (value instanceof LocalDateTime reading) {
            instant = reading.toInstant(ZoneOffset.UTC);
        } else if (value instanceof Instant given && domain.kind() == Kind.INSTANT) {
            instant = given;
        } else {
            return null;
        }
        return seconds(
                BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9)), domain);
    }

    private static @Nullable Reading seconds(BigDecimal proleptic, Domain domain) {
        BigDecimal day = proleptic.divide(SECONDS_PER_DAY, 0, RoundingMode.FLOOR);
        if (day.precision() > 18) {
            return null;
        }
        OptionalLong storedDay = domain.days().stored(day.longValue());
        if (storedDay.isEmpty()) {
            return null;
        }
        BigDecimal shift = BigDecimal.valueOf(storedDay.getAsLong() - day.longValue());
        BigDecimal stored = proleptic.add(shift.multiply(SECONDS_PER_DAY));
        if (domain.kind() != Kind.DATE) {
            return rescale(stored, domain);
        }
        return Reading.between(day.add(shift), stored.divide(SECONDS_PER_DAY, 0, RoundingMode.CEILING));
    }

    private static @Nullable Reading bytes(Object value, int paddedLength) {
        Object encoded = value instanceof String text ? utf8(text) : value;
        if (!(encoded instanceof byte[] bytes)) {
            return null;
        }
        return Reading.exactly(paddedLength == 0 ? bytes : PaddedText.pad(bytes, paddedLength));
    }

    /** Half a surrogate pair would turn into a question mark, which lies elsewhere in the order. */
    public static byte @Nullable [] utf8(String text) {
        boolean whole = text.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE);
        return whole ? text.getBytes(StandardCharsets.UTF_8) : null;
    }

    private static @Nullable Reading uuid(Object value) {
        if (value instanceof byte[] raw && raw.length == 16) {
            return Reading.exactly(raw);
        }
        Object spelled = value instanceof byte[] bytes ? new String(bytes, StandardCharsets.US_ASCII) : value;
        return spelled instanceof String text && UUID_TEXT.matcher(text).matches()
                ? Reading.exactly(HexFormat.of().parseHex(text.replace("-", "")))
                : null;
    }
}
