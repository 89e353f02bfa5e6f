package io.rowsieve.orc;

import static io.rowsieve.orc.Verdicts.assertKeepsAndSays;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.predicate.RowPredicate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A damaged tail is an error, and a damaged index keeps its groups. */
class OrcDamageTest {
    private static final ByteString JUNK = ByteString.copyFrom(new byte[] {0x0A, 0x7F, 1});

    private static Forgery ints() throws IOException {
        return Forgery.of(Table.of("int", 1, 9));
    }

    private static void assertRefused(byte[] file, String problem) {
        String message = assertThrows(MalformedDataException.class, () -> OrcPruner.wrap(Memory.wrap(file)))
                .getMessage();
        assertTrue(message.contains(problem), message);
    }

    private static void assertRefused(Consumer<Forgery> fault, String problem) throws IOException {
        assertRefused(ints().edit(fault).bytes(), problem);
    }

    @Test
    void whatIsNotOrcIsRefused() {
        assertRefused("ORC".getBytes(UTF_8), "too short");
        assertRefused("id,name\n1,one\n2,two\n".getBytes(UTF_8), "not ORC");
    }

    @Test
    void anImpossibleTailIsRefusedByName() throws IOException {
        assertRefused(f -> f.footer.setNumberOfRows(3), "counts 3 rows");
        assertRefused(f -> f.footer.getStripesBuilder(0).setOffset(100), "overlaps");
        assertRefused(f -> f.footer.addStripes(f.footer.getStripes(0)), "stripe");
        assertRefused(f -> f.footer.getStripesBuilder(0).setNumberOfRows(1L << 50), "row groups");
        assertRefused(f -> f.footer.clearTypes(), "0 types");
        assertRefused(f -> f.footer.getTypesBuilder(0).setSubtypes(0, 0), "pre-order");
        assertRefused(f -> f.footer.getTypesBuilder(0).clearFieldNames(), "more fields than names");
        assertRefused(f -> f.footer.addTypesBuilder(), "no parent");
        assertRefused(
                f -> f.script.setCompression(OrcProto.CompressionKind.LZ4).setCompressionBlockSize(1L << 40),
                "block size");
    }

    @Test
    void typesNestUpToTheLimit() throws IOException {
        try (OrcPruner deepest = OrcPruner.wrap(Memory.wrap(nested(Schema.MAX_DEPTH)))) {
            assertEquals(Schema.MAX_DEPTH, deepest.columns().size());
        }
        assertRefused(nested(50_000), "nested deeper than 100");
    }

    private static byte[] nested(int depth) throws IOException {
        Forgery file = ints();
        file.footer.clearTypes();
        for (int id = 0; id < depth; id++) {
            file.footer
                    .addTypesBuilder()
                    .setKind(OrcProto.Type.Kind.STRUCT)
                    .addSubtypes(id + 1)
                    .addFieldNames("s");
        }
        file.footer.addTypesBuilder().setKind(OrcProto.Type.Kind.INT);
        return file.bytes();
    }

    @Test
    void aFooterThatExpandsWithoutEndIsRefused() throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        deflater.setInput(new byte[1 << 20]);
        deflater.finish();
        byte[] chunk = new byte[1 << 16];
        int length = deflater.deflate(chunk);
        deflater.end();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes("ORC".getBytes(UTF_8));
        for (int mebibytes = 0; mebibytes < 1_000; mebibytes++) {
            file.writeBytes(new byte[] {(byte) (length << 1), (byte) (length >> 7), (byte) (length >> 15)});
            file.write(chunk, 0, length);
        }
        byte[] script = OrcProto.PostScript.newBuilder()
                .setFooterLength(file.size() - 3)
                .setCompression(OrcProto.CompressionKind.ZLIB)
                .setCompressionBlockSize(1 << 20)
                .build()
                .toByteArray();
        file.writeBytes(script);
        file.write(script.length);
        assertRefused(file.toByteArray(), "at most " + Sections.MAX_BYTES + " bytes");
    }

    @Test
    void aDamagedIndexKeepsItsGroupsAndSaysWhy() throws IOException {
        assertKeepsAndSays(ints().stream(Kind.BLOOM_FILTER_UTF8, JUNK).bytes(), "x = 5", "Bloom filters of x");

        Forgery noBounds = ints().stream(Kind.ROW_INDEX, JUNK).edit(f -> f.footer.clearStatistics());
        assertKeepsAndSays(noBounds.bytes(), "x > 9", "row group statistics of x");
        assertKeepsAndSays(noBounds.bytes(), "x > 9", "file statistics are ignored");
        Verdicts.assertFilterSkips(noBounds.bytes(), "x = 5");

        Forgery shifted = ints().edit(f -> f.stripeFooter.getStreamsBuilder(0).setLength(1));
        assertKeepsAndSays(shifted.bytes(), "x = 5", "its footer is damaged");

        Forgery overcounted = ints().statistics(s -> s.setNumberOfValues(3));
        assertKeepsAndSays(overcounted.bytes(), "x > 9", "value count");
    }

    @Test
    void damageAtTheEndOfAFilterStreamVoidsItsEarlierAnswers() throws IOException {
        Object[] twoGroups =
                IntStream.range(0, 2 * Table.STRIDE).mapToObj(i -> i % 2 * 9).toArray();
        Forgery file = Forgery.of(Table.of("int", twoGroups));
        assertEquals(0, Verdicts.prune(file.bytes(), "x = 5").keptGroups().length);
        assertKeepsAndSays(file.filters(index -> index.removeBloomFilter(1)).bytes(), "x = 5", "1 entries where 2");
        try (OrcPruner whole = OrcPruner.wrap(Memory.wrap(file.bytes())).cacheIndexes(1 << 20)) {
            assertEquals(2, whole.prune(RowPredicate.parse("x = 5")).keptGroups().length);
        }
    }

    @ParameterizedTest
    @EnumSource(CompressionKind.class)
    void anyCutOrChangedByteGivesAnAnswerOrTheOneException(CompressionKind codec) throws IOException {
        byte[] sound = Table.of("string", "a".repeat(40), "c".repeat(40))
                .with(options -> options.compress(codec).bloomFilterFpp(0.5))
                .write();
        int refused = 0;
        for (int at = 0; at < sound.length; at++) {
            byte[] changed = sound.clone();
            changed[at] ^= (byte) (1 << at % 8);
            refused += isRefused(changed) ? 1 : 0;
            isRefused(Arrays.copyOf(sound, at));
        }
        assertTrue(refused > 0 && refused < sound.length / 2, refused + " of " + sound.length);
    }

    private static boolean isRefused(byte[] file) throws IOException {
        OrcPruner pruner;
        try {
            pruner = OrcPruner.wrap(Memory.wrap(file));
        } catch (MalformedDataException e) {
            return true;
        }
        try (pruner) {
            if (pruner.columns().size() == 1 && pruner.columns().get(0).name().equals("x")) {
                pruner.prune(RowPredicate.parse("x = 'b'"));
            }
        }
        return false;
    }
}
