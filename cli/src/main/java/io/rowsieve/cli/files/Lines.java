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
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** Streams the lines of a key or predicate file, in UTF-8 or what its byte-order mark says. Blank ones are passed over. */
public final class Lines implements AutoCloseable {
    /** In bytes of UTF-8. */
    public static final int LONGEST_LINE = 16 << 20;

    private static final int BUFFER_CHARS = 8192;

    /** Stands for bytes that are not text. Unlike U+FFFD, a lone surrogate cannot be in a sound file. */
    private static final int UNDECODABLE = 0xDC00;

    private final Source source;
    private final BoundedInputStream file;
    private final Charset charset;
    private final BufferedReader reader;
    private String line = "";
    private long number;
    private long charsSinceLine;

    public Lines(Source source) {
        this.source = source;
        this.file = source.blame(
                () -> BoundedInputStream.builder().setInputStream(source.open()).get());
        BOMInputStream marked = source.blame(() -> BOMInputStream.builder()
                .setInputStream(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get());
        this.charset = Charsets.toCharset(source.blame(marked::getBOMCharsetName), UTF_8);
        Reader text = new InputStreamReader(
                marked,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .replaceWith(Character.toString(UNDECODABLE)));
        this.reader = new BufferedReader(new LineLimit(text), BUFFER_CHARS);
    }

    /** Moves to the next line that is not blank. */
    public boolean next() {
        for (String read; (read = source.blame(reader::readLine)) != null; ) {
            // No char takes more than three bytes.
            if (read.length() > LONGEST_LINE / 3 && read.getBytes(UTF_8).length > LONGEST_LINE) {
                throw tooLong();
            }
            charsSinceLine = 0;
            number++;
            line = read.startsWith("\uFEFF") ? read.substring(1) : read; // on any line, since files get concatenated
            if (firstNonSpace() < line.length()) {
                return true;
            }
        }
        return false;
    }

    /** Passes over a heading. It may be in any encoding, but a binary file must not pass for a heading and no keys. */
    public void skipHeading() {
        if (next()) {
            requireNoNul();
        }
    }

    /** Drops the spaces around the current line. */
    public void trim() {
        int end = line.length();
        while (isSpace(line.charAt(end - 1))) {
            end--;
        }
        line = line.substring(firstNonSpace(), end);
    }

    public boolean endsInSpace() {
        return line.endsWith(" ") || line.endsWith("\t");
    }

    public long number() {
        return number;
    }

    /** Roughly how far into the file the reading is. */
    public long bytesRead() {
        return file.getCount();
    }

    public String text() {
        return line;
    }

    /** Refuses a line in another encoding: its bytes would make a key that matches nothing. */
    public void requireText() {
        requireNoNul();
        if (line.indexOf(UNDECODABLE) >= 0 && line.codePoints().anyMatch(c -> c == UNDECODABLE)) {
            throw error("is not " + charset + ": save the file as UTF-8, or unpack it if it is compressed, as by gzip");
        }
    }

    /** An error that gives the current line's number and text, followed by the problem. */
    public Failure error(String problem) {
        String shown = line.replaceAll("\\p{Cs}", "\uFFFD");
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

    private void requireNoNul() {
        if (line.indexOf(0) >= 0) {
            throw error("holds a NUL byte: the file is binary, compressed (pipe gzip through zcat), or UTF-16 without a"
                    + " byte-order mark");
        }
    }

    private int firstNonSpace() {
        int at = 0;
        while (at < line.length() && isSpace(line.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\u00A0';
    }

    private Failure tooLong() {
        return Failure.data(source.name(), "line " + (number + 1) + " is longer than " + (LONGEST_LINE >> 20) + " MiB");
    }

    /** Stops {@code readLine} from filling the heap with a line that never ends. */
    private final class LineLimit extends FilterReader {
        LineLimit(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] target, int offset, int length) throws IOException {
            if (charsSinceLine > LONGEST_LINE + BUFFER_CHARS) {
                throw tooLong();
            }
            int count = super.read(target, offset, length);
            charsSinceLine += count;
            return count;
        }
    }
}
