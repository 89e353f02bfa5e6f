package io.rowsieve.cli.keys;

import io.rowsieve.cli.files.CsvColumn;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Notices what makes a filter deny the keys that a file was meant to hold. Each kind is told once, by its first line. */
final class LikelyMistakes {
    private static final String USUAL_SEPARATORS = ",;\t|";

    /** Letters come before any digit, and it is no number that is spelt in letters. */
    private static final Pattern HEADING = Pattern.compile("(?i)(?![+-]?(nan|inf|infinity)$)[^\\p{L}\\p{N}]*+\\p{L}");

    private static final Pattern BEYOND_HEX = Pattern.compile("[\\p{L}&&[^a-fA-F]]");

    private final KeyOptions options;
    private final TextFile file;
    private final List<String> warnings = new ArrayList<>();
    private boolean watchSpaces = true;
    private boolean watchQuotes;
    private String watchedSeparators;

    LikelyMistakes(KeyOptions options, TextFile file) {
        this.options = options;
        this.file = file;
        boolean byLine = options.column == null;
        this.watchQuotes = byLine;
        this.watchedSeparators =
                byLine && options.isNamed(".csv") ? USUAL_SEPARATORS : byLine && options.isNamed(".tsv") ? "\t" : "";
    }

    void headingIsAKey() {
        warn(Text.quote(file.text()) + " reads as a key, but --header skips it");
    }

    /** Runs for every string key, so it looks only at the two ends unless the file is named like a table. */
    void checkString() {
        String key = file.text();
        char first = key.charAt(0);
        char last = key.charAt(key.length() - 1);
        if (watchSpaces && (isSpace(first) || isSpace(last))) {
            watchSpaces = false;
            warn((isSpace(last) ? "ends in" : "starts with") + " a space, and a string key keeps its spaces");
        }
        if (watchQuotes && isQuoted(key)) {
            watchQuotes = false;
            warn("is in quotes, and a string key keeps them; if the file is CSV, add --column");
        }
        int separator = firstIn(key, watchedSeparators);
        if (separator >= 0) {
            watchedSeparators = "";
            warn("holds " + Text.quote(Character.toString(separator))
                    + ", and the whole line is one key; to take one field, add --column");
        }
    }

    /** A wrong separator leaves the rows whole, and {@code --column 1} would take them without a word. */
    void checkFirstRow() {
        if (mayNeedSeparator()) {
            warn("is a single field, " + Text.quote(file.text()) + "; if it is several, give --separator");
        }
    }

    /** What to add to the error about the current entry, which is no key of the type. */
    String advice(boolean isFirst) {
        String text = file.text();
        boolean byLine = options.column == null;
        if (byLine && (isQuoted(text) || firstIn(text, USUAL_SEPARATORS) >= 0)) {
            return "; if the file is CSV, add --column";
        } else if (mayNeedSeparator()) {
            return "; if it is several fields, give --separator";
        }
        boolean likeHeading = HEADING.matcher(text).lookingAt()
                && (options.type != KeyType.HEX || BEYOND_HEX.matcher(text).find());
        return isFirst && likeHeading ? "; if it is a heading, add --header" : "";
    }

    /** Each is the end of a sentence that opens with the file's name. */
    List<String> warnings() {
        List<String> all = new ArrayList<>(warnings);
        if (file instanceof CsvColumn csv) {
            if (csv.firstRaggedLine() > 0) {
                all.add("line " + csv.firstRaggedLine() + " does not have the " + Text.count(csv.width(), "field")
                        + " of the first row, so its key may be in another column");
            }
            // A missing number is a null, but a blank string can be a value.
            if (csv.firstBlankFieldLine() > 0 && options.type == KeyType.STRING) {
                all.add("line " + csv.firstBlankFieldLine()
                        + " has a blank field, and those are skipped; --type hex can give such a key");
            }
        }
        return all;
    }

    private boolean mayNeedSeparator() {
        return file instanceof CsvColumn csv
                && csv.width() == 1
                && options.separator == null
                && firstIn(file.text(), USUAL_SEPARATORS.replace(String.valueOf(options.separator()), "")) >= 0;
    }

    private void warn(String problem) {
        warnings.add("line " + file.number() + " " + problem);
    }

    /** The first of the characters that the text holds, or -1. */
    private static int firstIn(String text, String characters) {
        for (int at = 0; at < characters.length(); at++) {
            if (text.indexOf(characters.charAt(at)) >= 0) {
                return characters.charAt(at);
            }
        }
        return -1;
    }

    private static boolean isQuoted(String text) {
        return text.length() > 1 && text.charAt(0) == '"' && text.endsWith("\"");
    }

    /** Takes in the no-break and zero-width spaces, which text from the web is full of. */
    private static boolean isSpace(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF');
    }
}
