package io.rowsieve.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.util.BloomFilterIO;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Reads and writes files with the formats' own libraries, which are the judges of these tests. */
public final class Upstream {
    static final int GROUP_ROWS = 1000;
    static final int GROUPS = 4;

    private Upstream() {}

    /** Returns a filter's verdicts on boxed numbers and byte arrays. */
    static Predicate<Object> filter(String format, byte[] bytes) throws IOException {
        return switch (format) {
            case "orc" -> orcFilter(bytes);
            case "parquet" -> parquetFilter(bytes);
            default -> org.apache.spark.util.sketch.BloomFilter.readFrom(bytes)::mightContain;
        };
    }

    private static Predicate<Object> orcFilter(byte[] bytes) throws IOException {
        org.apache.orc.util.BloomFilter filter = BloomFilterIO.deserialize(
                OrcProto.Stream.Kind.BLOOM_FILTER_UTF8,
                OrcProto.ColumnEncoding.newBuilder().setBloomEncoding(1).build(),
                OrcFile.CURRENT_WRITER,
                TypeDescription.Category.STRING,
                OrcProto.BloomFilter.parseFrom(bytes));
        return key -> {
            if (key instanceof byte[] text) {
                return filter.testBytes(text, 0, text.length);
            }
            Number number = (Number) key;
            boolean real = key instanceof Float || key instanceof Double;
            return real ? filter.testDouble(number.doubleValue()) : filter.testLong(number.longValue());
        };
    }

    private static Predicate<Object> parquetFilter(byte[] bytes) throws IOException {
        ByteArrayInputStream in = new ByteArrayInputStream(bytes);
        BloomFilterHeader header = Util.readBloomFilterHeader(in);
        BlockSplitBloomFilter filter = new BlockSplitBloomFilter(in.readNBytes(header.getNumBytes()));
        return key ->
                filter.findHash(filter.hash(key instanceof byte[] text ? Binary.fromConstantByteArray(text) : key));
    }

    public static byte[] serialize(org.apache.spark.util.sketch.BloomFilter filter) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        filter.writeTo(out);
        return out.toByteArray();
    }

    /** An Iceberg deletion vector: length, payload and checksum. */
    public static byte[] frame(LongStream positions) {
        CloseableIterable<Long> boxed =
                CloseableIterable.withNoopClose(positions.boxed().toList());
        return ByteBuffers.toByteArray(Deletes.toPositionIndex(boxed).serialize());
    }

    /** Writes a vector for each data file, in the map's order. */
    static Path puffin(Path file, Map<String, long[]> vectors) throws IOException {
        try (PuffinWriter writer = Puffin.write(org.apache.iceberg.Files.localOutput(file.toFile()))
                .build()) {
            vectors.forEach((dataFile, positions) -> writer.add(new Blob(
                    "deletion-vector-v1",
                    List.of(),
                    -1,
                    -1,
                    ByteBuffer.wrap(frame(LongStream.of(positions))),
                    null,
                    Map.of("referenced-data-file", dataFile, "cardinality", Integer.toString(positions.length)))));
        }
        return file;
    }

    /** Writes a table whose one column, {@code id}, is twice the row's number and has Bloom filters. */
    static Path table(String format, Path file) throws IOException {
        if (format.equals("orc")) {
            writeOrc(file);
        } else {
            writeParquet(file);
        }
        return file;
    }

    /** Writes an ORC table whose {@code id} is 0 in even row groups and 1 in odd ones, so no neighbours are alike. */
    static void alternatingOrc(Path file, int groups) throws IOException {
        writeOrc(file, groups, 0.5, (group, ids) -> ids.fill(group % 2));
    }

    private static void writeOrc(Path file) throws IOException {
        writeOrc(file, GROUPS, 1e-4, (group, ids) -> Arrays.setAll(ids.vector, row -> 2L * (group * GROUP_ROWS + row)));
    }

    private static void writeOrc(Path file, int groups, double fpp, BiConsumer<Integer, LongColumnVector> filler)
            throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<id:bigint>");
        Configuration configuration = new Configuration(false);
        FileSystem files = new org.apache.hadoop.fs.RawLocalFileSystem();
        files.initialize(file.toUri(), configuration);
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .fileSystem(files)
                .setSchema(schema)
                .compress(CompressionKind.SNAPPY)
                .rowIndexStride(GROUP_ROWS)
                .bloomFilterColumns("id")
                .bloomFilterFpp(fpp);
        try (org.apache.orc.Writer writer =
                OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
            VectorizedRowBatch batch = schema.createRowBatch(GROUP_ROWS);
            for (int group = 0; group < groups; group++) {
                batch.size = GROUP_ROWS;
                filler.accept(group, (LongColumnVector) batch.cols[0]);
                writer.addRowBatch(batch);
            }
        }
    }

    /** Writes two groups of five pages of 100 rows. {@code id} rises in steps of four, and {@code added} is 1. */
    static Path pagedParquet(Path file) throws IOException {
        MessageType schema =
                MessageTypeParser.parseMessageType("message orders { required int64 id; required int32 added = 7; }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withRowGroupRowCountLimit(500)
                .withPageRowCountLimit(100)
                .build()) {
            for (long row = 0; row < 1_000; row++) {
                writer.write(new SimpleGroup(schema).append("id", 4 * row).append("added", 1));
            }
        }
        return file;
    }

    /** Writes one row, whose one column has the field id 1 and the value 0. */
    static Path parquetWithIds(Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message orders { required int64 id = 1; }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .build()) {
            writer.write(new SimpleGroup(schema).append("id", 0L));
        }
        return file;
    }

    /** Two row groups of the same bounds, whose dictionaries hold 10 and 11 between them. */
    static Path parquetWithDictionaries(Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message orders { required int64 id; }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withRowGroupRowCountLimit(GROUP_ROWS)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (long row = 0; row < 2 * GROUP_ROWS; row++) {
                writer.write(new SimpleGroup(schema).append("id", row % 3 == 1 ? 10 + row / GROUP_ROWS : row % 3 * 50));
            }
        }
        return file;
    }

    private static void writeParquet(Path file) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message orders { required int64 id; }");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withRowGroupRowCountLimit(GROUP_ROWS)
                .withDictionaryEncoding(false)
                .withBloomFilterNDV("id", GROUP_ROWS)
                .withBloomFilterFPP("id", 1e-4)
                .build()) {
            for (long row = 0; row < GROUPS * GROUP_ROWS; row++) {
                writer.write(new SimpleGroup(schema).append("id", 2 * row));
            }
        }
    }
}
