package io.rowsieve.tests.released;

import static io.rowsieve.tests.support.Builders.builderOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.Keys;
import io.rowsieve.deletes.DeltaDescriptor;
import io.rowsieve.deletes.PuffinWriter;
import io.rowsieve.deletes.StoredVector;
import io.rowsieve.deletes.VectorFileWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One small file of each kind that Rowsieve writes. It uses only the API, so that a release's jars can run it. */
public final class ReleasedFiles {
    /** Every filter holds all three. */
    static final Keys[] KEYS = {
        Keys.longs(LongStream.range(-20, 20).map(i -> i * 1_000_000_007L).toArray()),
        Keys.ints(IntStream.range(-20, 20).toArray()),
        Keys.copyOf(IntStream.range(0, 40).mapToObj("é"::repeat).toArray(String[]::new))
    };

    /** An array and a run container. */
    static final long[] NEAR = LongStream.concat(LongStream.of(3, 64), LongStream.range(70_000, 71_000))
            .toArray();

    /** A bitset container, and a position beyond an unused bucket. */
    static final long[] FAR = LongStream.concat(LongStream.range(0, 4100).map(i -> 3 * i), LongStream.of(2L << 32))
            .toArray();

    private ReleasedFiles() {}

    /** Writes the files into the folder that the argument names. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        for (Map.Entry<String, byte[]> file : write().entrySet()) {
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
    }

    static Map<String, byte[]> write() throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        writeFilters(files);
        writeVectors(files);
        return files;
    }

    private static void writeFilters(Map<String, byte[]> files) throws IOException {
        files.put(
                "spark-v1.bloom", filled(spec(BloomFormat.SPARK_V1).exactSize()).toByteArray());
        files.put(
                "spark-v2.bloom", filled(spec(BloomFormat.SPARK_V2).withSeed(7)).toByteArray());
        files.put("parquet.bloom", filled(spec(BloomFormat.PARQUET)).toByteArray());

        BloomFilter orc = filled(spec(BloomFormat.ORC).exactSize());
        ByteArrayOutputStream bitset = new ByteArrayOutputStream();
        orc.writeOrcBitsetTo(bitset);
        files.put("orc.bloom", orc.toByteArray());
        files.put("orc-bitset.bloom", bitset.toByteArray());

        BloomFilter runtime = spec(BloomFormat.SPARK_V2).create(Allocator.heap());
        Stream.of(KEYS).map(Keys::sparkRuntimeHashed).forEach(runtime::put);
        files.put("spark-runtime.bloom", runtime.toByteArray());
    }

    private static void writeVectors(Map<String, byte[]> files) throws IOException {
        files.put("iceberg.frame", builderOf(NEAR).toFrame());

        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PuffinWriter puffin = PuffinWriter.create(out);
        puffin.add("near.parquet", builderOf(NEAR));
        puffin.add("far.parquet", builderOf(FAR));
        puffin.finish();
        files.put("iceberg.puffin", take(out));

        VectorFileWriter.paimon32(out).add(builderOf(NEAR));
        files.put("paimon-32.index", take(out));
        VectorFileWriter.paimon64(out).add(builderOf(NEAR));
        files.put("paimon-64.index", take(out));

        StoredVector stored = VectorFileWriter.delta(out).add(builderOf(NEAR));
        files.put("delta.bin", take(out));
        Map.of(
                        "delta-inline.json", DeltaDescriptor.inline(builderOf(NEAR)),
                        "delta-in-table.json", DeltaDescriptor.inTable("ab", new UUID(1, 2), stored),
                        "delta-absolute.json", DeltaDescriptor.absolute(URI.create("s3://bucket/delta.bin"), stored))
                .forEach((name, descriptor) ->
                        files.put(name, descriptor.toJson().getBytes(UTF_8)));
    }

    private static BloomSpec spec(BloomFormat format) {
        return BloomSpec.of(format, 120, 0.01);
    }

    private static BloomFilter filled(BloomSpec spec) {
        BloomFilter filter = spec.create(Allocator.heap());
        Stream.of(KEYS).forEach(filter::put);
        return filter;
    }

    private static byte[] take(ByteArrayOutputStream out) {
        byte[] bytes = out.toByteArray();
        out.reset();
        return bytes;
    }
}
