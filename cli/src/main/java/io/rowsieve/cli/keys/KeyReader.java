package io.rowsieve.cli.keys;

import io.rowsieve.Keys;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Progress;

/** Reads a key file a batch at a time, in constant memory, and shows how far it has come. */
public final class KeyReader implements AutoCloseable {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_CHARS = 1 << 20;

    private final KeyOptions options;
    private final Progress progress;
    private final TextFile file;
    private final KeyEntries entries;
    private final StringChecks stringChecks;
    private final KeyColumn column;
    private final String[] texts = new String[BATCH_ROWS];
    private boolean mayMeetHeading;
    private boolean onlyCounts;
    private int rows;
    private long total;

    public KeyReader(KeyOptions options, Console console, String activity) {
        options.requireConsistent();
        Source source = new Source(options.file, console);
        this.options = options;
        this.progress = console.progress(activity, source.size());
        this.stringChecks = new StringChecks(options);
        this.file = new TextFile(source);
        try {
            this.entries = new KeyEntries(options, file);
            this.column = options.type.newColumn(BATCH_ROWS, new Numbers(options, entries.areSeparatedBy(';')));
            if (options.hasHeading() && entries.nextHeading() && !options.namesColumn()) {
                requireHeadingIsNoKey();
                // That may have been a title.
                mayMeetHeading = options.type.isNumber();
            }
        } catch (RuntimeException refused) {
            file.close();
            throw refused;
        }
    }

    /** Reads the next batch, or returns false at the end of the file. */
    public boolean next() {
        rows = 0;
        int chars = 0;
        while (rows < BATCH_ROWS && chars < BATCH_CHARS && entries.nextKey()) {
            String text = file.text();
            if (mayMeetHeading) {
                mayMeetHeading = false;
                if (Heading.isOnlyWords(text)) {
                    continue;
                }
            }
            parse(text);
            texts[rows++] = text;
            chars += text.length();
            total++;
        }
        progress.update(file.bytesRead(), total);
        if (total == 0 && !options.asIs) {
            throw Failure.data(file.name(), "holds no keys: add --as-is if that is meant");
        }
        return rows > 0;
    }

    /** Reads to the end, and returns the number of keys. A bad line is found before any memory is taken for them. */
    public long count() {
        onlyCounts = true;
        while (next()) {
            // Each batch adds to the total.
        }
        return total;
    }

    private void parse(String text) {
        try {
            if (options.type == KeyType.STRING) {
                file.requireText();
                if (!options.asIs) {
                    stringChecks.check(text);
                }
                if (onlyCounts) {
                    return;
                }
            }
            column.parse(text, rows);
        } catch (KeyColumn.BadKey e) {
            file.requireText(); // a wrong encoding is the better explanation
            throw file.error(e.getMessage() + (options.type == KeyType.STRING ? "" : adviceOnLayout(text)));
        }
    }

    private String adviceOnLayout(String text) {
        if (options.column == null && (Separators.usualIn(text) != 0 || text.contains("\""))) {
            return "; if the file is CSV, add --column";
        } else if (total > 0 || !Heading.isLikely(text, options.type)) {
            return "";
        }
        return options.hasHeading() && !options.namesColumn()
                ? "; if it is the heading, add --skip-lines " + (file.number() - 1)
                : options.hasHeading() ? "" : "; if it is a heading, add --header";
    }

    private void requireHeadingIsNoKey() {
        // Any heading would pass for a string.
        if (options.type == KeyType.STRING || file.text().isEmpty()) {
            return;
        }
        try {
            column.parse(file.text(), 0);
        } catch (KeyColumn.BadKey asHeadingsAre) {
            if (!options.type.isNumber() || !file.text().matches("[+-]?\\d[\\d.,]*([eE][+-]?\\d+)?")) {
                return;
            }
        }
        throw file.error("reads as a key: leave out --header if it is one, or else put --skip-lines " + file.number()
                + " in its place");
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

    @Override
    public void close() {
        progress.close();
        file.close();
    }
}
