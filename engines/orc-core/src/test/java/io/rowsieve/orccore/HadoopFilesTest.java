package io.rowsieve.orccore;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopFilesTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRoundIsOneVectoredReadWhereTheStreamHasThem(boolean capable, @TempDir java.nio.file.Path folder)
            throws IOException {
        byte[] bytes = new byte[100_001];
        new Random(18).nextBytes(bytes);
        FileSystem disk = FileSystem.getLocal(new Configuration());
        Path file = new Path(folder.resolve("bytes").toUri());
        try (OutputStream out = disk.create(file)) {
            out.write(bytes);
        }
        int[] vectoredReads = {0};
        long[] positions = {3, 600, 99_000};
        byte[][] targets = {new byte[10], new byte[5_000], new byte[1_001]};
        try (FSDataInputStream stream = new FSDataInputStream(disk.open(file)) {
            @Override
            public boolean hasCapability(String capability) {
                return capable && super.hasCapability(capability);
            }

            @Override
            public void readVectored(List<? extends FileRange> ranges, IntFunction<ByteBuffer> allocate)
                    throws IOException {
                vectoredReads[0]++;
                super.readVectored(ranges, allocate);
            }
        }) {
            HadoopFiles.reader(stream, bytes.length).readAll(positions, targets);
        }
        assertEquals(capable ? 1 : 0, vectoredReads[0]);
        for (int i = 0; i < positions.length; i++) {
            int start = (int) positions[i];
            assertArrayEquals(Arrays.copyOfRange(bytes, start, start + targets[i].length), targets[i]);
        }
    }
}
