package io.rowsieve.cli.keys;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.rowsieve.cli.files.ColumnChoice;
import io.rowsieve.cli.files.CsvDialect;
import io.rowsieve.cli.files.TextFile;
import io.rowsieve.cli.output.Failure;
import java.util.ArrayList;
import java.util.List;

/** Passes over what stands above a table's header, where that is sure to hold no key. */
final class Title {
    private static final int ROWS_SEARCHED = 20;

    private final TextFile file;
    private final ColumnChoice column;
    private final CsvDialect dialect;
    private final List<CsvRecord> rows = new ArrayList<>();

    private Title(TextFile file, ColumnChoice column, CsvDialect dialect) {
        this.file = file;
        this.column = column;
        this.dialect = dialect;
        try {
            dialect.reader().ofCsvRecord(file.peek()).stream()
                    .filter(row -> filled(row) > 0)
                    .limit(ROWS_SEARCHED)
                    .forEachOrdered(rows::add);
        } catch (CsvParseException reportedWhenReached) {
            // The rows before it will do.
        }
    }

    static void skip(TextFile file, ColumnChoice column, CsvDialect dialect, KeyType type) {
        Title title = new Title(file, column, dialect);
        int header = column.isName() ? title.headerByName() : title.headerByShape(type);
        if (header > 0) {
            file.skipThrough(title.lineOf(header) - 1);
        }
    }

    /** The first row with the name, unless a row above is as full, or a row below has it in another column. */
    private int headerByName() {
        int header = 0;
        while (header < rows.size() && placesIn(header).isEmpty()) {
            header++;
        }
        if (header == rows.size()) {
            return 0;
        }
        for (int at = 0; at < rows.size(); at++) {
            if (at < header && filled(rows.get(at)) >= Math.max(2, filled(rows.get(header)))) {
                throw file.error(
                        lineOf(header),
                        textOf(header),
                        "has the column's name, but line " + lineOf(at) + " looks like a row of the table too; if line "
                                + lineOf(header) + " is the header, add --skip-lines " + (lineOf(header) - 1));
            } else if (at > header
                    && !placesIn(at).containsAll(placesIn(header))
                    && !placesIn(at).isEmpty()) {
                throw eitherIsTheHeader(header, at);
            }
        }
        return header;
    }

    /** The first row with more than a first field, if something shows that it is not already a row of keys. */
    private int headerByShape(KeyType type) {
        int header = 0;
        while (header < rows.size()
                && rows.get(header).getFields().stream().skip(1).allMatch(TextFile::isBlank)) {
            header++;
        }
        if (header == 0 || header == rows.size() || placesIn(header).isEmpty()) {
            return 0;
        }
        String heading = rows.get(header).getField(placesIn(header).get(0));
        boolean isSetApart = lineOf(header) > lineOf(header - 1) + 1;
        if (placesIn(0).isEmpty() || (type.isNumber() ? Heading.isOnlyWords(heading) : isSetApart && header == 1)) {
            return header;
        } else if (!type.isNumber() && rows.get(0).getFieldCount() > 1) {
            throw eitherIsTheHeader(0, header);
        }
        return 0;
    }

    private Failure eitherIsTheHeader(int upper, int lower) {
        return file.error(
                lineOf(upper),
                textOf(upper),
                "may be the header or a title: add --skip-lines " + (lineOf(upper) - 1)
                        + " if it is the header, or --skip-lines " + (lineOf(lower) - 1) + " if line " + lineOf(lower)
                        + " is");
    }

    private List<Integer> placesIn(int row) {
        return column.findIn(rows.get(row).getFields());
    }

    private long lineOf(int row) {
        return file.number() + rows.get(row).getStartingLineNumber();
    }

    private String textOf(int row) {
        return String.join(String.valueOf(dialect.separator()), rows.get(row).getFields());
    }

    private static long filled(CsvRecord row) {
        return row.getFields().stream()
                .filter(field -> !TextFile.isBlank(field))
                .count();
    }
}
