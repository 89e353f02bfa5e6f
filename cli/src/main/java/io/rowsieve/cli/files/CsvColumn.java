package io.rowsieve.cli.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Streams the fields of one column of a CSV file. Blank ones are passed over. */
public final class CsvColumn extends TextFile {
    private final ColumnChoice choice;
    private final String separator;
    private final Fields fields = new Fields();
    private final Iterator<List<String>> rows;
    private int index;
    private int width;
    private long firstRaggedLine;
    private long firstBlankFieldLine;

    public CsvColumn(Source source, ColumnChoice choice, char separator) {
        super(source);
        this.choice = choice;
        this.separator = String.valueOf(separator);
        this.rows = CsvReader.builder()
                .fieldSeparator(separator)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                // Blank rows must not set the width, and the limit on a line must be met first.
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(2 * LONGEST_LINE)
                .build(fields, reader)
                .iterator();
    }

    @Override
    public boolean next() {
        while (nextRow()) {
            if (!isBlank(entry)) {
                return true;
            } else if (firstBlankFieldLine == 0) {
                firstBlankFieldLine = number();
            }
        }
        return false;
    }

    @Override
    public boolean readHeading() {
        return nextRow() && !isBlank(entry);
    }

    /** The number of fields in the first row. */
    public int width() {
        return width;
    }

    /** The first row so far that held the column but was not as wide as the first, or 0. */
    public long firstRaggedLine() {
        return firstRaggedLine;
    }

    /** The first row so far whose field was passed over, or 0. */
    public long firstBlankFieldLine() {
        return firstBlankFieldLine;
    }

    private boolean nextRow() {
        while (parseRow()) {
            List<String> row = rows.next();
            if (mayBeTooLong(fields.chars)) {
                requireWithinLimit(String.join(separator, row));
            }
            if (fields.allBlank) {
                continue;
            } else if (width == 0) {
                findColumn(row);
            } else if (row.size() != width) {
                checkRagged(row);
            }
            entry = row.get(index);
            return true;
        }
        return false;
    }

    private boolean parseRow() {
        try {
            return rows.hasNext();
        } catch (UncheckedIOException e) {
            throw Failure.data(source.name(), e);
        } catch (CsvParseException e) {
            // The library wraps what our own reader throws, and running out of memory.
            if (e.getCause() != null) {
                throw Failure.of(e.getCause());
            }
            String problem = Objects.toString(e.getMessage()).replaceFirst(" \\(record starting at .*", "");
            throw Failure.data(
                    source.name(),
                    "line " + number() + " is not CSV: " + problem + "; check its quotes, and --separator, which is "
                            + Text.quote(separator));
        }
    }

    private void findColumn(List<String> firstRow) {
        entry = String.join(separator, firstRow);
        requireNoNul();
        List<Integer> found = choice.findIn(firstRow);
        if (found.size() != 1) {
            requireText(); // a wrong encoding is the better explanation
            String advice = firstRow.size() > 1
                    ? ""
                    : "; if its fields are not separated by " + Text.quote(separator) + ", give --separator";
            throw Failure.usage(source.name() + ": line " + number() + " " + choice.explain(found, firstRow) + advice);
        }
        index = found.get(0);
        width = firstRow.size();
    }

    /** Spreadsheets drop and add empty fields at the end. A field too many shows that others have shifted. */
    private void checkRagged(List<String> row) {
        if (row.size() <= index || !row.stream().skip(width).allMatch(TextFile::isBlank)) {
            entry = String.join(separator, row);
            String advice = row.size() > width ? ": quote a field that holds " + Text.quote(separator) : "";
            throw error("has " + Text.count(row.size(), "field") + ", and the first row has " + width + advice);
        }
        if (firstRaggedLine == 0) {
            firstRaggedLine = number();
        }
    }

    @Override
    Failure tooLong() {
        return Failure.data(
                source.name(),
                "the row at line " + number() + " is longer than " + (LONGEST_LINE >> 20)
                        + " MiB, or has a quote that is never closed");
    }

    /** Gathers each row in one reused list. Unlike the library's own handlers, it learns a row's line before the row. */
    private final class Fields extends AbstractBaseCsvCallbackHandler<List<String>> {
        private final List<String> row = new ArrayList<>();
        int chars;
        boolean allBlank;

        @Override
        protected void handleBegin(long lineNumber) {
            startLine(lineNumber);
            row.clear();
            chars = 0;
            allBlank = true;
        }

        @Override
        protected void handleField(int position, char[] buffer, int offset, int length, boolean quoted) {
            String field = length == 0 ? "" : new String(buffer, offset, length);
            row.add(position == 0 ? withoutMark(field) : field);
            chars += length + 1;
            allBlank &= !quoted && isBlank(row.get(position));
        }

        @Override
        protected List<String> buildRecord() {
            return row;
        }
    }
}
