package io.rowsieve.cli.keys;

import io.rowsieve.cli.files.ColumnChoice;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Text;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Refuses a file whose first lines seem to be split otherwise than the options say. It never picks a separator. */
final class Separators {
    private static final List<Character> USUAL = List.of('\t', ';', '|', ',');

    private static final int LINES_JUDGED = 200;
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    private static final Pattern EXCEL_LINE = Pattern.compile("(?i)\"?sep=([^\"'])\"?\\1*+ *");

    private final TextFile file;
    private final List<String> lines;

    Separators(TextFile file) {
        this.file = file;
        this.lines = file.peek().lines().limit(LINES_JUDGED).toList();
    }

    /** Reads Excel's {@code sep=;} line, if the file opens with one. */
    static @Nullable Character readDeclared(TextFile file) {
        Matcher line = EXCEL_LINE.matcher(file.peek().lines().findFirst().orElse(""));
        if (!line.matches()) {
            return null;
        }
        file.skipThrough(1);
        return line.group(1).charAt(0);
    }

    /** A table has its separator in nearly every line, and in its header. A list may have a comma here and there. */
    void requireList() {
        List<String> filled = filled(lines);
        for (char separator : USUAL) {
            Pattern unlikeProse = Pattern.compile("[" + separator + "]\\S");
            if (isInHalf(separator, filled) || filled.stream().limit(1).anyMatch(unlikeProse.asPredicate())) {
                refuse(line -> line.indexOf(separator) >= 0, mayBeARow(separator));
            }
        }
    }

    /** A wrong separator leaves rows whole or splits them at a decimal comma, and a numbered column takes either. */
    void requireNoneBut(char assumed, ColumnChoice column) {
        List<String> filled = filled(lines);
        boolean isSplit = !filled.isEmpty() && unquoted(filled.get(0)).indexOf(assumed) >= 0;
        if (isSplit && (column.isName() || assumed == '\t')) {
            return;
        }
        List<String> unquoted = filled.stream()
                .limit(isSplit ? 1 : LINES_JUDGED)
                .map(Separators::unquoted)
                .toList();
        for (char other : USUAL) {
            if (other != assumed && isInHalf(other, unquoted)) {
                refuse(
                        line -> unquoted(line).indexOf(other) >= 0,
                        "holds " + show(other) + ": add " + option(other) + " if that separates its fields, or else "
                                + option(assumed));
            }
        }
    }

    /** A list of numbers such as 1,5 or 1,000 also reads as a table. */
    void requireNoSplitNumbers(KeyType type) {
        boolean whole = type == KeyType.INT || type == KeyType.LONG;
        Predicate<String> isNumber = line -> Numbers.DecimalMark.POINT.readsAsGrouped(line.strip())
                || (!whole && Numbers.WITH_DECIMAL_COMMA.matcher(line.strip()).matches());
        List<String> filled = filled(lines);
        if (filled.stream().limit(1).anyMatch(isNumber)
                && filled.stream().allMatch(isNumber.or(line -> line.indexOf(',') < 0))) {
            refuse(
                    isNumber,
                    "may be one number or several fields: add " + option(',') + " for fields, or else "
                            + (type.isNumber() ? "--decimal-mark comma or point" : "--as-is")
                            + " in place of --column");
        }
    }

    static String mayBeARow(char separator) {
        return "holds " + show(separator) + ", so it may be a row of a table: add --column"
                + (separator == ',' ? "" : " and " + option(separator))
                + " to take one field, or --as-is if the whole line is the key";
    }

    /** The first of the usual separators that the text holds, or 0. */
    static char usualIn(String text) {
        for (char separator : USUAL) {
            if (text.indexOf(separator) >= 0) {
                return separator;
            }
        }
        return 0;
    }

    private void refuse(Predicate<String> isCulprit, String problem) {
        IntStream.range(0, lines.size())
                .filter(at -> !TextFile.isBlank(lines.get(at)) && isCulprit.test(lines.get(at)))
                .findFirst()
                .ifPresent(at -> {
                    throw file.error(file.number() + at + 1, lines.get(at), problem);
                });
    }

    private static boolean isInHalf(char separator, List<String> lines) {
        return 2 * lines.stream().filter(line -> line.indexOf(separator) >= 0).count() >= lines.size();
    }

    private static List<String> filled(List<String> lines) {
        return lines.stream().filter(line -> !TextFile.isBlank(line)).toList();
    }

    private static String unquoted(String line) {
        return QUOTED.matcher(line).replaceAll("");
    }

    private static String show(char separator) {
        return separator == '\t' ? "a tab" : Text.quote(String.valueOf(separator));
    }

    private static String option(char separator) {
        return "--separator " + (separator == '\t' ? "tab" : show(separator));
    }
}
