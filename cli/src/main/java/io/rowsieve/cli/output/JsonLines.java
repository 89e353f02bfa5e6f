package io.rowsieve.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON, one a line. An {@link Iterable} among the values is written as it is walked. */
final class JsonLines {
    /** JSON itself escapes only the control characters below the space. */
    private static final class TerminalEscapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;
        private static final char DELETE = 0x7F;

        @Override
        public int[] getEscapeCodesForAscii() {
            int[] codes = standardAsciiEscapesForJSON();
            codes[DELETE] = ESCAPE_STANDARD;
            return codes;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return Text.isHidden(c) ? new SerializedString(Text.escape(Character.toString(c))) : null;
        }
    }

    private final JsonGenerator json;

    JsonLines(OutputStream buffered, boolean isTerminal) throws IOException {
        OutputStream unflushed = new FilterOutputStream(buffered) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                buffered.write(bytes, offset, length);
            }

            @Override
            public void flush() {
                // A system call for each line would be slow.
            }
        };
        json = new JsonFactoryBuilder()
                .rootValueSeparator("")
                .characterEscapes(isTerminal ? new TerminalEscapes() : null)
                .build()
                .createGenerator(new OutputStreamWriter(unflushed, UTF_8));
    }

    void write(Row row) throws IOException {
        writeValue(row);
        json.writeRaw('\n');
        json.flush();
    }

    private void writeValue(@Nullable Object value) throws IOException {
        if (value instanceof Row row) {
            json.writeStartObject();
            for (Map.Entry<String, Row.Cell> field : row.cells().entrySet()) {
                json.writeFieldName(field.getKey());
                writeValue(field.getValue().value());
            }
            json.writeEndObject();
        } else if (value instanceof Iterable<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                writeValue(item);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }
}
