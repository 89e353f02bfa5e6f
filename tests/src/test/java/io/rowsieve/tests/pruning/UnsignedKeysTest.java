package io.rowsieve.tests.pruning;

import static io.rowsieve.predicate.RowPredicate.column;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Allocator;
import io.rowsieve.JoinFilter;
import io.rowsieve.Keys;
import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.ParquetFiles;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Integer keys of each width and sign meet columns of each width and sign by value, as {@link BigInteger} has it. */
@Tag("once")
class UnsignedKeysTest {
    private static final List<Integer> WIDTHS = List.of(8, 16, 32, 64);

    /** The edges of every width, and the numbers that have the same bits with the other sign. */
    private static final List<BigInteger> EDGES = WIDTHS.stream()
            .map(BigInteger.ONE::shiftLeft)
            .flatMap(range -> Stream.of(
                    range.subtract(BigInteger.TWO),
                    range.shiftRight(1),
                    range.shiftRight(1).negate(),
                    range.shiftRight(1).subtract(BigInteger.ONE),
                    BigInteger.TWO.negate()))
            .distinct()
            .sorted()
            .toList();

    @ParameterizedTest
    @CsvSource({"8,true", "8,false", "16,true", "16,false", "32,true", "32,false", "64,true", "64,false"})
    void parquet(int bits, boolean signed) throws IOException {
        String field = "required int" + Math.max(32, bits) + " x (INTEGER(" + bits + "," + signed + "));";
        for (List<List<BigInteger>> groups : groupings(edgesOf(bits, signed))) {
            List<BigInteger> values = groups.stream().flatMap(List::stream).toList();
            byte[] bytes =
                    ParquetFiles.write(field, values.size(), groups.get(0).size(), options -> {}, (row, i) -> {
                        if (bits == 64) {
                            row.add("x", values.get(i).longValue());
                        } else {
                            row.add("x", values.get(i).intValue());
                        }
                    });
            try (PrunableFile file = ParquetPruner.wrap(Memory.wrap(bytes))) {
                check(file, groups, signed);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"8,tinyint", "16,smallint", "32,int", "64,bigint"})
    void orc(int bits, String type, @TempDir Path folder) throws IOException {
        for (List<List<BigInteger>> groups : groupings(edgesOf(bits, true))) {
            Path path = folder.resolve(groups.size() + ".orc");
            writeOrc(path, type, groups);
            try (PrunableFile file = OrcPruner.open(path)) {
                check(file, groups, true);
            }
        }
    }

    @Test
    void keysWithAUnitHaveNoSignEither() throws IOException {
        Keys key = Keys.ints(new int[] {(int) 3_000_000_000L}).unsigned();
        assertKept(
                "required int64 x (DECIMAL(18,2))", 3_000_000_000L, column("x").inDecimals(key, 2));
        assertKept(
                "required int64 x (DECIMAL(18,2))", 30_000_000_000L, column("x").inDecimals(key, 1));
        String time = "required int64 x (TIMESTAMP(MILLIS,true))";
        assertKept(time, 3_000_000_000L, column("x").inTimestamps(key, TimeUnit.MILLISECONDS));
        assertKept(time, 3_000_000_000_000L, column("x").inTimestamps(key, TimeUnit.SECONDS));
        assertKept("required double x", 3e9, column("x").in(key));
        Keys huge = Keys.longs(new long[] {Long.MIN_VALUE}).unsigned();
        assertKept("required double x", 0x1p63, column("x").in(huge));
    }

    private static void assertKept(String field, Object value, RowPredicate predicate) throws IOException {
        try (PrunableFile file = ParquetPruner.wrap(Memory.wrap(ParquetFiles.column(field, value)))) {
            assertEquals(1, file.prune(predicate).rowsToRead(), predicate::toString);
            assertEquals(1, file.prune(RowPredicate.parse(predicate.toString())).rowsToRead(), predicate::toString);
        }
    }

    private static void check(PrunableFile file, List<List<BigInteger>> groups, boolean columnHasSign)
            throws IOException {
        List<Integer> all = IntStream.range(0, groups.size()).boxed().toList();
        for (int bits : WIDTHS) {
            for (boolean signed : List.of(true, false)) {
                for (BigInteger key : edgesOf(bits, signed)) {
                    List<Integer> holding = all.stream()
                            .filter(group -> groups.get(group).contains(key))
                            .toList();
                    List<Integer> holdingOthers = all.stream()
                            .filter(group -> !groups.get(group).equals(List.of(key)))
                            .toList();
                    // A negative key may be the bits of an unsigned value, so it rules nothing out in such a column.
                    boolean decides = columnHasSign || key.signum() >= 0;
                    for (Keys keys : layouts(key, bits, signed)) {
                        RowPredicate in = column("x").in(keys);
                        String what = key + " of " + bits + " bits";
                        for (RowPredicate list : List.of(in, RowPredicate.parse(in.toString()))) {
                            assertEquals(decides ? holding : all, kept(file, list), what);
                            assertTrue(kept(file, list.negate()).containsAll(holdingOthers), "NOT " + what);
                        }
                        JoinFilter filter =
                                JoinFilter.builder(Allocator.heap()).add(keys).build();
                        assertEquals(kept(file, in), kept(file, column("x").in(filter)), "a filter of " + what);
                    }
                }
            }
        }
    }

    private static List<Integer> kept(PrunableFile file, RowPredicate predicate) throws IOException {
        return IntStream.of(file.prune(predicate).keptGroups()).boxed().toList();
    }

    private static List<Keys> layouts(BigInteger key, int bits, boolean signed) {
        Keys plain = switch (bits) {
            case 8 -> Keys.ints(new byte[] {key.byteValue()});
            case 16 -> Keys.ints(new short[] {key.shortValue()});
            case 32 -> Keys.ints(new int[] {key.intValue()});
            default -> Keys.longs(new long[] {key.longValue()});
        };
        Keys keys = signed ? plain : plain.unsigned();
        return List.of(keys, keys.asLongs(), Keys.dictionary(Keys.ints(new int[2]), keys));
    }

    private static List<BigInteger> edgesOf(int bits, boolean signed) {
        return EDGES.stream()
                .filter(value -> signed ? value.bitLength() < bits : value.signum() >= 0 && value.bitLength() <= bits)
                .toList();
    }

    /** A group for each value, which its bounds decide, and one group for all, which takes its Bloom filter. */
    private static List<List<List<BigInteger>>> groupings(List<BigInteger> values) {
        return List.of(values.stream().map(List::of).toList(), List.of(values));
    }

    private static void writeOrc(Path path, String type, List<List<BigInteger>> stripes) throws IOException {
        Configuration configuration = new Configuration();
        TypeDescription schema = TypeDescription.fromString("struct<x:" + type + ">");
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .fileSystem(FileSystem.getLocal(configuration))
                .setSchema(schema)
                .compress(CompressionKind.NONE)
                .rowIndexStride(1_000)
                .bloomFilterColumns("x");
        try (Writer writer = OrcFile.createWriter(new org.apache.hadoop.fs.Path(path.toUri()), options)) {
            for (List<BigInteger> values : stripes) {
                VectorizedRowBatch batch = schema.createRowBatch();
                for (BigInteger value : values) {
                    ((LongColumnVector) batch.cols[0]).vector[batch.size++] = value.longValueExact();
                }
                writer.addRowBatch(batch);
                writer.writeIntermediateFooter();
            }
        }
    }
}
