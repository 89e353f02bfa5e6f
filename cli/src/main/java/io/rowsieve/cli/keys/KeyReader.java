package io.rowsieve.cli.keys;

import io.rowsieve.Keys;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Progress;

/** Reads a key file a batch at a time, in constant memory, and shows how far it has come. */
public final class KeyReader implements AutoCloseable {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARS = 1 << 20;

    private final KeyOptions options;
    private final Source source;
    private final Progress progress;
    private final TextFile file;
    private final LikelyMistakes mistakes;
    private final KeyColumn column;
    private final String[] texts = new String[BATCH_ROWS];
    private int rows;
    private long total;

    public KeyReader(KeyOptions options, Console console, String activity) {
        this.source = new Source(options.file, console);
        this.options = options;
        this.progress = console.progress(activity, source.size());
        this.file = options.open(source);
        this.mistakes = new LikelyMistakes(options, file);
        this.column = options.type.newColumn(BATCH_ROWS);
    }

    /** Reads the next batch, or returns false at the end of the file. */
    public boolean next() {
        if (options.hasHeading() && file.number() == 0) {
            skipHeading();
        }
        rows = 0;
        int chars = 0;
        while (rows < BATCH_ROWS && chars < BATCH_CHARS && file.next()) {
            boolean isFirst = total == 0 && !options.hasHeading();
            try {
                column.parse(file, rows);
            } catch (KeyColumn.BadKey e) {
                file.requireText(); // a wrong encoding is the better explanation
                throw file.error(e.getMessage() + mistakes.advice(isFirst));
            }
            if (isFirst) {
                mistakes.checkFirstRow();
            }
            if (options.type == KeyType.STRING) {
                mistakes.checkString();
            }
            texts[rows++] = file.text();
            chars += file.text().length();
            total++;
        }
        progress.update(file.bytesRead(), total);
        return rows > 0;
    }

    private void skipHeading() {
        if (!file.readHeading() || options.namesColumn()) {
            return;
        }
        mistakes.checkFirstRow();
        // Any heading would pass for a string.
        if (options.type != KeyType.STRING) {
            try {
                column.parse(file, 0);
                mistakes.headingIsAKey();
            } catch (KeyColumn.BadKey asHeadingsAre) {
                // Then nothing is lost with it.
            }
        }
    }

    public Keys keys() {
        return options.hash == null ? column.keys(rows) : column.keys(rows).sparkRuntimeHashed();
    }

    /** A key of the batch as the file spells it. */
    public String text(int row) {
        return texts[row];
    }

    /** The number of keys read so far. */
    public long total() {
        return total;
    }

    /** Once all is read, tells of what is allowed but is more often a mistake. */
    public void warnOfLikelyMistakes() {
        progress.close();
        mistakes.warnings().forEach(warning -> source.console().say("warning: " + source.name() + ": " + warning));
        if (total == 0) {
            source.console().say("warning: " + source.name() + " holds no keys");
        }
    }

    @Override
    public void close() {
        progress.close();
        file.close();
    }
}
