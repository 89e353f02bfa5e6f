package io.rowsieve.cli.keys;

import io.rowsieve.cli.files.ColumnChoice;
import io.rowsieve.cli.files.CsvColumn;
import io.rowsieve.cli.files.CsvDialect;
import io.rowsieve.cli.files.TextFile;
import org.jspecify.annotations.Nullable;

/** Moves a text file through the lines or fields that the options choose. */
final class KeyEntries {
    private final KeyOptions options;
    private final TextFile file;
    private final @Nullable CsvColumn csv;

    /** Stops before the heading, or else before the first key. */
    KeyEntries(KeyOptions options, TextFile file) {
        this.options = options;
        this.file = file;
        boolean anyLineIsAKey = options.column == null && options.type == KeyType.STRING && options.asIs;
        Character declared = anyLineIsAKey ? null : Separators.readDeclared(file);
        if (options.skipLines != null) {
            file.skipThrough(options.skipLines);
        }
        if (options.column == null && options.type == KeyType.STRING && !options.asIs) {
            new Separators(file).requireList();
        }
        this.csv = options.column == null
                ? null
                : openTable(options, file, options.column, options.separator != null ? options.separator : declared);
    }

    private static CsvColumn openTable(
            KeyOptions options, TextFile file, ColumnChoice column, @Nullable Character statedSeparator) {
        char separator = statedSeparator != null ? statedSeparator : options.isNamed(".tsv") ? '\t' : ',';
        CsvDialect dialect = new CsvDialect(separator, options.quote);
        if (options.hasHeading() && options.skipLines == null) {
            Title.skip(file, column, dialect, options.type);
        }
        if (statedSeparator == null) {
            Separators start = new Separators(file);
            start.requireNoneBut(separator, column);
            if (column.text().equals("1")) {
                start.requireNoSplitNumbers(options.type);
            }
        }
        return new CsvColumn(file, column, dialect, /* takesUnevenRows= */ options.asIs);
    }

    boolean areSeparatedBy(char separator) {
        return csv != null && csv.dialect().separator() == separator;
    }

    boolean nextHeading() {
        boolean found;
        do {
            found = next();
        } while (found && csv == null && TextFile.isBlank(file.text()));
        file.trim();
        return found;
    }

    boolean nextKey() {
        while (next()) {
            if (options.type != KeyType.STRING || options.trim) {
                file.trim();
            }
            if (!isGap(file.text())) {
                return true;
            }
        }
        return false;
    }

    private boolean next() {
        return csv != null ? csv.next() : file.nextLine();
    }

    /** A missing number is a null, but an empty field among strings can be a value. */
    private boolean isGap(String text) {
        if (csv == null) {
            return options.asIs ? text.isEmpty() : TextFile.isBlank(text);
        }
        return text.isEmpty() && (options.skipEmpty || options.type != KeyType.STRING);
    }
}
