package io.rowsieve.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Streams a text file, in UTF-8 or what its byte-order mark says. The current entry is a line, or the field that a
 * {@link CsvColumn} has moved to.
 */
public final class TextFile implements AutoCloseable {
    /** In bytes of UTF-8. It holds for a row of CSV too. */
    public static final int LONGEST_LINE = 16 << 20;

    /** How far {@link #peek} sees. No reader of the text asks for more at a time. */
    private static final int BUFFER_CHARS = 1 << 16;

    /** Stands for bytes that are not text. Unlike U+FFFD, a lone surrogate cannot be in a sound file. */
    private static final int UNDECODABLE = 0xDC00;

    final BufferedReader reader;
    private final Source source;
    private final BoundedInputStream file;
    private final Charset charset;
    String entry = "";
    private long number;
    private long charsOfLine;

    public TextFile(Source source) {
        this.source = source;
        this.file = source.blame(
                () -> BoundedInputStream.builder().setInputStream(source.open()).get());
        BOMInputStream marked = source.blame(() -> BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get());
        this.charset = Charsets.toCharset(source.blame(marked::getBOMCharsetName), UTF_8);
        Reader decoded = new InputStreamReader(
                marked,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(Character.toString(UNDECODABLE)));
        this.reader = new BufferedReader(new LineLimit(decoded), BUFFER_CHARS);
    }

    /** Moves to the next line, even a blank one. */
    public boolean nextLine() {
        startLine(number + 1);
        String line = source.blame(reader::readLine);
        if (line == null) {
            return false;
        }
        requireWithinLimit(line);
        entry = withoutMark(line);
        return true;
    }

    /** Passes over lines, so that the next one is the one after {@code lastLine}. */
    public void skipThrough(long lastLine) {
        while (number < lastLine && nextLine()) {
            // They may hold anything.
        }
    }

    /** Returns the start of what is still to be read, which may end within a line. A binary file is refused. */
    public String peek() {
        char[] ahead = new char[BUFFER_CHARS];
        int length = source.blame(() -> {
            reader.mark(ahead.length);
            int count = IOUtils.read(reader, ahead);
            reader.reset();
            return count;
        });
        String text = new String(ahead, 0, length);
        if (text.lines().limit(1).anyMatch(line -> line.indexOf(0) >= 0) && nextLine()) {
            requireText();
        }
        return text;
    }

    /** Drops the spaces around the current entry. */
    public void trim() {
        int start = 0;
        int end = entry.length();
        while (start < end && isSpace(entry.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(entry.charAt(end - 1))) {
            end--;
        }
        entry = entry.substring(start, end);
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
        if (entry.indexOf(0) >= 0) {
            throw error("holds a NUL byte: the file is binary, compressed (pipe gzip through zcat), or UTF-16 without a"
                    + " byte-order mark");
        }
        if (entry.indexOf(UNDECODABLE) >= 0 && entry.codePoints().anyMatch(c -> c == UNDECODABLE)) {
            throw error("is not " + charset + ": save the file as UTF-8, or unpack it if it is compressed, as by gzip");
        }
    }

    /** An error that gives the current entry's line and text, followed by the problem. */
    public Failure error(String problem) {
        return error(number, entry, problem);
    }

    public Failure error(long line, String text, String problem) {
        String shown = text.replaceAll("\\p{Cs}", "\uFFFD");
        return Failure.data(name(), "line " + line + ": " + Text.quote(shown) + " " + problem);
    }

    public String name() {
        return source.name();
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

    private Failure tooLong() {
        return Failure.data(
                name(),
                "line " + number + " is longer than " + (LONGEST_LINE >> 20)
                        + " MiB, or under --column has a quote that is never closed: see --quote");
    }

    /** Any line can open with a byte-order mark, since files get concatenated. */
    static String withoutMark(String line) {
        return line.startsWith("\uFEFF") ? line.substring(1) : line;
    }

    public static boolean isBlank(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (!isSpace(text.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** Takes in the no-break and zero-width spaces, which text from the web is full of. */
    public static boolean isSpace(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF');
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
