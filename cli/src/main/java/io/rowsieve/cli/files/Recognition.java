package io.rowsieve.cli.files;

import io.rowsieve.MalformedDataException;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.predicate.PrunableFile;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Opens a file as the format that the user named, or else as the one that accounts for all of it. */
public final class Recognition {
    private Recognition() {}

    public static Content any(InputFile file, @Nullable FileFormat named) throws IOException {
        return open(file, named, null);
    }

    public static Content.Filter filter(InputFile file, @Nullable FileFormat named) throws IOException {
        return (Content.Filter) open(file, named, FileFormat.Kind.FILTER);
    }

    public static Content.Vectors vectors(InputFile file, @Nullable FileFormat named) throws IOException {
        return (Content.Vectors) open(file, named, FileFormat.Kind.VECTORS);
    }

    public static PrunableFile rowGroups(InputFile file, @Nullable FileFormat named) throws IOException {
        return ((Content.RowGroups) open(file, named, FileFormat.Kind.ROW_GROUPS)).file();
    }

    private static Content open(InputFile file, @Nullable FileFormat named, FileFormat.@Nullable Kind wanted)
            throws IOException {
        if (named != null) {
            return named.open(file);
        }
        byte[] head = file.head(FileFormat.SIGNATURE_BYTES);
        if (head.length == 0 && mayBeEmptyOrc(file, wanted)) {
            return FileFormat.ORC_FILE.open(file);
        }
        if (head.length == 0) {
            throw Failure.data(file.name(), "is empty");
        }
        MalformedDataException likeliest = null;
        for (FileFormat format : wanted == null ? List.of(FileFormat.values()) : wanted.formats()) {
            try {
                if (format.resembles(head)) {
                    return format.open(file);
                }
            } catch (MalformedDataException e) {
                likeliest = likeliest == null ? e : likeliest;
            }
        }
        if (wanted != null) {
            refuseOtherKind(file, head, wanted);
        }
        if (likeliest != null) {
            throw likeliest;
        }
        String expected = wanted == null
                ? "a Bloom filter, a join filter, a deletion-vector file, or an ORC or Parquet file"
                : wanted.description;
        throw Failure.data(file.name(), "is not " + expected + "; --format shows why it is not a particular one");
    }

    /** Hive leaves ORC files of zero bytes, often with no extension. An empty pipe is more likely a failed command. */
    private static boolean mayBeEmptyOrc(InputFile file, FileFormat.@Nullable Kind wanted) {
        String name = file.name().toLowerCase(Locale.ROOT);
        return wanted == FileFormat.Kind.ROW_GROUPS
                ? !file.isCopyOfPipe() && !name.endsWith(".parquet")
                : wanted == null && name.endsWith(".orc");
    }

    private static void refuseOtherKind(InputFile file, byte[] head, FileFormat.Kind wanted) {
        for (FileFormat format : FileFormat.values()) {
            if (format.resembles(head)) {
                if (format.kind == wanted) {
                    return;
                }
                throw Failure.data(
                        file.name(),
                        "is not " + wanted.description + "; it looks like " + format.kind.description
                                + ", which 'rowsieve " + format.kind.command + "' and 'rowsieve inspect' read");
            }
        }
    }
}
