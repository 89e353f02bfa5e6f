package io.rowsieve.deletes;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The wanted fields of one JSON object. The others are skipped unread, so they cost no memory. */
final class JsonFields {
    /** For text as it is stored. A string may have any length, since it costs memory in step with the input. */
    static final JsonFactory FACTORY = factory(Integer.MAX_VALUE);

    /** For text that may be far larger than its input. Reading a string takes several times its size. */
    static final JsonFactory DECOMPRESSED = factory(1_000_000);

    private final JsonParser parser;
    /** A String, a Long, nested fields, or the token of a value of any other type. Nulls count as absent. */
    private final Map<String, Object> values = new HashMap<>();

    /**
     * Reads the object whose opening brace is the parser's current token.
     *
     * @param nestedNames the wanted fields of the objects directly inside it
     */
    JsonFields(JsonParser parser, Set<String> names, Set<String> nestedNames) throws IOException {
        this.parser = parser;
        expect(parser, JsonToken.START_OBJECT, "an object");
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.VALUE_NULL && names.contains(name)) {
                values.put(name, value(parser, nestedNames));
            }
            parser.skipChildren();
        }
    }

    static void expect(JsonParser parser, @Nullable JsonToken token, String what) throws JsonParseException {
        if (parser.currentToken() != token) {
            throw new JsonParseException(parser, "expected " + what);
        }
    }

    static void expectEnd(JsonParser parser) throws IOException {
        parser.nextToken();
        expect(parser, null, "nothing after the object");
    }

    /** The cause of a failure to parse, without the parser's own account of where it was. */
    static String problem(IOException e) {
        return e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString();
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String text(String name) throws JsonParseException {
        return get(name, String.class, "a string");
    }

    long integer(String name) throws JsonParseException {
        return get(name, Long.class, "a 64-bit integer");
    }

    JsonFields object(String name) throws JsonParseException {
        return get(name, JsonFields.class, "an object");
    }

    private <T> T get(String name, Class<T> type, String typeName) throws JsonParseException {
        Object value = values.get(name);
        if (value == null) {
            throw new JsonParseException(parser, "\"" + name + "\" is missing");
        }
        if (!type.isInstance(value)) {
            throw new JsonParseException(parser, "\"" + name + "\" is not " + typeName);
        }
        return type.cast(value);
    }

    private static JsonFactory factory(int maxStringLength) {
        return JsonFactory.builder()
                // A pool of field names would grow with hostile input.
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                .streamReadConstraints(StreamReadConstraints.defaults()
                        .rebuild()
                        .maxStringLength(maxStringLength)
                        .build())
                .build();
    }

    private static Object value(JsonParser parser, Set<String> nestedNames) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return parser.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        return token == JsonToken.START_OBJECT ? new JsonFields(parser, nestedNames, Set.of()) : token;
    }
}
