package io.rowsieve.cli.command;

import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Progress;
import java.io.IOException;
import java.util.regex.Pattern;

/** A text file with a predicate on each line. */
final class PredicateFile {
    /** What is done with each line. An {@link IllegalArgumentException} is blamed on the line. */
    interface Use {
        void accept(String sql) throws IOException;
    }

    /** A blank, a comment, or a semicolon that closes the line before. */
    private static final Pattern NO_PREDICATE = Pattern.compile(";?\\s*(--.*)?", Pattern.DOTALL);

    private PredicateFile() {}

    static void forEach(Source file, String activity, Use use) throws IOException {
        try (Progress progress = file.console().progress(activity, file.size());
                TextFile lines = new TextFile(file)) {
            long used = 0;
            while (lines.nextLine()) {
                lines.requireText();
                lines.trim();
                String sql = lines.text();
                if (NO_PREDICATE.matcher(sql).matches()) {
                    continue;
                }
                try {
                    use.accept(sql);
                } catch (IllegalArgumentException e) {
                    throw lines.error("cannot be answered: " + e.getMessage());
                }
                progress.update(lines.bytesRead(), ++used);
            }
            if (used == 0) {
                file.console().say("warning: " + file.name() + " holds no predicate");
            }
        }
    }
}
