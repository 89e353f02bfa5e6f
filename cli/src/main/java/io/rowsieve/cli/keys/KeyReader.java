package io.rowsieve.cli.keys;

import io.rowsieve.Keys;
import io.rowsieve.cli.files.Lines;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Progress;

/** Reads a key file a batch at a time, in constant memory, and shows how far it has come. */
public final class KeyReader implements AutoCloseable {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARS = 1 << 20;

    private final KeyOptions options;
    private final Source source;
    private final Progress progress;
    private final Lines lines;
    private final KeyColumn column;
    private final String[] texts = new String[BATCH_ROWS];
    private int rows;
    private long total;
    private long firstPaddedLine;

    public KeyReader(KeyOptions options, Console console, String activity) {
        this.source = new Source(options.file, console);
        this.options = options;
        this.progress = console.progress(activity, source.size());
        this.lines = new Lines(source);
        this.column = options.type.newColumn(BATCH_ROWS);
    }

    /** Reads the next batch, or returns false at the end of the file. */
    public boolean next() {
        if (options.header && lines.number() == 0) {
            lines.skipHeading();
        }
        rows = 0;
        int chars = 0;
        while (rows < BATCH_ROWS && chars < BATCH_CHARS && lines.next()) {
            try {
                column.parse(lines, rows);
            } catch (KeyColumn.BadKey e) {
                lines.requireText(); // a wrong encoding is the better explanation
                boolean first = total == 0 && !options.header;
                throw lines.error(e.getMessage() + (first ? "; if it is a heading, add --header" : ""));
            }
            // Only a string can still end in a space here.
            if (firstPaddedLine == 0 && lines.endsInSpace()) {
                firstPaddedLine = lines.number();
            }
            texts[rows++] = lines.text();
            chars += lines.text().length();
            total++;
        }
        progress.update(lines.bytesRead(), total);
        return rows > 0;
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
        if (total == 0) {
            source.console().say("warning: " + source.name() + " holds no keys");
        } else if (firstPaddedLine > 0) {
            source.console()
                    .say("warning: " + source.name() + ": line " + firstPaddedLine
                            + " ends in a space, and a string key keeps its spaces");
        }
    }

    @Override
    public void close() {
        progress.close();
        lines.close();
    }
}
