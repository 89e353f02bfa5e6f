package io.rowsieve.spark.join;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RandomPlansTest {
    /** {@code -Drowsieve.randomPlans=1000} runs more, and {@code -Drowsieve.firstSeed} others. */
    @Test
    void giveStockSparksRowsAndKeepTheInvariants() {
        int seeds = Integer.getInteger("rowsieve.randomPlans", Boolean.getBoolean("thorough") ? 150 : 50);
        RandomPlans.Outcome outcome = RandomPlans.check(Integer.getInteger("rowsieve.firstSeed", 0), seeds);
        System.out.println(outcome);
        assertTrue(outcome.answered() > seeds / 2 && outcome.filtered() > outcome.answered() / 5, outcome::toString);
        assertEquals(EnumSet.allOf(RandomQuery.Feature.class), outcome.drawn());
        if (seeds >= 150) {
            assertEquals(
                    Set.of("Expand", "Generate", "Window", "WindowGroupLimit", "formula", "rows", "union"),
                    outcome.reached());
        }
    }
}
