package io.rowsieve.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.tests.support.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Opens bytes as an ORC file. Only opening may refuse them: after that, damage has to end in a kept group. */
public final class OrcFuzzer {
    public static final String EVERY_TYPE = "struct<b:boolean,i:int,f:float,d:double,t:string,c:char(3),y:binary,"
            + "m:decimal(9,2),day:date,ts:timestamp,s:struct<a:bigint>,l:array<int>>";

    private static final int MAX_COLUMNS_TRIED = 16;

    private OrcFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        try {
            OrcPruner file;
            try {
                file = data.length % 4 < 2 ? OrcPruner.wrap(Memory.wrap(data)) : OrcPruner.wrap(new Store(data));
            } catch (MalformedDataException refused) {
                return;
            }
            try (file) {
                exercise(file.cacheIndexes(data.length % 2 * 2_000L));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void exercise(OrcPruner file) throws IOException {
        List<RowPredicate> terms = new ArrayList<>();
        for (Column column : file.columns()
                .subList(0, Math.min(MAX_COLUMNS_TRIED, file.columns().size()))) {
            if (!file.rowGroups().isEmpty()) {
                file.bloomFilter(column, file.rowGroups().size() - 1).ifPresent(filter -> filter.mightContainLong(0));
            }
            if (file.columns().stream()
                            .filter(c -> c.path().equals(column.path()))
                            .count()
                    == 1) {
                ColumnRef name = new ColumnRef(column.path());
                Literal value = heldBySeeds(column.type());
                terms.add(name.equalTo(value).and(name.atLeast(value)));
            }
        }
        // A huge group count is cheap to state and slow to walk, so such files get a single predicate.
        for (RowPredicate term : file.rowGroups().size() > 1_000 && !terms.isEmpty() ? terms.subList(0, 1) : terms) {
            FileSelection selection = file.prune(term, file.groupsOfSplit(0, Long.MAX_VALUE));
            if (selection.rowsToRead() > file.rowCount()) {
                throw new AssertionError(selection + " in a file of " + file.rowCount() + " rows");
            }
        }
    }

    /** A value that the seeds' statistics allow, so that pruning goes all the way to the filters. */
    private static Literal heldBySeeds(String type) {
        if (type.equals("boolean")) {
            return Literal.of(false);
        }
        if (type.equals("date") || type.startsWith("timestamp")) {
            return Literal.of(LocalDate.EPOCH);
        }
        return type.equals("string") || type.equals("binary") || type.contains("char")
                ? Literal.of("a")
                : Literal.of(0);
    }

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        seeds.add(write(EVERY_TYPE, CompressionKind.NONE));
        for (String type : List.of("bigint", "double", "char(3)", "decimal(9,2)", "timestamp", "struct<a:date>")) {
            seeds.add(write("struct<x:" + type + ">", CompressionKind.NONE));
        }
        for (CompressionKind codec : CompressionKind.values()) {
            seeds.add(write("struct<i:int,t:string>", codec));
        }
        return seeds;
    }

    /** Two stripes of two rows, which hold zeros and the text {@code a}. */
    public static byte[] write(String type, CompressionKind codec) {
        TypeDescription schema = TypeDescription.fromString(type);
        OrcFile.WriterOptions options = OrcFile.writerOptions(new Configuration(false))
                .fileSystem(new RawLocalFileSystem())
                .setSchema(schema)
                .compress(codec)
                .bufferSize(1_024)
                .rowIndexStride(1_000)
                .useUTCTimestamp(true)
                .bloomFilterColumns("*")
                .bloomFilterFpp(0.9);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (FSDataOutputStream stream = new FSDataOutputStream(bytes, null);
                Writer writer = OrcFile.createWriter(
                        new Path("seed.orc"),
                        options.physicalWriter(
                                new PhysicalFsWriter(stream, options, new WriterEncryptionVariant[0])))) {
            for (int stripe = 0; stripe < 2; stripe++) {
                writer.addRowBatch(twoRows(schema));
                writer.writeIntermediateFooter();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static VectorizedRowBatch twoRows(TypeDescription schema) {
        VectorizedRowBatch batch = schema.createRowBatch(2);
        batch.size = 2;
        for (ColumnVector vector : batch.cols) {
            if (vector instanceof BytesColumnVector text) {
                text.fill("a".getBytes(UTF_8));
            } else if (vector instanceof DecimalColumnVector decimals) {
                decimals.vector[1].setFromLong(1);
            }
        }
        return batch;
    }
}
