package io.rowsieve.kernel.internal.segment;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.fallback.ScalarLanes;
import io.rowsieve.internal.batch.Lanes;
import io.rowsieve.kernel.internal.vector.Capabilities;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelfCheckTest {
    private static final Lanes SCALAR = new ScalarLanes();

    @Test
    void theSelfCheckAcceptsTheVectorLoops() {
        assertTrue(SelfCheck.agree(new SegmentLanes(Capabilities.current()), SCALAR));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "split",
                "murmurBytes",
                "orcHashBytes",
                "xxHashBytes",
                "loadAndOrcHash",
                "xxHashInts",
                "nextPositions",
                "putBlocks",
                "sumBlocks",
                "chainCodes",
                "testBounds",
                "probeBitmap",
                "probeWords"
            })
    void theSelfCheckNoticesALoopThatDoesNothing(String loop) {
        Lanes broken = (Lanes) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Lanes.class},
                (proxy, method, arguments) -> method.getName().equals(loop) ? null : method.invoke(SCALAR, arguments));
        assertFalse(SelfCheck.agree(broken, SCALAR));
    }
}
