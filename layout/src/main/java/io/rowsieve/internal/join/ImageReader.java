package io.rowsieve.internal.join;

import io.rowsieve.MalformedDataException;
import io.rowsieve.internal.memory.Bytes;

/** Reads one stretch of a join filter's bytes from start to end, and refuses what does not fit. */
final class ImageReader {
    private final Bytes all;
    private final long end;
    private long position;

    ImageReader(Bytes all, long start, long end) {
        this.all = all;
        this.position = start;
        this.end = end;
    }

    static void require(boolean condition, long offset, String otherwise) {
        if (!condition) {
            throw new MalformedDataException("join filter", offset, otherwise);
        }
    }

    void require(boolean condition, String otherwise) {
        require(condition, position, otherwise);
    }

    /** Throws unless the words that are left are as many as their form takes. */
    void requireWords(boolean fit) {
        if (!fit) {
            require(false, JoinHeader.WORD_COUNT_AT, left() / Long.BYTES + " words do not fit the form");
        }
    }

    long position() {
        return position;
    }

    long left() {
        return end - position;
    }

    int nextInt(int least, int greatest, String name) {
        int value = take(Integer.BYTES).getInt(0);
        if (value < least || value > greatest) {
            require(false, position - Integer.BYTES, name + " cannot be " + value);
        }
        return value;
    }

    Bytes take(long byteCount) {
        require(byteCount <= left(), "a part of it is larger than the words that are left");
        position += byteCount;
        return all.slice(position - byteCount, byteCount);
    }

    /** Takes some bytes with so many zeros after them, and passes the zeros that fill up the last word. */
    Bytes takePadded(int byteCount, int zeros) {
        Bytes padded = take((byteCount + zeros + Long.BYTES - 1L) & -Long.BYTES);
        for (long at = byteCount; at < padded.size(); at++) {
            require(padded.getByte(at) == 0, position - padded.size() + at, "the padding is not zero");
        }
        return padded.slice(0, byteCount + zeros);
    }
}
