package io.rowsieve.predicate.internal.value;

import java.time.LocalDate;
import java.util.OptionalLong;

/** The calendar in which a file counts its days. They all agree from 1582-10-15 on. */
public enum DayCount {
    /** Gregorian throughout, as literals are. */
    PROLEPTIC,
    /** Julian before the switch. */
    HYBRID,
    /** Either. */
    UNKNOWN;

    static final long FIRST_GREGORIAN_DAY = -141_427;

    private static final long FIRST_DAY_LEFT_OUT = FIRST_GREGORIAN_DAY - 10;
    private static final long FIRST_DAY_OF_YEAR_ONE = -719_162;

    /** The stored number of the day with the same year, month and day; empty if readers differ on that. */
    OptionalLong stored(long epochDay) {
        if (this == PROLEPTIC || epochDay >= FIRST_GREGORIAN_DAY) {
            return OptionalLong.of(epochDay);
        }
        if (this == UNKNOWN || epochDay >= FIRST_DAY_LEFT_OUT || epochDay < FIRST_DAY_OF_YEAR_ONE) {
            return OptionalLong.empty();
        }
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear();
        // Readers move a leap day that only the Julian calendar has onto one of its neighbours.
        if (year % 100 == 0 && !date.isLeapYear() && (date.getDayOfYear() == 59 || date.getDayOfYear() == 60)) {
            return OptionalLong.empty();
        }
        int centuries = (date.getMonthValue() <= 2 ? year - 1 : year) / 100;
        return OptionalLong.of(epochDay + centuries - centuries / 4 - 2);
    }
}
