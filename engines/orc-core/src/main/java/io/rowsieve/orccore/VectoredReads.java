package io.rowsieve.orccore;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileRange;
import org.apache.hadoop.util.functional.FutureIO;

/** Hadoop's parallel reads. They are in a class of their own, which a Hadoop before 3.3.5 never loads. */
final class VectoredReads {
    private VectoredReads() {}

    static void readAll(FSDataInputStream stream, long[] positions, byte[][] targets) throws IOException {
        List<FileRange> ranges = IntStream.range(0, positions.length)
                .mapToObj(i -> FileRange.createFileRange(positions[i], targets[i].length))
                .toList();
        stream.readVectored(ranges, ByteBuffer::allocate);
        for (int i = 0; i < targets.length; i++) {
            FutureIO.awaitFuture(ranges.get(i).getData()).get(targets[i]);
        }
    }
}
