package io.rowsieve.cli.files;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import org.jspecify.annotations.Nullable;

/**
 * How the fields of a CSV file are set apart.
 *
 * @param statedQuote null if the user gave none, and double quotes are assumed
 */
public record CsvDialect(char separator, @Nullable Character statedQuote) {
    /** The library always has a quote. No field can open with this, the second half of a surrogate pair. */
    public static final char NO_QUOTE = '\uDC01';

    public CsvReader.CsvReaderBuilder reader() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(statedQuote != null ? statedQuote : '"')
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                // Blank rows must not set the width, and the limit on a line must be met first.
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(2 * TextFile.LONGEST_LINE);
    }
}
