package io.rowsieve.cli.command;

import io.rowsieve.DeletionVector;
import io.rowsieve.cli.output.Text;
import java.math.BigInteger;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Unsigned positions from {@code start} up to, but not including, {@code end}, which can be 2^64. */
record PositionRange(BigInteger start, BigInteger end) {
    private static final BigInteger LIMIT = BigInteger.ONE.shiftLeft(Long.SIZE);
    static final PositionRange ALL = new PositionRange(BigInteger.ZERO, LIMIT);

    static final class Parser implements ITypeConverter<PositionRange> {
        @Override
        public PositionRange convert(String text) {
            Matcher ends = Pattern.compile("(\\d+)?:(\\d+)?").matcher(text);
            if (!ends.matches()) {
                throw new TypeConversionException(Text.quote(text) + " is not FROM:TO, such as 0:5000");
            }
            BigInteger start = ends.group(1) == null ? BigInteger.ZERO : new BigInteger(ends.group(1));
            BigInteger end = ends.group(2) == null ? LIMIT : new BigInteger(ends.group(2));
            if (start.max(end).compareTo(LIMIT) > 0) {
                throw new TypeConversionException(Text.quote(text) + " goes beyond 2^64");
            }
            if (start.compareTo(end) > 0) {
                throw new TypeConversionException(Text.quote(text) + " starts after its end");
            }
            return new PositionRange(start, end);
        }
    }

    long count(DeletionVector vector) {
        return start.equals(end) ? 0 : vector.cardinalityBetween(start.longValue(), end.longValue() - 1);
    }

    void forEach(DeletionVector vector, LongConsumer consumer) {
        if (!start.equals(end)) {
            vector.forEachBetween(start.longValue(), end.longValue() - 1, consumer);
        }
    }
}
