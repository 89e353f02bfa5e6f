package io.rowsieve.cli.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;

/** Reads UTF-16 that opens with a byte-order mark as UTF-8. Damaged text is an error, never replaced. */
final class Utf16Input extends InputStream {
    private static final int CHUNK_CHARS = 8192;

    private final Reader reader;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer chars = CharBuffer.allocate(CHUNK_CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHUNK_CHARS).flip();

    Utf16Input(InputStream in) {
        reader = new InputStreamReader(in, UTF_16.newDecoder());
    }

    @Override
    public int read() throws IOException {
        return fill() ? bytes.get() & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        try {
            while (!bytes.hasRemaining()) {
                if (reader.read(chars) < 0) {
                    return false;
                }
                // Half of a surrogate pair stays behind in chars until its other half comes.
                encoder.encode(chars.flip(), bytes.clear(), false);
                chars.compact();
                bytes.flip();
            }
            return true;
        } catch (CharacterCodingException e) {
            throw new IOException("opens as UTF-16, but is cut short or holds an unpaired surrogate", e);
        }
    }
}
