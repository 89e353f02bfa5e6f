package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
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
public final class Output extends OutputStream {
    /** Whoever read the output has stopped, as {@code head} does. That is no error. */
    public static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Loaded only with {@code --json}. */
    private static final class Json {
        static final JsonFactory FACTORY = new JsonFactory();
    }

    private final OutputStream target;
    private final Runnable beforeWrite;
    private final byte[] buffer = new byte[1 << 16];
    private int used;

    Output(OutputStream target, Runnable beforeWrite) {
        this.target = target;
        this.beforeWrite = beforeWrite;
    }

    public void print(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, 0, bytes.length);
    }

    public void line(String text) {
        print(text);
        write('\n');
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

    @Override
    public void write(int b) {
        if (used == buffer.length) {
            flush();
        }
        buffer[used++] = (byte) b;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (used == buffer.length) {
                flush();
            }
            int part = Math.min(length - done, buffer.length - used);
            System.arraycopy(bytes, offset + done, buffer, used, part);
            used += part;
            done += part;
        }
    }

    @Override
    public void flush() {
        int length = used;
        used = 0;
        try {
            if (length > 0) {
                beforeWrite.run();
                target.write(buffer, 0, length);
            }
        } catch (IOException e) {
            throw isClosedPipe(e) ? new ClosedPipe() : Failure.data("standard output", e);
        }
    }

    /** Java gives no error number and the text follows the locale, so break a pipe of our own and compare. */
    public static boolean isClosedPipe(IOException failure) {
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
