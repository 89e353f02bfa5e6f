package io.rowsieve.cli.keys;

import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.keys.KeyColumn.BadKey;
import java.util.regex.Pattern;

/** Any text is a string, so this refuses the text that is more often a mistake than a key. */
final class StringChecks {
    private static final char ESCAPE = 0x1B;
    private static final Pattern ROUNDED_BY_SPREADSHEET = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

    private final KeyOptions options;

    /** Then a separator in any one line shows a table, as a tab does under every name. */
    private final boolean isCsvReadAsLines;

    StringChecks(KeyOptions options) {
        this.options = options;
        this.isCsvReadAsLines = options.column == null && options.isNamed(".csv");
    }

    void check(String key) throws BadKey {
        if (key.isEmpty()) {
            throw new BadKey(
                    "is an empty field: add --skip-empty if it is a null, or --as-is if the empty string is a key");
        }
        char first = key.charAt(0);
        char last = key.charAt(key.length() - 1);
        if (TextFile.isSpace(first) || TextFile.isSpace(last)) {
            throw new BadKey((TextFile.isSpace(last) ? "ends in" : "starts with")
                    + " a space: add --trim to drop the spaces around keys, or --as-is to keep them");
        }
        if (isInQuotes(key, first, last)) {
            throw new BadKey("is in quotes: add" + (options.column == null ? " --column 1" : "")
                    + (first == '\'' ? " --quote single" : "") + " to read it as CSV, or --as-is to keep them");
        }
        if (options.column == null && key.indexOf('\t') >= 0) {
            throw new BadKey(Separators.mayBeARow('\t'));
        }
        if (isCsvReadAsLines && Separators.usualIn(key) != 0) {
            throw new BadKey(Separators.mayBeARow(Separators.usualIn(key)));
        }
        if (key.indexOf(ESCAPE) >= 0) {
            throw new BadKey("holds a terminal's colour or escape code: add --as-is if that is part of the key");
        }
        if (key.length() > 4
                && key.charAt(key.length() - 3) == '+'
                && ROUNDED_BY_SPREADSHEET.matcher(key).matches()) {
            throw new BadKey("looks like a number that a spreadsheet has rounded: export the column as text, or add"
                    + " --as-is if it is the key");
        }
    }

    /** A double quote that is not closed opens a field of several lines. */
    private boolean isInQuotes(String key, char first, char last) {
        return first == '"'
                ? options.column == null && (last == first || key.indexOf(first, 1) < 0)
                : first == '\'' && last == first && key.length() > 1 && options.quote == null;
    }
}
