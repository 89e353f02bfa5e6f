package io.rowsieve.deletes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The footer of a Puffin file: the magic, a JSON payload, the payload's size, flags, and the magic again. */
final class PuffinFooter {
    /** {@code PFA1}, read little-endian. */
    static final int MAGIC = 0x31414650;

    static final String FORMAT = "Puffin file";

    /** Readers, Iceberg's too, hold a footer's size in an int. */
    static final int MAX_BYTES = Integer.MAX_VALUE;

    private static final int TRAILER_BYTES = 3 * Integer.BYTES;
    private static final int FLAG_LZ4 = 1;

    private static final String VECTOR_TYPE = "deletion-vector-v1";
    /** The field id of Iceberg's {@code _pos} column. */
    private static final int ROW_POSITION_FIELD = Integer.MAX_VALUE - 2;

    private static final String BLOBS = "blobs";
    private static final String TYPE = "type";
    private static final String OFFSET = "offset";
    private static final String LENGTH = "length";
    private static final String CODEC = "compression-codec";
    private static final String PROPERTIES = "properties";
    private static final String DATA_FILE = "referenced-data-file";
    private static final String CARDINALITY = "cardinality";
    private static final Set<String> BLOB_FIELDS = Set.of(TYPE, OFFSET, LENGTH, CODEC, PROPERTIES);
    private static final Set<String> BLOB_PROPERTIES = Set.of(DATA_FILE, CARDINALITY);

    private PuffinFooter() {}

    static long size(Memory tail, long fileSize) {
        checkTail(tail, fileSize, 0);
        if (fileSize < 2 * Integer.BYTES + TRAILER_BYTES) {
            throw malformed(0, "truncated: " + fileSize + " bytes are too few for a header and a footer");
        }
        checkTail(tail, fileSize, TRAILER_BYTES);
        if (tail.getInt(tail.byteSize() - Integer.BYTES) != MAGIC) {
            throw malformed(fileSize - Integer.BYTES, "the file does not end with PFA1; it may be truncated");
        }
        long payloadSize = Integer.toUnsignedLong(tail.getInt(tail.byteSize() - TRAILER_BYTES));
        long size = Integer.BYTES + payloadSize + TRAILER_BYTES;
        if (size > fileSize - Integer.BYTES) {
            throw malformed(fileSize - TRAILER_BYTES, "a footer of " + size + " bytes does not fit in the file");
        }
        if (tail.getInt(tail.byteSize() - 2 * Integer.BYTES) == FLAG_LZ4) {
            Lz4Payload.checkSize(payloadSize, fileSize - TRAILER_BYTES);
        } else if (size > MAX_BYTES) {
            throw malformed(fileSize - TRAILER_BYTES, "a footer of " + size + " bytes is over the limit of 2 GiB");
        }
        return size;
    }

    static List<PuffinBlob> read(Memory tail, long fileSize) {
        long size = size(tail, fileSize);
        checkTail(tail, fileSize, size);
        Memory footer = tail.slice(tail.byteSize() - size, size);
        long footerAt = fileSize - size;
        if (footer.getInt(0) != MAGIC) {
            throw malformed(footerAt, "the footer does not start with PFA1");
        }
        long flagsAt = size - 2 * Integer.BYTES;
        int flags = footer.getInt(flagsAt);
        if ((flags & ~FLAG_LZ4) != 0) {
            throw malformed(footerAt + flagsAt, "unknown footer flags 0x" + Integer.toHexString(flags));
        }
        Memory stored = footer.slice(Integer.BYTES, size - Integer.BYTES - TRAILER_BYTES);
        long payloadAt = footerAt + Integer.BYTES;
        JsonFactory factory = flags == FLAG_LZ4 ? JsonFields.DECOMPRESSED : JsonFields.FACTORY;
        try (InputStream json = flags == FLAG_LZ4 ? new Lz4Payload(stored, payloadAt) : new MemoryInputStream(stored);
                JsonParser parser = factory.createParser(new InputStreamReader(json, UTF_8.newDecoder()))) {
            return parse(parser, footerAt);
        } catch (IOException e) {
            throw new MalformedDataException(FORMAT, payloadAt, "bad footer: " + JsonFields.problem(e), e);
        }
    }

