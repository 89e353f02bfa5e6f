package io.rowsieve.cli.files;

import static io.rowsieve.DeletionVector.Encoding.DELTA_NATIVE;
import static io.rowsieve.DeletionVector.Encoding.ROARING_32;
import static io.rowsieve.DeletionVector.Encoding.ROARING_64;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.DeletionVector;
import io.rowsieve.DeletionVector.Encoding;
import io.rowsieve.JoinFilter;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.internal.roaring.Frame;
import io.rowsieve.orc.OrcPruner;
import io.rowsieve.parquet.ParquetPruner;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Every file that the command reads, in the order in which they are tried. A signature is a pattern over a file's
 * first bytes in hex. It only picks the formats worth trying: {@link #open} decides.
 */
public enum FileFormat {
    ORC_FILE(Kind.ROW_GROUPS, "4f5243"),
    PARQUET_FILE(Kind.ROW_GROUPS, "504152(31|45)"),
    PUFFIN(Kind.VECTORS, "50464131"),
    DELTA(Kind.VECTORS, "01($|" + frameOf(ROARING_64, DELTA_NATIVE) + ")"),
    PAIMON(Kind.VECTORS, "01" + frameOf(ROARING_32, ROARING_64)),
    FRAME(Kind.VECTORS, frameOf(Encoding.values())),
    ROARING32(Kind.VECTORS, "3a300000|3b30"),
    ROARING64(Kind.VECTORS, "0{16}$|.{8}0{8}.{8}3[ab]30"),
    JOIN(Kind.FILTER, "52534a46"),
    SPARK_V1(Kind.FILTER, "00000001"),
    SPARK_V2(Kind.FILTER, "00000002"),
    PARQUET(Kind.FILTER, "15"),
    /** It has no magic, only the protobuf tag of one of its fields. */
    ORC(Kind.FILTER, "08|11|12|1a");

    static final int SIGNATURE_BYTES = 16;

    public enum Kind {
        FILTER("a Bloom or join filter", "probe"),
        VECTORS("a deletion-vector file", "deletes"),
        ROW_GROUPS("an ORC or Parquet file", "prune");

        final String description;
        final String command;

        Kind(String description, String command) {
            this.description = description;
            this.command = command;
        }

        public List<FileFormat> formats() {
            return Arrays.stream(FileFormat.values())
                    .filter(format -> format.kind == this)
                    .toList();
        }
    }

    final Kind kind;
    private final String signature;

    FileFormat(Kind kind, String signature) {
        this.kind = kind;
        this.signature = signature;
    }

    /** Any length, and then the magic bytes of one of the encodings. */
    private static String frameOf(Encoding... encodings) {
        StringJoiner magics = new StringJoiner("|", ".{8}(", ")");
        for (Encoding encoding : encodings) {
            magics.add(HexFormat.of().toHexDigits(Frame.magicOf(encoding)));
        }
        return magics.toString();
    }

    /** Many predicates share an index, and one stream holds a column's filters for all the groups of a stripe. */
    private static long orcCacheBytes() {
        return Runtime.getRuntime().maxMemory() / 4;
    }

    /** Of a Spark, ORC or Parquet filter. */
    public BloomFormat bloomFormat() {
        return BloomFormat.valueOf(name());
    }

    boolean resembles(byte[] head) {
        return Pattern.compile(signature)
                .matcher(HexFormat.of().formatHex(head))
                .lookingAt();
    }

    /** Throws {@link io.rowsieve.MalformedDataException} unless this format accounts for the whole file. */
    Content open(InputFile file) throws IOException {
        String name = Choices.name(this);
        return switch (this) {
            case ORC_FILE ->
                new Content.RowGroups(name, OrcPruner.open(file.path()).cacheIndexes(orcCacheBytes()));
            case PARQUET_FILE -> new Content.RowGroups(name, ParquetPruner.open(file.path()));
            case PUFFIN -> VectorFiles.puffin(file.memory());
            case DELTA -> VectorFiles.delta(file.memory());
            case PAIMON -> VectorFiles.paimon(file.memory());
            case FRAME -> VectorFiles.frame(file.memory());
            case ROARING32 -> VectorFiles.bare(name, file.memory(), DeletionVector.wrapRoaring32(file.memory()));
            case ROARING64 -> VectorFiles.bare(name, file.memory(), DeletionVector.wrapRoaring64(file.memory()));
            case JOIN -> new Content.Filter(name, JoinFilter.wrap(file.memory()));
            case SPARK_V1, SPARK_V2, PARQUET, ORC ->
                new Content.Filter(name, BloomFilter.wrap(bloomFormat(), file.memory()));
        };
    }
}
