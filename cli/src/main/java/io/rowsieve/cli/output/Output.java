package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Buffered standard output, in UTF-8. A failed write ends the command. */
public final class Output {
    /** Whoever read the output has stopped, as {@code head} does. That is no error. */
    public static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Loaded only with {@code --json}. */
    private static final class Json {
        static final JsonFactory FACTORY = new JsonFactory();
    }

    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputStream buffered;

    Output(OutputStream target, Runnable beforeWrite) {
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

    public void json(Row row) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Json.FACTORY.createGenerator(text)) {
            writeValue(json, row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        line(text.toString());
    }

    private static void writeValue(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Row row) {
            json.writeStartObject();
            for (Map.Entry<String, Row.Cell> field : row.cells().entrySet()) {
                json.writeFieldName(field.getKey());
                writeValue(json, field.getValue().value());
            }
            json.writeEndObject();
        } else if (value instanceof Iterable<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                writeValue(json, item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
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
