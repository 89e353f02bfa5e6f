package io.rowsieve.cli.files;

import java.io.BufferedReader;

/** Streams the lines of a key or predicate file. Blank ones are passed over. */
public final class Lines extends TextFile {
    private final BufferedReader lines;

    public Lines(Source source) {
        super(source);
        this.lines = new BufferedReader(reader, BUFFER_CHARS);
    }

    @Override
    public boolean next() {
        do {
            startLine(number() + 1);
            String line = source.blame(lines::readLine);
            if (line == null) {
                return false;
            }
            requireWithinLimit(line);
            entry = withoutMark(line);
        } while (isBlank(entry));
        return true;
    }

    @Override
    public boolean readHeading() {
        boolean found = next();
        requireNoNul();
        return found;
    }
}
