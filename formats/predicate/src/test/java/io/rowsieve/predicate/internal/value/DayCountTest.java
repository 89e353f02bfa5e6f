package io.rowsieve.predicate.internal.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.OptionalLong;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class DayCountTest {
    @Test
    void hybridDaysAreThoseOfGregorianCalendar() {
        GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
        int unclear = 0;
        for (LocalDate date = LocalDate.of(1, 1, 1); date.getYear() < 1600; date = date.plusDays(1)) {
            OptionalLong stored = DayCount.HYBRID.stored(date.toEpochDay());
            if (stored.isEmpty()) {
                unclear++;
                continue;
            }
            hybrid.setTimeInMillis(stored.getAsLong() * 86_400_000);
            assertEquals(
                    date,
                    LocalDate.of(hybrid.get(Calendar.YEAR), hybrid.get(Calendar.MONTH) + 1, hybrid.get(Calendar.DATE)));
        }
        assertEquals(10 + 2 * 12, unclear, "the days left out in 1582, and those around 12 Julian leap days");
    }
}
