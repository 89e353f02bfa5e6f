package io.rowsieve.tests.safety;

import static io.rowsieve.BloomFormat.PARQUET;
import static io.rowsieve.BloomFormat.SPARK_V2;
import static io.rowsieve.tests.safety.Samples.allRows;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.DeletionVector;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.OffHeap;
import io.rowsieve.Selection;
import io.rowsieve.internal.Access;
import io.rowsieve.tests.support.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A mapped file that shrinks makes the CPU fault. The JVM turns that into an InternalError only in code that it knows
 * to touch such memory, and crashes elsewhere, so each kind of access is tried both interpreted and compiled.
 */
class TruncatedFileTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 1500})
    void givesAnErrorAndNoCrash(int warmUpCalls, @TempDir Path folder) {
        assumeFalse(System.getProperty("os.name").startsWith("Windows"), "Windows cannot shrink a mapped file");
        List<String> flags = List.of(
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log"));
        String output = ChildJvm.runLikeThisOne(Child.class, flags, folder.toString(), Integer.toString(warmUpCalls));
        assertTrue(output.contains("java.lang.InternalError"), output);
    }

    static final class Child {
        private static final int SIZE = 1 << 18;

        private Child() {}

        public static void main(String[] arguments) throws IOException, InterruptedException {
            Path file = Path.of(arguments[0], "mapped");
            byte[] deletes = Samples.serialized(Samples.deletes(new Random(1)));
            Keys keys = Keys.longs(Samples.KEYS).slice(0, 256);
            BloomSpec parquet = BloomSpec.ofShape(PARQUET, 8 * SIZE, 8);
            BloomSpec spark = BloomSpec.ofShape(SPARK_V2, 8 * SIZE, 3);

            try (OffHeap offHeap = OffHeap.open()) {
                Memory mapped = offHeap.mapWritable(file, SIZE);
                mapped.copyFrom(0, deletes, 0, deletes.length);
                DeletionVector vector = DeletionVector.wrapRoaring32(mapped.slice(0, deletes.length));
                Selection rows = new Selection();
                Map<String, Runnable> calls = new LinkedHashMap<>();
                calls.put("walk", () -> vector.removeDeleted(1 << 16, allRows(5000)));
                calls.put(
                        "checksum",
                        () -> rows.selectAll(Access.get().bytesOf(mapped).crc32() & 1));
                for (BloomFormat format : BloomFormat.values()) {
                    BloomFilter filter = Samples.spec(format).create(Allocator.heap());
                    calls.put(
                            "long keys, " + format,
                            () -> filter.put(Keys.longs(mapped).slice(0, 256)));
                }
                BloomFilter onHeap = spark.create(Allocator.heap());
                calls.put(
                        "runtime keys",
                        () -> onHeap.put(Keys.longs(mapped).slice(0, 256).sparkRuntimeHashed()));
                calls.put("int keys", () -> onHeap.put(Keys.ints(mapped).slice(0, 256)));
                calls.put("probe Parquet", () -> parquet.wrapBits(mapped).mightContain(keys, allRows(256)));
                calls.put("probe Spark", () -> spark.wrapBits(mapped).mightContain(keys, allRows(256)));
                calls.put("put Parquet", () -> parquet.wrapBits(mapped).put(keys));
                calls.put("put Spark", () -> spark.wrapBits(mapped).put(keys));

                for (Map.Entry<String, Runnable> call : calls.entrySet()) {
                    for (int i = Integer.parseInt(arguments[1]); i > 0; i--) {
                        call.getValue().run();
                    }
                    byte[] content = Files.readAllBytes(file);
                    Files.write(file, new byte[0]);
                    System.out.println(call.getKey());
                    assertFaults(call.getValue());
                    Files.write(file, content);
                }
            }
        }

        /**
         * JDK 17 raises the error late and at any point, and maybe twice, so it gets a thread of its own to end. That
         * thread may even end first, so before JDK 22 only the run as a whole must show the error.
         */
        private static void assertFaults(Runnable call) throws InterruptedException {
            AtomicBoolean noError = new AtomicBoolean();
            Thread thread = new Thread(() -> {
                try {
                    call.run();
                } catch (RuntimeException fromTheGarbageThatWasRead) {
                    System.out.println(fromTheGarbageThatWasRead);
                }
                for (int i = 0; i < 5; i++) {
                    System.gc();
                }
                noError.set(true);
            });
            thread.start();
            thread.join();
            assertFalse(noError.get() && Runtime.version().feature() >= 22, "the fault went unnoticed");
        }
    }
}
