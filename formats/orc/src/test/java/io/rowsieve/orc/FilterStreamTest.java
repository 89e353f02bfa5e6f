package io.rowsieve.orc;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.Memory;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.internal.io.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.PhysicalWriter;
import org.apache.orc.impl.OutStream;
import org.apache.orc.impl.ZlibCodec;
import org.apache.orc.impl.writer.StreamOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters that straddle chunks come out the same from memory, a store and the cache. */
class FilterStreamTest {
    private static final int GROUPS = 40;

    /** An even group has 1,000 even keys, and a filter that does not compress. An odd one has two, far apart. */
    private static byte[] write(CompressionKind codec) throws IOException {
        Object[] values = IntStream.range(0, GROUPS * Table.STRIDE)
                .mapToObj(row -> row / Table.STRIDE % 2 == 0 ? 2 * row : row % 2 * 1_000_000 - 2)
                .toArray();
        return Table.of("int", values)
                .with(options -> options.compress(codec).bloomFilterFpp(1e-8))
                .write();
    }

    private record Store(Memory file, List<Integer> reads) implements PositionalReader {
        @Override
        public long byteSize() {
            return file.byteSize();
        }

        @Override
        public void readFully(long position, byte[] target, int targetOffset, int length) {
            reads.add(length);
            file.copyTo(position, target, targetOffset, length);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZLIB"})
    void everyWayInGivesTheSameGroups(CompressionKind codec) throws IOException {
        Memory file = Memory.wrap(write(codec));
        RowPredicate predicate = RowPredicate.parse("x IN (2, 4001, 40002, 76002)");
        for (long cacheBytes : new long[] {0, 20_000, 1 << 20}) {
            Store store = new Store(file, new ArrayList<>());
            for (OrcPruner pruner : List.of(OrcPruner.wrap(file), OrcPruner.wrap(store))) {
                try (pruner) {
                    pruner.cacheIndexes(cacheBytes);
                    assertArrayEquals(
                            new int[] {0, 20, 38}, pruner.prune(predicate).keptGroups());
                    long once = pruner.bytesRead();
                    assertArrayEquals(
                            new int[] {0, 20, 38}, pruner.prune(predicate).keptGroups());
                    assertEquals(cacheBytes == 1 << 20, pruner.bytesRead() == once, "served from the cache");
                }
            }
            assertTrue(store.reads().size() <= 7, "one request for the stream, not one a chunk: " + store.reads());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "ZLIB"})
    void filtersAreLentInAnyOrder(CompressionKind codec) throws IOException {
        try (OrcPruner pruner = OrcPruner.wrap(Memory.wrap(write(codec)))) {
            for (int group = GROUPS - 1; group >= 0; group--) {
                var filter = pruner.bloomFilter(pruner.columns().get(0), group).orElseThrow();
                assertEquals(group % 2 == 0, filter.mightContainLong(2L * group * Table.STRIDE), "group " + group);
                assertEquals(group % 2 == 1, filter.mightContainLong(-2), "group " + group);
            }
        }
    }

    /** Only a stream of over 32 MiB takes several requests, so here they are made small. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 1000, 1003, 50_000})
    void requestsMayEndAnywhere(int requestBytes) throws IOException {
        byte[] content = new byte[10_000];
        new Random(1).nextBytes(content);
        Arrays.fill(content, 2_500, 6_500, (byte) 0);
        byte[] stored = compressedByOrcCore(content);
        Buffers buffers = new Buffers(Sections.MAX_BYTES);
        SectionReader section = new SectionReader(
                Input.wrap("ORC", Memory.wrap(stored)),
                new Input.Span(0, stored.length),
                new ChunkExpander(Codec.ZLIB, 1000),
                buffers.next(),
                requestBytes,
                buffers.next());
        while (section.hasMore()) {
            section.readMore();
        }
        assertArrayEquals(content, Arrays.copyOf(section.bytes(), section.end()));
    }

    private static byte[] compressedByOrcCore(byte[] content) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        PhysicalWriter.OutputReceiver receiver = new PhysicalWriter.OutputReceiver() {
            @Override
            public void output(ByteBuffer buffer) {
                stored.writeBytes(Memory.wrap(buffer).toByteArray());
            }

            @Override
            public void suppress() {}
        };
        ZlibCodec zlib = new ZlibCodec();
        try (OutStream out =
                new OutStream("test", new StreamOptions(1000).withCodec(zlib, zlib.getDefaultOptions()), receiver)) {
            out.write(content);
            out.flush();
        }
        return stored.toByteArray();
    }
}
