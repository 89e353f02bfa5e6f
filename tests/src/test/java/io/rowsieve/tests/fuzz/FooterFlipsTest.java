package io.rowsieve.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.PuffinFiles;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Flips every bit of a footer that has no checksum. The fuzz target fails on any undocumented outcome. */
@Tag("once")
class FooterFlipsTest {
    @Test
    void parquet() {
        byte[] file = ParquetFuzzer.seeds().get(0);
        flipEachBit(file, ParquetFiles.footerOffset(file), ParquetFuzzer::fuzzerTestOneInput);
    }

    @Test
    void puffin() {
        byte[] footer = PuffinFiles.FOOTER.getBytes(UTF_8);
        flipEachBit(PuffinFiles.withFooter(footer, 0), 0, PuffinFuzzer::fuzzerTestOneInput);
        flipEachBit(PuffinFiles.withFooter(PuffinFiles.lz4(footer, 1), 1), 0, PuffinFuzzer::fuzzerTestOneInput);
    }

    private static void flipEachBit(byte[] file, int fromByte, Consumer<byte[]> target) {
        for (int bit = fromByte * 8; bit < file.length * 8; bit++) {
            byte[] flipped = file.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            target.accept(flipped);
        }
    }
}
