package io.rowsieve.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Streams the lines of a key or predicate file as UTF-8, however it was saved: with or without a byte-order mark,
 * in UTF-8 or UTF-16, with LF, CRLF or CR. Blank lines are passed over. The current line is a range of a reused
 * buffer, so that a line costs no allocation.
 */
public final class Lines implements AutoCloseable {
    public static final int LONGEST_LINE = 16 << 20;

    private static final byte[] UTF8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] NO_BREAK_SPACE = {(byte) 0xC2, (byte) 0xA0};

    private final Source source;
    private final InputStream file;
    private InputStream text;
    private byte[] buffer = new byte[1 << 16];
    private int limit;
    private int unread;
    private boolean ended;
    private boolean afterCarriageReturn;
    private int start;
    private int end;
    private long number;
    private long bytesRead;

    public Lines(Source source) {
        this.source = source;
        this.file = source.open();
        this.text = file;
    }

    /** Moves to the next line that is not blank. */
    public boolean next() {
        while (nextLine()) {
            if (startsWith(start, UTF8_MARK)) {
                start += UTF8_MARK.length; // on any line, since files get concatenated
            }
            if (firstNonSpace() < end) {
                return true;
            }
        }
        return false;
    }

    /** Drops the spaces around the current line. */
    public void trim() {
        start = firstNonSpace();
        while (true) {
            if (isAsciiSpace(buffer[end - 1])) {
                end--;
            } else if (end - start > NO_BREAK_SPACE.length && startsWith(end - NO_BREAK_SPACE.length, NO_BREAK_SPACE)) {
                end -= NO_BREAK_SPACE.length;
            } else {
                return;
            }
        }
    }

    public boolean endsInSpace() {
        return isAsciiSpace(buffer[end - 1]);
    }

    public byte[] buffer() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public long number() {
        return number;
    }

    /** Roughly how far into the file the reading is. */
    public long bytesRead() {
        return text instanceof Utf16Input ? 2 * bytesRead : bytesRead;
    }

    public String text() {
        return new String(buffer, start, end - start, UTF_8);
    }

    /** Refuses a line in another encoding: its bytes would make a key that matches nothing. */
    public void requireText() {
        boolean ascii = true;
        for (int i = start; i < end; i++) {
            if (buffer[i] == 0) {
                throw error("holds a NUL byte: the file is binary, or UTF-16 without a byte-order mark");
            }
            ascii &= buffer[i] > 0;
        }
        try {
            if (!ascii) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(buffer, start, end - start));
            }
        } catch (CharacterCodingException e) {
            throw error("is not UTF-8: save the file as UTF-8");
        }
    }

    /** An error that gives the current line's number and text, followed by the problem. */
    public Failure error(String problem) {
        return Failure.data(source.name(), "line " + number + ": " + Text.quote(text()) + " " + problem);
    }

    private boolean nextLine() {
        if (afterCarriageReturn && (unread < limit || fill()) && buffer[unread] == '\n') {
            unread++;
        }
        int length = 0;
        do {
            int at = unread + length;
            while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            length = at - unread;
            if (length > LONGEST_LINE) {
                throw Failure.data(
                        source.name(), "line " + (number + 1) + " is longer than " + (LONGEST_LINE >> 20) + " MiB");
            }
        } while (unread + length == limit && fill());
        if (unread == limit) {
            return false;
        }
        start = unread;
        end = start + length;
        afterCarriageReturn = end < limit && buffer[end] == '\r';
        unread = Math.min(end + 1, limit);
        number++;
        return true;
    }

    /** Reads more, keeping the unread bytes. */
    private boolean fill() {
        if (ended) {
            return false;
        }
        if (unread > 0) {
            System.arraycopy(buffer, unread, buffer, 0, limit - unread);
            limit -= unread;
            unread = 0;
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * limit, LONGEST_LINE + 1));
        }
        int count = source.blame(() -> {
            if (bytesRead == 0) {
                text = asUtf8(file);
            }
            return text.read(buffer, limit, buffer.length - limit);
        });
        ended = count < 0;
        if (!ended) {
            limit += count;
            bytesRead += count;
        }
        return !ended;
    }

    private static InputStream asUtf8(InputStream file) throws IOException {
        PushbackInputStream in = new PushbackInputStream(file, 2);
        byte[] head = in.readNBytes(2);
        in.unread(head);
        int mark = head.length == 2 ? ByteBuffer.wrap(head).getChar() : 0;
        if (mark == 0x1F8B) {
            throw new IOException("is compressed with gzip: pipe it through zcat");
        }
        return mark == 0xFEFF || mark == 0xFFFE ? new Utf16Input(in) : in;
    }

    private int firstNonSpace() {
        int at = start;
        while (at < end) {
            if (isAsciiSpace(buffer[at])) {
                at++;
            } else if (startsWith(at, NO_BREAK_SPACE)) {
                at += NO_BREAK_SPACE.length;
            } else {
                break;
            }
        }
        return at;
    }

    private boolean startsWith(int at, byte[] prefix) {
        return end - at >= prefix.length
                && buffer[at] == prefix[0]
                && Arrays.equals(buffer, at, at + prefix.length, prefix, 0, prefix.length);
    }

    private static boolean isAsciiSpace(byte b) {
        return b == ' ' || b == '\t';
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw Failure.data(source.name(), e);
        }
    }
}
