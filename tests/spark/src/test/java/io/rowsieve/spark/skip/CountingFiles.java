package io.rowsieve.spark.skip;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files under a scheme of their own. It counts what a store would be asked: a read that jumps is a new request. */
public final class CountingFiles extends RawLocalFileSystem {
    static final String SCHEME = "counted";
    static final AtomicLong REQUESTS = new AtomicLong();
    static final AtomicLong BYTES = new AtomicLong();
    static final AtomicLong OPEN = new AtomicLong();

    @Override
    public URI getUri() {
        return URI.create(SCHEME + ":///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        REQUESTS.incrementAndGet();
        FileStatus local = super.getFileStatus(path);
        // The local status would fetch its permissions by a path of the scheme "file".
        return new FileStatus(
                local.getLen(),
                local.isDirectory(),
                1,
                local.getBlockSize(),
                local.getModificationTime(),
                local.getPath());
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        FSDataInputStream file = super.open(path, bufferSize);
        AtomicBoolean closed = new AtomicBoolean();
        OPEN.incrementAndGet();
        return new FSDataInputStream(new FSInputStream() {
            private long end = -1;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                if (file.getPos() != end) {
                    REQUESTS.incrementAndGet();
                }
                int read = file.read(target, offset, length);
                BYTES.addAndGet(Math.max(0, read));
                end = file.getPos();
                return read;
            }

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public void seek(long position) throws IOException {
                file.seek(position);
            }

            @Override
            public long getPos() throws IOException {
                return file.getPos();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public void close() throws IOException {
                if (!closed.getAndSet(true)) {
                    OPEN.decrementAndGet();
                }
                file.close();
            }
        });
    }
}
