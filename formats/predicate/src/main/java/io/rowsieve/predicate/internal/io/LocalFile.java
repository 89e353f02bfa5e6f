package io.rowsieve.predicate.internal.io;

import io.rowsieve.predicate.PositionalReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A file that was opened from a path. An interrupt fails a read and leaves the file open. A channel would be closed by
 * it, and the path cannot be opened again, since it may name another file by then.
 */
record LocalFile(Read read, Size size, Closeable handle) implements PositionalReader, Closeable {
    /** The JDK copies through a native buffer as large as the read, so reads are kept cache-sized. */
    private static final int MAX_READ = 256 << 10;

    interface Read {
        /** Returns how many bytes were read, or -1 at the end. */
        int some(long position, byte[] target, int targetOffset, int length) throws IOException;
    }

    interface Size {
        long get() throws IOException;
    }

    static LocalFile open(Path path) throws IOException {
        try {
            RandomAccessFile file = new RandomAccessFile(path.toFile(), "r");
            Read read = (position, target, at, length) -> {
                file.seek(position);
                return file.read(target, at, length);
            };
            return new LocalFile(read, file::length, file);
        } catch (FileNotFoundException | UnsupportedOperationException notForJavaIo) {
            // A channel reaches other file systems, and its exceptions tell a missing file from a forbidden one.
            FileChannel channel = FileChannel.open(path);
            Read read = (position, target, at, length) -> channel.read(ByteBuffer.wrap(target, at, length), position);
            return new LocalFile(read, channel::size, channel);
        }
    }

    @Override
    public long byteSize() throws IOException {
        return size.get();
    }

    @Override
    public void readFully(long position, byte[] target, int targetOffset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("the thread was interrupted; the file is still open");
            }
            int count = read.some(position + done, target, targetOffset + done, Math.min(length - done, MAX_READ));
            if (count < 0) {
                throw new EOFException("the file has become shorter than " + (position + length) + " bytes");
            }
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        handle.close();
    }
}
