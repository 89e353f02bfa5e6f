package io.rowsieve.jmh;

import io.rowsieve.Keys;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.orccore.HadoopFiles;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RecordReaderImpl;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * From a file's name and a predicate to the row groups worth reading. The file has orc-core's defaults (Zstandard,
 * groups of 10,000 rows, filters at 1%) and scattered keys, so that every filter has to be asked. Neither side reads any
 * data, and the peer is spared Hadoop's checksums and configuration files.
 */
@SuppressWarnings("NullAway.Init")
public class OrcPruneBenchmark extends Contest {
    private static final int GROUPS = 1_000;
    private static final int GROUP_ROWS = 10_000;
    private static final int ROWS = GROUPS * GROUP_ROWS;

    private static final long CACHE_BYTES = 128 << 20;

    /** Both sides run far more code than a kernel does, and a quick run's warm-up would leave it uncompiled. */
    private static final Duration WARM_UP = Duration.ofSeconds(2);

    @Param({"1", "1000"})
    public int keys;

    /** How the file is opened: by its path, by its path with a cache as the command does, or through Hadoop. */
    @Param("path")
    public String via;

    private final Configuration conf = new Configuration(false);
    private final Path file = Path.of("jmh", "target", "orc-prune.orc");
    private FileSystem fileSystem;
    private long[] wanted;
    private SearchArgument argument;
    private RowPredicate predicate;

    @Override
    protected void preparePeer() throws Exception {
        fileSystem = new RawLocalFileSystem();
        fileSystem.initialize(URI.create("file:///"), conf);
        if (!Files.exists(file)) {
            writeFile();
        }
        // The first key is in the middle of the file, and so is one in twenty of the others.
        wanted = IntStream.range(0, keys)
                .mapToLong(i -> Data.key(i % 20 == 0 ? (ROWS / 2 + i * 9_973L) % ROWS : ROWS + i))
                .toArray();
        SearchArgument.Builder builder = SearchArgumentFactory.newBuilder();
        argument = (keys == 1
                        ? builder.equals("id", PredicateLeaf.Type.LONG, wanted[0])
                        : builder.in(
                                "id",
                                PredicateLeaf.Type.LONG,
                                Arrays.stream(wanted).boxed().toArray()))
                .build();
        warmUp(this::peer);
    }

    @Override
    protected void prepareOurs() throws Exception {
        predicate = RowPredicate.column("id").in(Keys.longs(Data.copy(wanted, offHeap)));
        warmUp(this::ours);
    }

    @Override
    protected void checkOutputs() throws IOException {
        int[] kept = ours();
        require(Arrays.equals(kept, peer()), "the sides keep different row groups");
        require(Arrays.binarySearch(kept, GROUPS / 2) >= 0, "the group that holds the first key is lost");
        note(kept.length + " of " + GROUPS + " groups kept");
    }

    @Benchmark
    public int[] ours() throws IOException {
        if (via.equals("hadoop")) {
            return HadoopFiles.pruneOrc(fileSystem, hadoop(file), predicate).keptGroups();
        }
        try (OrcPruner pruner = OrcPruner.open(file).cacheIndexes(via.equals("cache") ? CACHE_BYTES : 0)) {
            return pruner.prune(predicate).keptGroups();
        }
    }

    @Benchmark
    public int[] peer() throws IOException {
        IntStream.Builder kept = IntStream.builder();
        int[] firstGroup = {0};
        try (Reader reader =
                OrcFile.createReader(hadoop(file), OrcFile.readerOptions(conf).filesystem(fileSystem))) {
            int[] stripe = {0};
            // Told that no group is wanted, the constructor goes on to the next stripe without reading data.
            new RecordReaderImpl((ReaderImpl) reader, reader.options().searchArgument(argument, new String[0])) {
                @Override
                protected boolean[] pickRowGroups() throws IOException {
                    long rows = reader.getStripes().get(stripe[0]++).getNumberOfRows();
                    int groups = (int) ((rows + GROUP_ROWS - 1) / GROUP_ROWS);
                    boolean[] picked = super.pickRowGroups();
                    for (int group = 0; group < groups; group++) {
                        // Null stands for all groups, and an empty array for none.
                        if (picked == null || (picked.length > 0 && picked[group])) {
                            kept.add(firstGroup[0] + group);
                        }
                    }
                    firstGroup[0] += groups;
                    return new boolean[groups];
                }
            }.close();
        }
        require(firstGroup[0] == GROUPS, "the peer did not judge every group");
        return kept.build().toArray();
    }

    private static void warmUp(Callable<int[]> side) throws Exception {
        long end = System.nanoTime() + WARM_UP.toNanos();
        while (System.nanoTime() < end) {
            require(side.call().length > 0, "no group is kept");
        }
    }

    private void writeFile() throws IOException {
        Files.createDirectories(file.getParent());
        Path partial = file.resolveSibling(file.getFileName() + ".partial");
        TypeDescription schema = TypeDescription.fromString("struct<id:bigint>");
        OrcFile.WriterOptions options = OrcFile.writerOptions(conf)
                .fileSystem(fileSystem)
                .overwrite(true)
                .setSchema(schema)
                .bloomFilterColumns("id");
        try (Writer writer = OrcFile.createWriter(hadoop(partial), options)) {
            // A batch of one whole group lets stripes end only between groups.
            VectorizedRowBatch batch = schema.createRowBatch(GROUP_ROWS);
            batch.size = GROUP_ROWS;
            for (int group = 0; group < GROUPS; group++) {
                long first = (long) group * GROUP_ROWS;
                Arrays.setAll(((LongColumnVector) batch.cols[0]).vector, row -> Data.key(first + row));
                writer.addRowBatch(batch);
            }
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static org.apache.hadoop.fs.Path hadoop(Path path) {
        return new org.apache.hadoop.fs.Path(path.toUri());
    }
}
