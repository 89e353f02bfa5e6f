package io.rowsieve.orc;

import io.rowsieve.Keys;
import io.rowsieve.orc.KnownWriters.Claim;
import io.rowsieve.predicate.internal.value.DayCount;
import io.rowsieve.predicate.internal.value.Domain;
import io.rowsieve.predicate.internal.value.Domain.KeyEncoder;
import io.rowsieve.predicate.internal.value.Points;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** For each ORC type, how its values are ordered and what its filters hold. */
final class Domains {
    /** Each stored decimal carries its own scale, up to this, whatever the column declares. */
    private static final int MAX_DECIMAL_SCALE = 38;

    private Domains() {}

    static Domain of(ColumnRules rules) {
        OrcType type = rules.type;
        return switch (type.kind()) {
            case BOOLEAN -> Domain.bool();
            case TINYINT, SMALLINT, INT, BIGINT -> Domain.integer().withFilterKeys(Domains::longs);
            case FLOAT -> Domain.float32().withFilterKeys(Domains::doubles);
            case DOUBLE -> Domain.float64().withFilterKeys(Domains::doubles);
            case STRING, VARCHAR, BINARY -> Domain.bytes().withFilterKeys(Domains::bytes);
            case CHAR -> paddedText(rules);
            case DECIMAL -> Domain.wideDecimal(MAX_DECIMAL_SCALE).withFilterKeys(Domains::decimalTexts);
            case DATE -> Domain.date().countedIn(rules.days).withFilterKeys(Domains::longs);
            case TIMESTAMP -> timestamp(false, rules.days, rules);
            // Which Julian day an instant was moved by depends on the writer's time zone.
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                timestamp(true, rules.days == DayCount.HYBRID ? DayCount.UNKNOWN : rules.days, rules);
            default -> Domain.opaque();
        };
    }

    static boolean isAscii(byte[] text) {
        for (byte b : text) {
            if (b < 0) {
                return false;
            }
        }
        return true;
    }

    private static Domain paddedText(ColumnRules rules) {
        Domain padded = Domain.paddedText((int) rules.type.maxLength()).withFilterKeys(Domains::bytes);
        return rules.doubts(Claim.PADDING) ? padded.orUnpadded() : padded;
    }

    private static Domain timestamp(boolean instant, DayCount days, ColumnRules rules) {
        KeyEncoder keys = rules.doubts(Claim.EARLY_TIMES) ? Domains::laterMilliseconds : Domains::milliseconds;
        return Domain.wideTimestamp(instant).countedIn(days).withFilterKeys(keys);
    }

    private static Keys longs(Points values) {
        long[] keys = new long[values.size()];
        Arrays.setAll(keys, values::getLong);
        return Keys.longs(keys);
    }

    private static Keys doubles(Points values) {
        double[] keys = new double[values.size()];
        Arrays.setAll(keys, values::getDouble);
        return Keys.doubles(keys);
    }

    private static Keys bytes(Points values) {
        byte[][] keys = new byte[values.size()][];
        Arrays.setAll(keys, values::getBytes);
        return Keys.copyOf(keys);
    }

    private static Keys decimalTexts(Points values) {
        return Keys.copyOf(IntStream.range(0, values.size())
                .mapToObj(i -> values.getWide(i).stripTrailingZeros().toPlainString())
                .toArray(String[]::new));
    }

    private static @Nullable Keys laterMilliseconds(Points values) {
        return values.getWide(0).compareTo(BigDecimal.ONE) < 0 ? null : milliseconds(values);
    }

    private static Keys milliseconds(Points values) {
        long[] keys = new long[values.size()];
        Arrays.setAll(
                keys,
                i -> values.getWide(i)
                        .setScale(3, RoundingMode.FLOOR)
                        .unscaledValue()
                        .longValue());
        return Keys.longs(keys);
    }
}