    /** Writes a footer with no flag set, since Iceberg cannot read a compressed one, and returns its size. */
    static int write(Collection<PuffinBlob> blobs, OutputStream out) throws IOException {
        DataOutputStream footer = new DataOutputStream(out);
        footer.writeInt(Integer.reverseBytes(MAGIC));
        try (JsonGenerator json = JsonFields.FACTORY.createGenerator((OutputStream) footer)) {
            json.writeStartObject();
            json.writeArrayFieldStart(BLOBS);
            for (PuffinBlob blob : blobs) {
                write(blob, json);
            }
            json.writeEndArray();
            json.writeObjectFieldStart(PROPERTIES);
            json.writeStringField("created-by", "Rowsieve");
            json.writeEndObject();
            json.writeEndObject();
        }
        footer.writeInt(Integer.reverseBytes(footer.size() - Integer.BYTES));
        footer.writeInt(0);
        footer.writeInt(Integer.reverseBytes(MAGIC));
        return footer.size();
    }

    /** The bytes of a blob's entry in a footer, without a comma. The count stops at 2^31 - 1. */
    static int entrySize(PuffinBlob blob) throws IOException {
        DataOutputStream counter = new DataOutputStream(OutputStream.nullOutputStream());
        try (JsonGenerator json = JsonFields.FACTORY.createGenerator((OutputStream) counter)) {
            write(blob, json);
        }
        return counter.size();
    }

    static MalformedDataException malformed(long offset, String problem) {
        return new MalformedDataException(FORMAT, offset, problem);
    }

    private static void write(PuffinBlob blob, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField(TYPE, VECTOR_TYPE);
        json.writeArrayFieldStart("fields");
        json.writeNumber(ROW_POSITION_FIELD);
        json.writeEndArray();
        // Not known before the commit, so the specification has them inherited from the manifest.
        json.writeNumberField("snapshot-id", -1);
        json.writeNumberField("sequence-number", -1);
        json.writeNumberField(OFFSET, blob.offset());
        json.writeNumberField(LENGTH, blob.length());
        json.writeObjectFieldStart(PROPERTIES);
        json.writeStringField(DATA_FILE, blob.referencedDataFile());
        json.writeStringField(CARDINALITY, Long.toString(blob.cardinality()));
        json.writeEndObject();
        json.writeEndObject();
    }

    private static List<PuffinBlob> parse(JsonParser parser, long footerAt) throws IOException {
        parser.nextToken();
        JsonFields.expect(parser, JsonToken.START_OBJECT, "an object");
        List<PuffinBlob> vectors = null;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            if (name.equals(BLOBS)) {
                vectors = parseBlobs(parser, footerAt);
            }
            parser.skipChildren();
        }
        if (vectors == null) {
            throw new JsonParseException(parser, "\"blobs\" is missing");
        }
        JsonFields.expectEnd(parser);
        return List.copyOf(vectors);
    }

    private static List<PuffinBlob> parseBlobs(JsonParser parser, long footerAt) throws IOException {
        JsonFields.expect(parser, JsonToken.START_ARRAY, "an array of blobs");
        List<PuffinBlob> vectors = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonFields blob = new JsonFields(parser, BLOB_FIELDS, BLOB_PROPERTIES);
            if (blob.text(TYPE).equals(VECTOR_TYPE)) {
                vectors.add(toVector(blob, parser, footerAt));
            }
        }
        return vectors;
    }

    private static PuffinBlob toVector(JsonFields blob, JsonParser parser, long footerAt) throws JsonParseException {
        if (blob.has(CODEC)) {
            throw new JsonParseException(parser, "a deletion vector may not have a compression codec");
        }
        long offset = blob.integer(OFFSET);
        long length = blob.integer(LENGTH);
        if (offset < Integer.BYTES || length < 0 || length > footerAt - offset) {
            throw new JsonParseException(
                    parser, "a blob of " + length + " bytes at " + offset + " is not between header and footer");
        }
        JsonFields properties = blob.object(PROPERTIES);
        try {
            long cardinality = Long.parseLong(properties.text(CARDINALITY));
            if (cardinality < 0) {
                throw new JsonParseException(parser, "\"cardinality\" is negative");
            }
            return new PuffinBlob(properties.text(DATA_FILE), offset, length, cardinality);
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "\"cardinality\" is not a number", e);
        }
    }

    private static void checkTail(Memory tail, long fileSize, long needed) {
        if (tail.byteSize() > fileSize || tail.byteSize() < needed) {
            throw new IllegalArgumentException(
                    "the tail must have " + needed + " to " + fileSize + " bytes, but has " + tail.byteSize());
        }
    }
}
