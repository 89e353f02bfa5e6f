package io.rowsieve.orccore;

import io.rowsieve.orc.OrcPruner;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.PositionalReader;
import io.rowsieve.predicate.RowPredicate;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;

/** Prunes files of a Hadoop file system. Safe for any number of threads. */
public final class HadoopFiles {
    private HadoopFiles() {}

    /**
     * Prunes an ORC file, with the errors of {@link OrcPruner#open} and {@link OrcPruner#prune}. The file is opened and
     * closed within the call.
     */
    public static FileSelection pruneOrc(FileSystem fileSystem, Path file, RowPredicate predicate) throws IOException {
        long byteSize = fileSystem.getFileStatus(file).getLen();
        // A local disk has no latency to hide, and a vectored read costs one more copy.
        boolean remote = !"file".equals(fileSystem.getUri().getScheme());
        try (FSDataInputStream stream = fileSystem.open(file);
                OrcPruner pruner = OrcPruner.wrap(new StreamReader(stream, byteSize, remote))) {
            return pruner.prune(predicate);
        }
    }

    /** Returns a reader for a pruner's {@code wrap}. The caller goes on owning the stream, whose position stays. */
    public static PositionalReader reader(FSDataInputStream stream, long byteSize) {
        return new StreamReader(stream, byteSize, /* mayBeRemote= */ true);
    }

    private record StreamReader(FSDataInputStream stream, long byteSize, boolean mayBeRemote)
            implements PositionalReader {
        @Override
        public void readFully(long position, byte[] target, int targetOffset, int length) throws IOException {
            stream.readFully(position, target, targetOffset, length);
        }

        @Override
        public void readAll(long[] positions, byte[][] targets) throws IOException {
            if (mayBeRemote && positions.length > 1 && stream.hasCapability(StreamCapabilities.VECTOREDIO)) {
                VectoredReads.readAll(stream, positions, targets);
            } else {
                PositionalReader.super.readAll(positions, targets);
            }
        }
    }
}
