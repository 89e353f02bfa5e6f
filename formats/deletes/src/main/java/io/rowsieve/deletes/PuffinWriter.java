package io.rowsieve.deletes;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes a Puffin file of Iceberg deletion vectors. The caller owns the stream, and closes it after {@link #finish()}.
 * After an {@link IOException} the file is incomplete and must be discarded. For one thread at a time.
 */
public final class PuffinWriter {
    private final OutputStream out;
    private final Map<String, PuffinBlob> blobs = new LinkedHashMap<>();
    private long size = Integer.BYTES;
    private long footerRoom;
    private boolean finished;

    private PuffinWriter(OutputStream out, long maxFooterBytes) throws IOException {
        this.out = out;
        this.footerRoom = maxFooterBytes - PuffinFooter.write(List.of(), OutputStream.nullOutputStream());
    }

    /** Starts a file, by writing its header to the stream. */
    public static PuffinWriter create(OutputStream out) throws IOException {
        return create(out, PuffinFooter.MAX_BYTES);
    }

    static PuffinWriter create(OutputStream out, long maxFooterBytes) throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(PuffinFooter.MAGIC)
                .array());
        return new PuffinWriter(out, maxFooterBytes);
    }

    /**
     * Writes the vector of one data file, and returns what the manifest must record. A call that is refused writes
     * nothing, and the file can still be finished.
     *
     * @throws IllegalArgumentException if that data file already has a vector here; Iceberg allows only one
     * @throws IllegalStateException if the file is finished, or the vector or the footer would take 2 GiB or more
     */
    public PuffinBlob add(String referencedDataFile, DeletionVectorBuilder positions) throws IOException {
        checkOpen();
        if (blobs.containsKey(Objects.requireNonNull(referencedDataFile, "referencedDataFile"))) {
            throw new IllegalArgumentException("there is already a vector for " + referencedDataFile);
        }
        byte[] frame = positions.toFrame();
        PuffinBlob blob = new PuffinBlob(referencedDataFile, size, frame.length, positions.cardinality());
        long entrySize = PuffinFooter.entrySize(blob) + (blobs.isEmpty() ? 0L : ",".length());
        if (entrySize > footerRoom) {
            throw new IllegalStateException("after " + blobs.size() + " vectors, one with a path of "
                    + referencedDataFile.length() + " characters would take the footer to its limit of 2 GiB");
        }
        out.write(frame);
        blobs.put(referencedDataFile, blob);
        footerRoom -= entrySize;
        size += frame.length;
        return blob;
    }

    /**
     * Writes the footer and flushes the stream.
     *
     * @return the size of the file: the manifest's {@code file_size_in_bytes}
     * @throws IllegalStateException if the file is already finished
     */
    public long finish() throws IOException {
        checkOpen();
        finished = true;
        int footerSize = PuffinFooter.write(blobs.values(), out);
        out.flush();
        return size + footerSize;
    }

    private void checkOpen() {
        if (finished) {
            throw new IllegalStateException("the Puffin file is finished");
        }
    }
}
