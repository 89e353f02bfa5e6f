package io.rowsieve.tests.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Backend;
import io.rowsieve.tests.support.ChildJvm;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The Vector API runs as plain Java until C2 replaces it with vector instructions, so short tests never see the code
 * that users run. Here the JVM waits for each compilation, and its log shows that the loops were compiled.
 */
class CompiledCodeTest {
    // A short loop may be compiled only as part of its caller, which then follows a bar.
    private static final List<String> SCALAR_LOOPS = List.of(
            "ScalarLanes::split murmurMix murmurPass orcHashLongs xxHashLongs xxHashInts putBlocks",
            "ScalarMurmur::loadInts extendByte absorb finish",
            "ScalarStrings::orcHash xxHash",
            "ScalarBlocks::keepPassing test",
            "ScalarPositions::startV2 nextMasked nextWrapped reduce addProducts",
            "ScalarRounds::test pack toMask",
            "ScalarJoins::locateBits testBits locateWords testWords loadOwnBytes addShares",
            "ScalarBounds::outside",
            "ScalarSets::toEntries markEqual areSurelyHeld",
            "ScalarRowIds::listDense listRuns",
            "ScalarMasks::keepWhere markValues markWords");

    private static final List<String> VECTOR_LOOPS = List.of(
            "VectorMurmur::secondPass mix loadTails absorb (avalanche|pass)",
            "VectorPositions::someSumIsSmall startMaskedV2 reduceV2Steps reduceV2Sums nextMasked nextWrapped nextReduced",
            "VectorBlocks::probe toMask put",
            "VectorSets::areSurelyHeld",
            "VectorMasks::keepWhere",
            "VectorMarks::countInRange setBits");

    private static final List<String> JDK_25_LOOPS = List.of(
            "VectorMurmur::firstPass",
            "VectorHashes::split",
            "SegmentHashes::firstPass",
            "SegmentBlocks::probe put",
            "SegmentSets::areSurelyHeld");

    private static final List<String> AVX2_LOOPS = List.of(
            "VectorHashes::orcHashLongs xxHashLongs xxHashInts xxAbsorb xxAvalanche",
            "VectorStrings::add xxLong xxInt xxByte (xxChain|xxStripes) (xxMerge|xxStripes) orcWord orcFinish",
            "VectorJoins::locateBits testBits spread testWords chain sumBlocks",
            "VectorBounds::test",
            "VectorSets::toEntries markEqual",
            "VectorRounds::test layOutRounds");

    private static String log;

    @BeforeAll
    static void runPastCompilation() {
        log = ChildJvm.runLikeThisOne(
                Child.class, List.of("-Xbatch", "-XX:-TieredCompilation", "-XX:+PrintCompilation"));
    }

    @Test
    void answersStayRight() {
        assertTrue(log.contains("positions agree"));
    }

    @Test
    void everyLoopWasCompiled() {
        List<String> missing = new ArrayList<>();
        for (String loops : loopsOfThisBackend()) {
            String[] names = loops.split("::| ", -1);
            for (int i = 1; i < names.length; i++) {
                String method = names[0] + "::" + names[i];
                Pattern compiled = Pattern.compile("\\." + method + " (@ \\d+ )?\\(\\d+ bytes\\)$", Pattern.MULTILINE);
                if (!compiled.matcher(log).find()) {
                    missing.add(method);
                }
            }
        }
        assertEquals(List.of(), missing);
    }

    /** A vector that the JIT could not keep in a register is boxed on the heap, so this also shows the loops are real. */
    @Test
    void aWarmBatchAllocatesNothing() {
        assertEquals(
                List.of(WarmBatches.VERDICT + "{}"),
                log.lines().filter(line -> line.contains(WarmBatches.VERDICT)).toList());
    }

    private static List<String> loopsOfThisBackend() {
        int bits = Backend.current().vectorBits();
        if (bits == 0) {
            return SCALAR_LOOPS;
        }
        List<String> loops = new ArrayList<>(VECTOR_LOOPS);
        boolean x86 = System.getProperty("os.arch").matches("amd64|x86_64");
        boolean segments = Backend.current().usesSegments();
        loops.addAll(segments ? JDK_25_LOOPS : List.of("VectorBlocks::testPairs"));
        if (segments && x86 && bits >= 256) {
            loops.add("SegmentHashes::orcHash xxHash");
        }
        if (bits <= 256) {
            loops.add("VectorMasks::lookUpRowIds");
        }
        if (x86 && bits >= 256) {
            loops.addAll(AVX2_LOOPS);
            loops.add(bits == 256 ? "VectorRounds::packByTable" : "VectorRounds::packByInstruction");
        }
        if (x86 && bits == 512) {
            loops.add("VectorMasks::compressRowIds");
            loops.add("VectorMarks::setFlags drainFlags");
        }
        return loops;
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) {
            // This order has the differential run meet compiled code throughout.
            WarmBatches.run();
            DifferentialRun.run(1, 6_000_000);
        }
    }
}
