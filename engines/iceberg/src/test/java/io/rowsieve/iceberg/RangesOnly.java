package io.rowsieve.iceberg;

import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;

/** A stream that serves bounded ranges, and refuses the open-ended reads that are dear in an object store. */
@SuppressWarnings("InputStreamSlowMultibyteRead")
final class RangesOnly extends SeekableInputStream implements RangeReadable {
    private final byte[] bytes;

    RangesOnly(byte[] bytes) {
        this.bytes = bytes;
    }

    @Override
    public void readFully(long position, byte[] buffer, int offset, int length) {
        System.arraycopy(bytes, (int) position, buffer, offset, length);
    }

    @Override
    public int readTail(byte[] buffer, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long getPos() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void seek(long position) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int read() {
        throw new UnsupportedOperationException();
    }
}
