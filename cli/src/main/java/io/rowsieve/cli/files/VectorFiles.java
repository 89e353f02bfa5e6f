package io.rowsieve.cli.files;

import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.cli.output.Text;
import io.rowsieve.deletes.DeltaVectors;
import io.rowsieve.deletes.IcebergVectors;
import io.rowsieve.deletes.PaimonVectors;
import java.util.List;

/** Lists the deletion vectors of each kind of file. */
final class VectorFiles {
    /** Files of portable 64-bit frames are the same bytes in both table formats. */
    private static final String EITHER = "delta-or-paimon";

    private VectorFiles() {}

    static Content.Vectors puffin(Memory file) {
        List<ListedVector> vectors = IcebergVectors.list(file).stream()
                .map(blob -> new ListedVector(
                        blob.offset(), blob.length(), blob.referencedDataFile(), () -> IcebergVectors.open(file, blob)))
                .toList();
        return new Content.Vectors("puffin", vectors);
    }

    static Content.Vectors delta(Memory file) {
        return deltaOrPaimon(
                "delta",
                DeltaVectors.list(file).stream()
                        .map(at -> new ListedVector(at.offset(), at.length(), null, () -> DeltaVectors.open(file, at)))
                        .toList());
    }

    static Content.Vectors paimon(Memory file) {
        return deltaOrPaimon(
                "paimon",
                PaimonVectors.list(file).stream()
                        .map(at -> new ListedVector(at.offset(), at.length(), null, () -> PaimonVectors.open(file, at)))
                        .toList());
    }

    static Content.Vectors frame(Memory file) {
        return single("frame", file, DeletionVector.wrap(file));
    }

    static Content.Vectors bare(String format, Memory file, DeletionVector vector) {
        long spare = file.byteSize() - vector.bitmapByteSize();
        if (spare != 0) {
            throw new MalformedDataException(
                    "Roaring bitmap", vector.bitmapByteSize(), "it is followed by " + Text.count(spare, "more byte"));
        }
        return single(format, file, vector);
    }

    private static Content.Vectors single(String format, Memory file, DeletionVector vector) {
        return new Content.Vectors(format, List.of(new ListedVector(0, file.byteSize(), null, () -> vector)));
    }

    private static Content.Vectors deltaOrPaimon(String format, List<ListedVector> vectors) {
        boolean either = vectors.stream()
                .allMatch(vector -> vector.opener().get().encoding() == DeletionVector.Encoding.ROARING_64);
        return new Content.Vectors(either ? EITHER : format, vectors);
    }
}
