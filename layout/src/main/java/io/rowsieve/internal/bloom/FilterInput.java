package io.rowsieve.internal.bloom;

import io.rowsieve.BloomFormat;
import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.Backends;
import io.rowsieve.internal.memory.Bytes;
import io.rowsieve.internal.memory.WireReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.LongFunction;

/** A serialized filter of known length, read from front to back. The parsers serve memory and streams through it. */
abstract class FilterInput extends WireReader {
    private static final int BUFFER_BYTES = 1 << 16;

    private final String format;
    private final long length;
    private long position;

    private FilterInput(String format, long length) {
        this.format = format;
        this.length = length;
    }

    /** Input whose bit set is viewed in place. */
    static FilterInput of(String format, Bytes bytes) {
        return new FilterInput(format, bytes.size()) {
            @Override
            int byteAt(long offset) {
                return bytes.getByte(offset) & 0xff;
            }

            @Override
            Bytes bitsAt(long offset, long byteSize) {
                return bytes.slice(offset, byteSize);
            }

            @Override
            Bytes allocate(long byteSize) {
                byte[] array = new byte[Math.toIntExact(byteSize)];
                return Backends.storage().wrap(array, 0, array.length);
            }

            @Override
            boolean inPlace() {
                return true;
            }
        };
    }

    /** Input whose bit set is copied to new memory. A failure of the stream comes as an UncheckedIOException. */
    static FilterInput of(String format, InputStream in, long length, LongFunction<Bytes> allocator) {
        return new FilterInput(format, length) {
            // Reads ahead, but never past the filter, so the caller can go on with the stream.
            private final byte[] buffer = new byte[(int) Math.min(length, BUFFER_BYTES)];
            private long bufferStart;
            private long bufferEnd;

            @Override
            int byteAt(long offset) {
                fillAt(offset);
                return buffer[(int) (offset - bufferStart)] & 0xff;
            }

            @Override
            Bytes bitsAt(long offset, long byteSize) {
                Bytes bits = allocate(byteSize);
                for (long done = 0; done < byteSize; ) {
                    fillAt(offset + done);
                    int count = (int) Math.min(byteSize - done, bufferEnd - offset - done);
                    bits.setBytes(done, buffer, (int) (offset + done - bufferStart), count);
                    done += count;
                }
                return bits;
            }

            @Override
            Bytes allocate(long byteSize) {
                return allocator.apply(byteSize);
            }

            @Override
            boolean inPlace() {
                return false;
            }

            private void fillAt(long offset) {
                while (offset >= bufferEnd) {
                    int wanted = (int) Math.min(buffer.length, length - bufferEnd);
                    bufferStart = bufferEnd;
                    try {
                        bufferEnd += in.readNBytes(buffer, 0, wanted);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    if (bufferEnd - bufferStart < wanted) {
                        throw new MalformedDataException(
                                format,
                                bufferEnd,
                                "the stream ends before the " + length + " bytes that were promised");
                    }
                }
            }
        };
    }

    abstract int byteAt(long offset);

    abstract Bytes bitsAt(long offset, long byteSize);

    /** Memory for a bit set that has to be pieced together. */
    abstract Bytes allocate(long byteSize);

    abstract boolean inPlace();

    final long position() {
        return position;
    }

    final long remaining() {
        return length - position;
    }

    @Override
    public final int readUnsignedByte() {
        return byteAt(advance(1));
    }

    @Override
    protected final MalformedDataException overlongVarint() {
        return malformed(position, "a varint is longer than ten bytes");
    }

    final int readBigEndianInt() {
        return Integer.reverseBytes((int) readLittleEndian(Integer.BYTES));
    }

    final void skip(long count) {
        if (count != 0) {
            byteAt(advance(count) + count - 1); // so that a stream is consumed, and found whole
        }
    }

    final Bytes readBits(long byteSize) {
        return bitsAt(advance(byteSize), byteSize);
    }

    /** Reads a bit set that must be all that is left. A count that is too small would silently lose keys. */
    final FilterBits readRemainingBits(FilterShape shape) {
        long byteSize = shape.byteSize();
        if (byteSize != remaining()) {
            throw malformed(position, "the header promises " + byteSize + " bytes, but " + remaining() + " follow");
        }
        return new FilterBits(shape, readBits(byteSize));
    }

    /** The shape that a header describes, if there can be one. */
    final FilterShape shape(BloomFormat bloomFormat, long bitSize, long hashCount, int seed) {
        check(bloomFormat, bitSize, hashCount);
        return new FilterShape(bloomFormat, bitSize, (int) hashCount, seed);
    }

    final void check(BloomFormat bloomFormat, long bitSize, long hashCount) {
        String problem = Sizing.problemWith(bloomFormat, bitSize, hashCount);
        if (problem != null) {
            throw malformed(0, problem);
        }
    }

    final void require(long count) {
        if (count < 0 || count > remaining()) {
            throw malformed(
                    position,
                    "truncated: " + Long.toUnsignedString(count) + " bytes are needed, and " + remaining()
                            + " are left");
        }
    }

    final MalformedDataException malformed(long offset, String problem) {
        return new MalformedDataException(format, offset, problem);
    }

    private long advance(long count) {
        require(count);
        position += count;
        return position - count;
    }
}
