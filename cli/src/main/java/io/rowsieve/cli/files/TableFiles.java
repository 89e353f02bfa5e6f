package io.rowsieve.cli.files;

import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Pattern;

/** The data files that some paths name: each file as it is given, and the ORC and Parquet files under each folder. */
public final class TableFiles {
    /** As in Hadoop and Spark, where a partition's folder may start with an underscore all the same. */
    private static final Pattern HIDDEN = Pattern.compile("\\..*|_[^=]*", Pattern.DOTALL);

    /** Hive's files have no extension. One that is named so is reported if it is damaged, and not passed over. */
    private static final Pattern DATA_NAME = Pattern.compile("(?is)[^.]*|.*\\.(orc|parquet|parq|c\\d{3})");

    private final List<Path> files = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private long passedOver;

    public TableFiles(List<Path> paths, Progress progress) throws IOException {
        for (Path path : paths) {
            if (isFolder(path)) {
                int first = files.size();
                Files.walkFileTree(
                        path, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Walk(path, progress));
                files.subList(first, files.size()).sort(null);
            } else {
                files.add(path);
            }
        }
    }

    public static boolean isFolder(Path path) {
        return !Source.isStandardStream(path) && Files.isDirectory(path);
    }

    /** In the order given, a folder's by name. */
    public List<Path> files() {
        return files;
    }

    /** One for each folder that could not be listed. */
    public List<Failure> failures() {
        return failures;
    }

    /** Counts the files that are not hidden, and are ORC or Parquet neither by name nor by content. */
    public long passedOver() {
        return passedOver;
    }

    private static boolean mayHoldRows(Path file) {
        if (DATA_NAME.matcher(file.getFileName().toString()).matches()) {
            return true;
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] head = in.readNBytes(FileFormat.SIGNATURE_BYTES);
            return FileFormat.Kind.ROW_GROUPS.formats().stream().anyMatch(format -> format.resembles(head));
        } catch (IOException reportedWhenOpened) {
            return true;
        }
    }

    private final class Walk extends SimpleFileVisitor<Path> {
        private final Path root;
        private final Progress progress;

        Walk(Path root, Progress progress) {
            this.root = root;
            this.progress = progress;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isHidden(file)) {
                return FileVisitResult.CONTINUE;
            }
            // Opening a named pipe would wait for ever.
            if (!attributes.isOther() && mayHoldRows(file)) {
                // Two garbled names can be one, and neither leads back to its file.
                LocaleText.requireDecoded("the file name", file.toString(), "rename it");
                files.add(file);
                progress.update(0, files.size());
            } else {
                passedOver++;
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException e) {
            if (!isHidden(file)) {
                failures.add(
                        e instanceof FileSystemLoopException
                                ? Failure.data(file.toString(), "links back to a folder above it")
                                : Failure.data(file.toString(), e));
            }
            return FileVisitResult.CONTINUE;
        }

        private boolean isHidden(Path path) {
            return !path.equals(root)
                    && HIDDEN.matcher(path.getFileName().toString()).matches();
        }
    }
}
