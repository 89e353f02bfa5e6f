package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Buffered standard output, in UTF-8. A failed write ends the command. */
public final class Output {
    /** Whoever read the output has stopped, as {@code head} does. That is no error. */
    public static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputStream buffered;
    private final boolean isTerminal;

    /** Made on first use, so that only {@code --json} loads its library. */
    private @Nullable JsonLines json;

    Output(OutputStream target, boolean isTerminal, Runnable beforeWrite) {
        this.isTerminal = isTerminal;
        buffered = new BufferedOutputStream(
                new FilterOutputStream(target) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        beforeWrite.run();
                        target.write(bytes, offset, length);
                    }
                },
                BUFFER_BYTES);
    }

    /** For binary results. A failed write is the caller's to report. */
    public OutputStream stream() {
        return buffered;
    }

    public void print(String text) {
        try {
            buffered.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw failureOf("standard output", e);
        }
    }

    public void line(String text) {
        print(text);
        print("\n");
    }

    /** A line from a file: escaped for a terminal, which it could drive, and otherwise as it is. */
    public void untrustedLine(String text) {
        line(isTerminal ? Text.escape(text) : text);
    }

    public void json(Row row) {
        try {
            if (json == null) {
                json = new JsonLines(buffered, isTerminal);
            }
            json.write(row);
        } catch (IOException e) {
            throw failureOf("standard output", e);
        }
    }

    public void flush() {
        try {
            buffered.flush();
        } catch (IOException e) {
            throw failureOf("standard output", e);
        }
    }

    /** What ends the command when a write to the named file fails. */
    public static RuntimeException failureOf(String file, IOException e) {
        return isClosedPipe(e) ? new ClosedPipe() : Failure.data(file, e);
    }

    /** Java gives no error number and the text follows the locale, so break a pipe of our own and compare. */
    private static boolean isClosedPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException closedPipe) {
            return Objects.equals(closedPipe.getMessage(), failure.getMessage());
        }
    }
}
