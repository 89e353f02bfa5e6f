package io.rowsieve.iceberg;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.deletes.IcebergVectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.StructLikeSet;

/**
 * Loads deletion vectors as {@link DeletionVectorIndex}es, and leaves position and equality delete files to another
 * loader. Return it from {@code DeleteFilter.newDeleteLoader()}.
 *
 * <p>A vector's bytes are read once, onto the heap, and walked there, so there is nothing to close. Safe for any number
 * of threads, if the function and the other loader are.
 */
public final class DeletionVectorLoader implements DeleteLoader {
    private static final int MAX_BLOB_BYTES = Integer.MAX_VALUE - 8;

    /** Up to this size a blob is allocated on the manifest's word alone, which saves asking for the file's length. */
    private static final int TRUSTED_BLOB_BYTES = 16 << 20;

    private final Function<DeleteFile, InputFile> loadInputFile;
    private final DeleteLoader others;

    private DeletionVectorLoader(Function<DeleteFile, InputFile> loadInputFile, DeleteLoader others) {
        this.loadInputFile = loadInputFile;
        this.others = others;
    }

    /** Returns a loader that leaves other deletes to Iceberg's {@link BaseDeleteLoader}. */
    public static DeletionVectorLoader create(Function<DeleteFile, InputFile> loadInputFile) {
        return create(loadInputFile, new BaseDeleteLoader(loadInputFile));
    }

    /** Returns a loader that leaves other deletes to the given one, such as an engine's caching loader. */
    public static DeletionVectorLoader create(Function<DeleteFile, InputFile> loadInputFile, DeleteLoader others) {
        return new DeletionVectorLoader(loadInputFile, others);
    }

    @Override
    public StructLikeSet loadEqualityDeletes(Iterable<DeleteFile> deleteFiles, Schema projection) {
        return others.loadEqualityDeletes(deleteFiles, projection);
    }

    /**
     * Loads the position deletes of one data file.
     *
     * @throws IllegalArgumentException if a vector belongs to another data file, or has no usable offset or size
     * @throws MalformedDataException if it is damaged, or its cardinality is not the manifest's record count
     * @throws UncheckedIOException if it cannot be read
     */
    @Override
    public PositionDeleteIndex loadPositionDeletes(Iterable<DeleteFile> deleteFiles, CharSequence filePath) {
        if (!ContentFileUtil.containsSingleDV(deleteFiles)) {
            return others.loadPositionDeletes(deleteFiles, filePath);
        }
        DeleteFile file = deleteFiles.iterator().next();
        if (!filePath.toString().equals(file.referencedDataFile())) {
            throw new IllegalArgumentException(ContentFileUtil.dvDesc(file) + " is not the vector of " + filePath);
        }
        byte[] blob = read(file);
        try {
            DeletionVector vector = IcebergVectors.open(Memory.wrap(blob), 0, blob.length, file.recordCount());
            return DeletionVectorIndex.wrap(vector, file);
        } catch (MalformedDataException e) {
            throw new MalformedDataException(
                    e.format(), file.contentOffset() + e.offset(), e.problem() + ", in " + file.location(), e);
        }
    }

    private byte[] read(DeleteFile file) {
        Long offset = file.contentOffset();
        Long size = file.contentSizeInBytes();
        if (offset == null || size == null || offset < 0 || size < 0 || size > MAX_BLOB_BYTES) {
            throw new IllegalArgumentException(ContentFileUtil.dvDesc(file) + " has no usable offset or size");
        }
        InputFile input = loadInputFile.apply(file);
        if (size > TRUSTED_BLOB_BYTES && size > input.getLength() - offset) {
            throw new IllegalArgumentException(ContentFileUtil.dvDesc(file) + " goes past the end of its file");
        }
        byte[] blob = new byte[size.intValue()];
        // IOUtil does this itself only from Iceberg 1.11.
        try (SeekableInputStream stream = input.newStream()) {
            if (stream instanceof RangeReadable ranges) {
                ranges.readFully(offset, blob);
            } else {
                stream.seek(offset);
                IOUtil.readFully(stream, blob, 0, blob.length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + ContentFileUtil.dvDesc(file), e);
        }
        return blob;
    }
}
