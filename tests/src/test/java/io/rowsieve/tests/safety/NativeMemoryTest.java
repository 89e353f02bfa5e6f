package io.rowsieve.tests.safety;

import static io.rowsieve.tests.support.NativeMemory.trackedBytes;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.OffHeap;
import io.rowsieve.tests.support.ChildJvm;
import io.rowsieve.tests.support.Foreign;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Creating and closing leaves native memory flat, as the JVM's own tracking counts it. */
@Tag("once")
class NativeMemoryTest {
    @Test
    void aMillionCreateAndCloseCycles() {
        assumeTrue(Foreign.AVAILABLE, "before JDK 22 the garbage collector frees direct buffers");
        ChildJvm.runLikeThisOne(Cycles.class, List.of("-XX:NativeMemoryTracking=summary", "-Xmx64m"));
    }

    static final class Cycles {
        private Cycles() {}

        public static void main(String[] arguments) {
            BloomSpec spec = BloomFilter.parquet(100, 0.01);
            long before = trackedBytes();
            try (OffHeap offHeap = OffHeap.open()) {
                offHeap.allocate(1 << 20);
                assertTrue(trackedBytes() >= before + (1 << 20), "the tracking sees this kind of memory");
            }
            for (int cycle = 0; cycle < 1_000_000; cycle++) {
                // Closing a shared arena waits for every thread, which is slow on a busy machine.
                if (cycle % 100 == 0) {
                    try (OffHeap offHeap = OffHeap.open()) {
                        assertTrue(spec.create(offHeap).putLong(cycle));
                    }
                } else {
                    try (Foreign.Arena arena = Foreign.Arena.confined()) {
                        assertTrue(spec.create(arena.allocator()).putLong(cycle));
                    }
                }
            }
            long growth = trackedBytes() - before;
            assertTrue(growth < 16_384, "grew by " + growth + " bytes");
        }
    }
}
