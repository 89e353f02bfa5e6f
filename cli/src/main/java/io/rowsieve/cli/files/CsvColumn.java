package io.rowsieve.cli.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Reads the rest of a text file as CSV, and makes each field of one column the file's entry in turn. */
public final class CsvColumn {
    private final TextFile file;
    private final ColumnChoice choice;
    private final CsvDialect dialect;
    private final String separator;
    private final boolean takesUnevenRows;
    private final long linesAbove;
    private final Fields fields = new Fields();
    private final Iterator<List<String>> rows;
    private int index;
    private int width;
    private long firstRowLine;

    public CsvColumn(TextFile file, ColumnChoice choice, CsvDialect dialect, boolean takesUnevenRows) {
        this.file = file;
        this.choice = choice;
        this.dialect = dialect;
        this.separator = String.valueOf(dialect.separator());
        this.takesUnevenRows = takesUnevenRows;
        this.linesAbove = file.number();
        this.rows = dialect.reader().build(fields, file.reader).iterator();
    }

    public CsvDialect dialect() {
        return dialect;
    }

    /** Moves to the next row that is not blank. Its field may be. */
    public boolean next() {
        while (parseRow()) {
            List<String> row = rows.next();
            if (TextFile.mayBeTooLong(fields.chars)) {
                file.requireWithinLimit(String.join(separator, row));
            }
            if (fields.allBlank) {
                continue;
            } else if (width == 0) {
                findColumn(row);
            }
            if (fields.spansLines && dialect.statedQuote() == null) {
                refuseJoinedRows(row);
            }
            if (row.size() != width) {
                checkUneven(row);
            }
            file.entry = index < row.size() ? row.get(index) : "";
            return true;
        }
        return false;
    }

    private boolean parseRow() {
        try {
            return rows.hasNext();
        } catch (UncheckedIOException e) {
            throw Failure.data(file.name(), e);
        } catch (CsvParseException e) {
            // The library wraps what our own reader throws, and running out of memory.
            if (e.getCause() != null) {
                throw Failure.of(e.getCause());
            }
            String problem = Objects.toString(e.getMessage()).replaceFirst(" \\(record starting at .*", "");
            throw Failure.data(
                    file.name(),
                    "line " + file.number() + " is not CSV: " + problem + "; if quotes are part of the text, add"
                            + " --quote none" + adviceOnLayout());
        }
    }

    private void findColumn(List<String> firstRow) {
        List<Integer> found = choice.findIn(firstRow);
        if (found.size() != 1) {
            file.entry = String.join(separator, firstRow);
            file.requireText(); // a wrong encoding is the better explanation
            String advice = found.isEmpty() && firstRow.size() == 1 ? adviceOnLayout() : "";
            throw Failure.usage(
                    file.name() + ": line " + file.number() + " " + choice.explain(found, firstRow) + advice);
        }
        index = found.get(0);
        width = firstRow.size();
        firstRowLine = file.number();
    }

    /** Two stray quotes make one field of all that lies between them. Its ends then complete two rows. */
    private void refuseJoinedRows(List<String> row) {
        for (int at = 0; at < row.size(); at++) {
            String[] lines = row.get(at).split("[\r\n]", -1);
            if (lines.length > 1
                    && separatorsIn(lines[0]) >= width - 1 - at
                    && separatorsIn(lines[lines.length - 1]) >= row.size() - width + at) {
                throw error(
                        row,
                        "has quotes that join several lines into one field: add --quote none if each line is a row,"
                                + " or --quote double if the field has line breaks");
            }
        }
    }

    private long separatorsIn(String text) {
        return text.chars().filter(c -> c == dialect.separator()).count();
    }

    /** A field that is missing or split shifts those after it, but some writers drop or add empty ones at the end. */
    private void checkUneven(List<String> row) {
        String problem = "has " + Text.count(row.size(), "field") + ", and line " + firstRowLine + " has " + width;
        if (!row.stream().skip(width).allMatch(TextFile::isBlank)) {
            String title = width == 1 ? "; if the table starts here, add --skip-lines " + (file.number() - 1) : "";
            throw error(
                    row,
                    problem + title + "; if " + Text.quote(separator)
                            + " is part of a field, quote the field or give another --separator");
        } else if (!takesUnevenRows) {
            throw error(row, problem + ", so its key may be in another column; if only its end differs, add --as-is");
        }
    }

    private String adviceOnLayout() {
        return "; if fields are not separated by " + Text.quote(separator) + ", give --separator"
                + (width == 0 ? "; if the table starts further down, give --skip-lines" : "");
    }

    private Failure error(List<String> row, String problem) {
        return file.error(file.number(), String.join(separator, row), problem);
    }

    /** Gathers each row in one reused list. Unlike the library's own handlers, it learns a row's line before the row. */
    private final class Fields extends AbstractBaseCsvCallbackHandler<List<String>> {
        private final List<String> row = new ArrayList<>();
        int chars;
        boolean allBlank;
        boolean spansLines;

        @Override
        protected void handleBegin(long lineNumber) {
            file.startLine(linesAbove + lineNumber);
            row.clear();
            chars = 0;
            allBlank = true;
            spansLines = false;
        }

        @Override
        protected void handleField(int position, char[] buffer, int offset, int length, boolean quoted) {
            String field = length == 0 ? "" : new String(buffer, offset, length);
            row.add(position == 0 ? TextFile.withoutMark(field) : field);
            chars += length + 1;
            allBlank = allBlank && !quoted && TextFile.isBlank(field);
            spansLines |= quoted && (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0);
        }

        @Override
        protected List<String> buildRecord() {
            return row;
        }
    }
}
