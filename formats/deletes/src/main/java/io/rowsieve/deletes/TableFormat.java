package io.rowsieve.deletes;

import io.rowsieve.DeletionVector;
import io.rowsieve.DeletionVector.Encoding;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.roaring.Frame;
import java.util.ArrayList;
import java.util.List;

/** The table formats share one frame. They differ in the payloads they allow, and in what "length" means. */
enum TableFormat {
    ICEBERG("Iceberg deletion vector"),
    DELTA("Delta deletion vector"),
    PAIMON("Paimon deletion vector");

    /** The only byte before the frames of a Delta Lake or Paimon file. */
    static final int FILE_VERSION = 1;

    private final String title;

    TableFormat(String title) {
        this.title = title;
    }

    /** The length that this format's metadata records for a frame. */
    long recordedLength(long frameSize, Encoding encoding) {
        boolean wholeFrame = this == ICEBERG || (this == PAIMON && encoding == Encoding.ROARING_64);
        return wholeFrame ? frameSize : frameSize - Frame.OVERHEAD;
    }

    DeletionVector open(Memory file, long offset, long length) {
        long frameSize = frameSize(file, offset);
        // Before the checksum, so that a wrong offset is reported as such and not as damage.
        if (length != frameSize && length != frameSize - Frame.OVERHEAD) {
            throw wrongLength(offset, frameSize, length);
        }
        DeletionVector vector = openFrame(file, offset, frameSize);
        if (length != recordedLength(frameSize, vector.encoding())) {
            throw wrongLength(offset, frameSize, length);
        }
        return vector;
    }

    DeletionVector open(Memory file, long offset, long length, long cardinality) {
        return checkCardinality(open(file, offset, length), offset, cardinality);
    }

    /** Opens every frame of a file that is a version byte followed by frames and nothing else. */
    List<StoredVector> list(Memory file) {
        if (file.byteSize() == 0) {
            throw malformed(0, "the file is empty");
        }
        if (file.getByte(0) != FILE_VERSION) {
            throw malformed(0, "unknown file version " + Byte.toUnsignedInt(file.getByte(0)));
        }
        List<StoredVector> vectors = new ArrayList<>();
        for (long offset = 1; offset < file.byteSize(); ) {
            long frameSize = frameSize(file, offset);
            DeletionVector vector = openFrame(file, offset, frameSize);
            vectors.add(new StoredVector(offset, recordedLength(frameSize, vector.encoding()), vector.cardinality()));
            offset += frameSize;
        }
        return List.copyOf(vectors);
    }

    DeletionVector checkEncoding(DeletionVector vector, long offset) {
        boolean allowed = switch (vector.encoding()) {
            case ROARING_64 -> true;
            case ROARING_32 -> this == PAIMON;
            case DELTA_NATIVE -> this == DELTA;
        };
        if (!allowed) {
            throw malformed(offset, "the magic bytes are those of another table format (" + vector.encoding() + ")");
        }
        return vector;
    }

    DeletionVector checkCardinality(DeletionVector vector, long offset, long expected) {
        if (vector.cardinality() != expected) {
            throw malformed(
                    offset, "the cardinality is " + vector.cardinality() + ", but the metadata says " + expected);
        }
        return vector;
    }

    private long frameSize(Memory file, long offset) {
        if (offset < 0 || offset > file.byteSize() - Frame.OVERHEAD) {
            throw malformed(
                    Math.max(offset, 0), "no frame fits at offset " + offset + " of " + file.byteSize() + " bytes");
        }
        long size = Integer.toUnsignedLong(Integer.reverseBytes(file.getInt(offset))) + Frame.OVERHEAD;
        long remaining = file.byteSize() - offset;
        if (size > remaining) {
            throw malformed(offset, "truncated: the frame needs " + size + " bytes, but " + remaining + " remain");
        }
        return size;
    }

    private DeletionVector openFrame(Memory file, long offset, long frameSize) {
        DeletionVector vector;
        try {
            vector = DeletionVector.wrap(file.slice(offset, frameSize));
        } catch (MalformedDataException e) {
            throw new MalformedDataException(title, offset + e.offset(), e.problem(), e);
        }
        return checkEncoding(vector, offset + Integer.BYTES);
    }

    private MalformedDataException wrongLength(long offset, long frameSize, long length) {
        return malformed(
                offset,
                "the metadata gives a length of " + length + ", but the frame has " + frameSize
                        + " bytes and its payload " + (frameSize - Frame.OVERHEAD));
    }

    private MalformedDataException malformed(long offset, String problem) {
        return new MalformedDataException(title, offset, problem);
    }
}
