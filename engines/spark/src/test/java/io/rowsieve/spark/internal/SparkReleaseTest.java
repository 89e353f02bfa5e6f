package io.rowsieve.spark.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script {@code other-releases} runs real ones. */
class SparkReleaseTest {
    @ParameterizedTest
    @CsvSource({
        "4.0.0-amzn-0, 2.13.16, true",
        "4.3.12, 2.13.18, true",
        "3.5.10, 2.13.8, false",
        "4.1.0, 2.12.18, false",
        "4.4.0, 2.13.18, false",
        "4.10.0, 2.13.18, false",
        "<unknown>, 2.13.18, false"
    })
    void runsOnlyWhereItsPlannerClassesAreKnown(String spark, String scala, boolean runs) {
        assertEquals(runs, SparkRelease.mismatch(spark, scala).isEmpty());
    }
}
