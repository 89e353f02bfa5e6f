package io.rowsieve.spark.skip;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomTablesTest {
    static IntStream seeds() {
        int first = Integer.getInteger("rowsieve.firstTable", 0);
        return IntStream.range(
                first, first + Integer.getInteger("rowsieve.randomTables", Boolean.getBoolean("thorough") ? 16 : 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void joinsAndTopsGiveSparksRowsAndSkipOthers(int seed) {
        assertTrue(RandomTable.check(seed, 10) > 0);
    }
}
