package io.rowsieve.tests.support;

import io.rowsieve.predicate.Literal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** Turns the values of a scan into those of a predicate. */
public final class Literals {
    private Literals() {}

    public static Literal of(Object value) {
        if (value instanceof BigDecimal number) {
            return Literal.of(number);
        }
        if (value instanceof Double real) {
            return Literal.of(real.doubleValue());
        }
        if (value instanceof byte[] bytes) {
            return Literal.copyOf(bytes);
        }
        if (value instanceof LocalDate date) {
            return Literal.of(date);
        }
        if (value instanceof LocalDateTime time) {
            return Literal.of(time);
        }
        return value == null ? Literal.NULL : Literal.of(((Boolean) value).booleanValue());
    }
}
