package io.rowsieve.tests.pruning;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.fuzz.OrcFuzzer;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A long list is sorted and hashed for the first file alone. The work is counted in allocated bytes. */
@Tag("once")
class PreparedKeysTest {
    private static final long[] KEYS =
            LongStream.range(0, 200_000).map(i -> 3 * i).toArray();

    private interface Opening {
        PrunableFile open() throws IOException;
    }

    @Test
    void keysLiteralsAndJoinFiltersServeParquetFilesOfTwoWidths() throws IOException {
        byte[] narrow = ParquetFiles.column("required int32 x", 3, 7);
        byte[] wide = ParquetFiles.column("required int64 x", 3L, 7L);
        for (RowPredicate list : List.of(
                column("x").in(Keys.longs(KEYS)),
                column("x")
                        .in(JoinFilter.builder(Allocator.heap())
                                .add(Keys.longs(KEYS))
                                .build()),
                column("x").in(Arrays.stream(KEYS).mapToObj(Literal::of).toList()))) {
            assertPreparedOnce(list, () -> ParquetPruner.wrap(Memory.wrap(narrow)));
            assertPreparedOnce(list, () -> ParquetPruner.wrap(Memory.wrap(wide)));
        }
    }

    @Test
    void keysServeOrcFilesOfEachType() throws IOException {
        byte[] file = OrcFuzzer.write(OrcFuzzer.EVERY_TYPE, CompressionKind.NONE);
        Keys words = Keys.copyOf(
                Arrays.stream(KEYS).mapToObj(key -> key == 0 ? "a" : "b" + key).toArray(String[]::new));
        for (RowPredicate list : List.of(
                column("i").in(Keys.longs(KEYS)),
                column("ts").inTimestamps(Keys.longs(KEYS), TimeUnit.SECONDS),
                column("c").in(words))) {
            assertPreparedOnce(list, () -> OrcPruner.wrap(Memory.wrap(file)));
        }
    }

    private static void assertPreparedOnce(RowPredicate list, Opening opening) throws IOException {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int opened = 0; opened < 3; opened++) {
            try (PrunableFile file = opening.open()) {
                long before = thread.getCurrentThreadAllocatedBytes();
                FileSelection selection = file.prune(list);
                long allocated = thread.getCurrentThreadAllocatedBytes() - before;
                assertEquals(0, selection.keptGroups()[0]);
                assertEquals(
                        opened == 0,
                        allocated > (long) KEYS.length * Long.BYTES,
                        allocated + " bytes for file " + opened);
            }
        }
    }
}
