package io.rowsieve.spark.internal.release;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.Sessions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script {@code other-releases} runs real ones. */
class SparkReleaseTest {
    @ParameterizedTest
    @CsvSource({
        "4.0.0-amzn-0, 2.13.16, 4",
        "4.3.12, 2.13.18, 4",
        "3.5.5-amzn-1, 2.12.18, 3",
        "3.4.4, 2.12.17, 0",
        "3.5.10, 2.13.8, 0",
        "4.1.0, 2.12.18, 0",
        "4.4.0, 2.13.18, 0",
        "4.10.0, 2.13.18, 0",
        "<unknown>, 2.13.18, 0"
    })
    void runsOnlyWhereItsPlannerClassesAreKnown(String spark, String scala, int build) {
        assertEquals(
                build == (Sessions.isSpark3() ? 3 : 4),
                SparkRelease.mismatch(spark, scala).isEmpty());
    }
}
