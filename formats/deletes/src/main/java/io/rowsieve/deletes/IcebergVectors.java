package io.rowsieve.deletes;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.util.List;

/**
 * Opens Iceberg's {@code deletion-vector-v1} blobs, and lists those of a Puffin file. Vectors view the given memory.
 * Damage gives a {@link MalformedDataException}. Safe for any number of threads.
 */
public final class IcebergVectors {
    private IcebergVectors() {}

    /**
     * Opens the vector that a manifest points at, checking its CRC and structure. Nothing else in the file is read, so
     * it need not be a Puffin file. If only the blob was fetched, pass an offset of 0.
     *
     * @param offset the manifest's {@code content_offset}
     * @param length the manifest's {@code content_size_in_bytes}
     */
    public static DeletionVector open(Memory file, long offset, long length) {
        return TableFormat.ICEBERG.open(file, offset, length);
    }

    /** Like {@link #open(Memory, long, long)}, and compares the cardinality with the manifest's record count. */
    public static DeletionVector open(Memory file, long offset, long length, long cardinality) {
        return TableFormat.ICEBERG.open(file, offset, length, cardinality);
    }

    /** Opens a vector listed in the file's footer, and compares its cardinality with the footer's. */
    public static DeletionVector open(Memory file, PuffinBlob blob) {
        return open(file, blob.offset(), blob.length(), blob.cardinality());
    }

    /**
     * Lists the deletion vectors of a whole Puffin file in the footer's order, passing over other blobs. The footer may
     * be plain, of under 2 GiB, or an LZ4 frame that holds up to 64 MiB. No blob is read.
     */
    public static List<PuffinBlob> list(Memory file) {
        if (file.byteSize() < Integer.BYTES || file.getInt(0) != PuffinFooter.MAGIC) {
            throw PuffinFooter.malformed(0, "the file does not start with PFA1");
        }
        return list(file, file.byteSize());
    }

    /**
     * Like {@link #list(Memory)}, from the end of a file alone.
     *
     * @param tail the file's last bytes, at least {@link #footerSize} of them
     * @throws IllegalArgumentException if the tail is longer than the file, or shorter than its footer
     */
    public static List<PuffinBlob> list(Memory tail, long fileSize) {
        return PuffinFooter.read(tail, fileSize);
    }

    /**
     * Returns how many bytes at the end of a Puffin file are its footer.
     *
     * @param tail the file's last bytes, at least 12 of them
     * @throws IllegalArgumentException if the tail is longer than the file, or shorter than 12 bytes
     */
    public static long footerSize(Memory tail, long fileSize) {
        return PuffinFooter.size(tail, fileSize);
    }
}
