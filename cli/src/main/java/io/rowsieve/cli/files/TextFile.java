package io.rowsieve.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Streams the entries of a file, its lines or a column's fields, in UTF-8 or what its byte-order mark says. */
public abstract sealed class TextFile implements AutoCloseable permits Lines, CsvColumn {
    /** In bytes of UTF-8. It holds for a row of CSV too. */
    public static final int LONGEST_LINE = 16 << 20;

    /** No reader of the text asks for more at a time. */
    static final int BUFFER_CHARS = 8192;

    /** Stands for bytes that are not text. Unlike U+FFFD, a lone surrogate cannot be in a sound file. */
    private static final int UNDECODABLE = 0xDC00;

    final Source source;
    final Reader reader;
    private final BoundedInputStream file;
    private final Charset charset;
    String entry = "";
    private long number;
    private long charsOfLine;

    TextFile(Source source) {
        this.source = source;
        this.file = source.blame(
                () -> BoundedInputStream.builder().setInputStream(source.open()).get());
        BOMInputStream marked = source.blame(() -> BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get());
        this.charset = Charsets.toCharset(source.blame(marked::getBOMCharsetName), UTF_8);
        this.reader = new LineLimit(new InputStreamReader(
                marked,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(Character.toString(UNDECODABLE))));
    }

    /** Moves to the next entry that is not blank. */
    public abstract boolean next();

    /**
     * Moves to the heading, before anything else is read. It may be in any encoding, but a binary file must not pass
     * for a heading and no keys.
     *
     * @return whether there is one that is not blank
     */
    public abstract boolean readHeading();

    /** Drops the spaces around the current entry. */
    public void trim() {
        int end = entry.length();
        while (isSpace(entry.charAt(end - 1))) {
            end--;
        }
        entry = entry.substring(firstNonSpace(entry), end);
    }

    /** The line on which the current entry, or its row, starts. */
    public long number() {
        return number;
    }

    /** Roughly how far into the file the reading is. */
    public long bytesRead() {
        return file.getCount();
    }

    public String text() {
        return entry;
    }

    /** Refuses an entry in another encoding: its bytes would make a key that matches nothing. */
    public void requireText() {
        requireNoNul();
        if (entry.indexOf(UNDECODABLE) >= 0 && entry.codePoints().anyMatch(c -> c == UNDECODABLE)) {
            throw error("is not " + charset + ": save the file as UTF-8, or unpack it if it is compressed, as by gzip");
        }
    }

    /** An error that gives the current entry's line and text, followed by the problem. */
    public Failure error(String problem) {
        String shown = entry.replaceAll("\\p{Cs}", "\uFFFD");
        return Failure.data(source.name(), "line " + number + ": " + Text.quote(shown) + " " + problem);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw Failure.data(source.name(), e);
        }
    }

    /** Called before the line or row is read. */
    void startLine(long lineNumber) {
        number = lineNumber;
        charsOfLine = 0;
    }

    void requireWithinLimit(String line) {
        if (mayBeTooLong(line.length()) && line.getBytes(UTF_8).length > LONGEST_LINE) {
            throw tooLong();
        }
    }

    /** No char takes more than three bytes. */
    static boolean mayBeTooLong(int chars) {
        return chars > LONGEST_LINE / 3;
    }

    Failure tooLong() {
        return Failure.data(source.name(), "line " + number + " is longer than " + (LONGEST_LINE >> 20) + " MiB");
    }

    void requireNoNul() {
        if (entry.indexOf(0) >= 0) {
            throw error("holds a NUL byte: the file is binary, compressed (pipe gzip through zcat), or UTF-16 without a"
                    + " byte-order mark");
        }
    }

    /** Any line can open with a byte-order mark, since files get concatenated. */
    static String withoutMark(String line) {
        return line.startsWith("\uFEFF") ? line.substring(1) : line;
    }

    static boolean isBlank(String text) {
        return firstNonSpace(text) == text.length();
    }

    private static int firstNonSpace(String text) {
        int at = 0;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\u00A0';
    }

    /** Stops a line or row that never ends from filling the heap. */
    private final class LineLimit extends FilterReader {
        LineLimit(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] target, int offset, int length) throws IOException {
            if (charsOfLine > LONGEST_LINE + BUFFER_CHARS) {
                throw tooLong();
            }
            int count = super.read(target, offset, length);
            charsOfLine += count;
            return count;
        }
    }
}
