package io.rowsieve.deletes;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.rowsieve.DeletionVector;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.internal.roaring.Frame;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/**
 * The {@code deletionVector} field of an action in a Delta Lake log: an inline vector, or a pointer into a file.
 *
 * <p>The components are the log's own fields, and values that cannot be right give a {@link MalformedDataException}.
 * Immutable, and safe for any number of threads.
 *
 * @param storageType {@code u} for a file in the table, {@code p} for an absolute path, {@code i} for inline. The
 *     proposed {@code r} is not supported
 * @param pathOrInlineDv a folder prefix and a Z85 UUID, a URI, or the Z85 payload
 * @param offset where the frame starts in the file; absent for an inline vector, and taken as 1 if absent otherwise
 * @param sizeInBytes the size of the payload
 * @param cardinality the number of deleted rows
 */
public record DeltaDescriptor(
        String storageType, String pathOrInlineDv, OptionalLong offset, long sizeInBytes, long cardinality) {
    private static final String FORMAT = "Delta deletion vector descriptor";

    private static final String IN_TABLE = "u";
    private static final String ABSOLUTE = "p";
    private static final String INLINE = "i";
    private static final String PROPOSED_RELATIVE = "r";

    private static final String STORAGE_TYPE = "storageType";
    private static final String PATH_OR_INLINE = "pathOrInlineDv";
    private static final String OFFSET = "offset";
    private static final String SIZE = "sizeInBytes";
    private static final String CARDINALITY = "cardinality";
    private static final Set<String> FIELDS = Set.of(STORAGE_TYPE, PATH_OR_INLINE, OFFSET, SIZE, CARDINALITY);

    private static final int UUID_BYTES = 16;
    private static final int UUID_CHARS = 20;
    /** Z85 makes five characters of four bytes, and the JSON around them must fit the same string. */
    private static final int MAX_INLINE_BYTES = (Integer.MAX_VALUE - 128) / 5 * 4;
    /** Just past the file's version byte. */
    private static final long DEFAULT_OFFSET = 1;

    /** Checks the storage type, and that each number is in range. The path or payload is checked when it is used. */
    public DeltaDescriptor {
        Objects.requireNonNull(pathOrInlineDv, PATH_OR_INLINE);
        if (storageType.equals(PROPOSED_RELATIVE)) {
            throw malformed("storage type \"r\" is not supported: it is only a proposal for Delta's protocol");
        }
        if (!storageType.equals(IN_TABLE) && !storageType.equals(ABSOLUTE) && !storageType.equals(INLINE)) {
            throw malformed("unknown storage type \"" + storageType + "\"");
        }
        if (offset.orElse(0) < 0 || sizeInBytes < 0 || cardinality < 0) {
            throw malformed("the offset, size or cardinality is negative");
        }
        if (sizeInBytes > Integer.MAX_VALUE) {
            throw malformed("sizeInBytes is " + sizeInBytes + ", but Delta Lake's is a 32-bit integer");
        }
    }

    /** Parses the JSON object, ignoring fields that it does not know. */
    public static DeltaDescriptor parse(String json) {
        try (JsonParser parser = JsonFields.FACTORY.createParser(json)) {
            parser.nextToken();
            JsonFields fields = new JsonFields(parser, FIELDS, Set.of());
            JsonFields.expectEnd(parser);
            return new DeltaDescriptor(
                    fields.text(STORAGE_TYPE),
                    fields.text(PATH_OR_INLINE),
                    fields.has(OFFSET) ? OptionalLong.of(fields.integer(OFFSET)) : OptionalLong.empty(),
                    fields.integer(SIZE),
                    fields.integer(CARDINALITY));
        } catch (IOException e) {
            throw new MalformedDataException(FORMAT, 0, JsonFields.problem(e), e);
        }
    }

    /**
     * Returns a descriptor that holds the positions itself.
     *
     * @throws IllegalStateException if they take more than 1.7 GB, whose text no string can hold
     */
    public static DeltaDescriptor inline(DeletionVectorBuilder positions) {
        byte[] frame = positions.toFrame();
        checkFitsInline(frame.length - Frame.OVERHEAD);
        byte[] payload = Arrays.copyOfRange(frame, Integer.BYTES, frame.length - Integer.BYTES);
        return new DeltaDescriptor(
                INLINE, Z85.encode(payload), OptionalLong.empty(), payload.length, positions.cardinality());
    }

    /** Returns a descriptor of a vector in the file that {@link #pathInTable(String, UUID)} names. */
    public static DeltaDescriptor inTable(String prefix, UUID id, StoredVector stored) {
        byte[] bytes = ByteBuffer.allocate(UUID_BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
        return onDisk(IN_TABLE, prefix + Z85.encode(bytes), stored);
    }

    /**
     * Returns a descriptor of a vector in a file anywhere.
     *
     * @throws IllegalArgumentException if the URI has no scheme
     */
    public static DeltaDescriptor absolute(URI file, StoredVector stored) {
        if (!file.isAbsolute()) {
            throw new IllegalArgumentException("not an absolute URI: " + file);
        }
        return onDisk(ABSOLUTE, file.toString(), stored);
    }

    /** Returns the name of a vector file, relative to the table and not escaped. The prefix is a folder, or empty. */
    public static String pathInTable(String prefix, UUID id) {
        return (prefix.isEmpty() ? "" : prefix + "/") + "deletion_vector_" + id + ".bin";
    }

    /** Tells whether a file must be read: the vector is neither inline nor empty. */
    public boolean needsFile() {
        return !storageType.equals(INLINE) && cardinality > 0;
    }

    /**
     * Returns where the vector's file is. The log decides this, and may name a place outside the table.
     *
     * @throws IllegalStateException if the vector is inline
     */
    public URI location(URI tableRoot) {
        if (storageType.equals(INLINE)) {
            throw new IllegalStateException("an inline vector has no file");
        }
        try {
            return storageType.equals(IN_TABLE) ? locationInTable(tableRoot) : absoluteLocation();
        } catch (URISyntaxException e) {
            throw new MalformedDataException(FORMAT, 0, "bad path: " + e.getMessage(), e);
        }
    }

    /** Returns where the vector's frame starts in its file. */
    public long frameOffset() {
        return offset.orElse(DEFAULT_OFFSET);
    }

    /** Returns how many bytes to fetch at {@link #frameOffset()} for {@link #openFrame}. */
    public long frameSize() {
        return sizeInBytes + Frame.OVERHEAD;
    }

    /**
     * Opens a vector that is inline or empty, on the heap, checking its structure and cardinality.
     *
     * @throws IllegalStateException if it {@link #needsFile()}
     */
    public DeletionVector open() {
        if (needsFile()) {
            throw new IllegalStateException("the vector is in a file: pass that file's bytes");
        }
        if (cardinality == 0) {
            return DeletionVector.empty();
        }
        byte[] payload = Z85.decode(pathOrInlineDv);
        long padding = payload.length - sizeInBytes;
        if (padding < 0 || padding >= Integer.BYTES) {
            throw malformed("sizeInBytes is " + sizeInBytes + ", but the inline text holds " + payload.length);
        }
        DeletionVector vector = DeletionVector.wrapPayload(Memory.wrap(payload, 0, (int) sizeInBytes));
        return TableFormat.DELTA.checkCardinality(TableFormat.DELTA.checkEncoding(vector, 0), 0, cardinality);
    }

    /**
     * Views the vector in the whole file at its {@link #location}, checking its CRC, structure and cardinality. The
     * memory is not read unless the descriptor {@link #needsFile()}.
     */
    public DeletionVector open(Memory file) {
        return needsFile() ? DeltaVectors.open(file, frameOffset(), sizeInBytes, cardinality) : open();
    }

    /** Like {@link #open(Memory)}, from the {@link #frameSize()} bytes at {@link #frameOffset()} alone. */
    public DeletionVector openFrame(Memory frame) {
        return needsFile() ? DeltaVectors.open(frame, 0, sizeInBytes, cardinality) : open();
    }

    /** Returns the JSON object for the log. */
    public String toJson() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JsonFields.FACTORY.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField(STORAGE_TYPE, storageType);
            json.writeStringField(PATH_OR_INLINE, pathOrInlineDv);
            if (offset.isPresent()) {
                json.writeNumberField(OFFSET, offset.getAsLong());
            }
            json.writeNumberField(SIZE, sizeInBytes);
            json.writeNumberField(CARDINALITY, cardinality);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void checkFitsInline(int payloadBytes) {
        if (payloadBytes > MAX_INLINE_BYTES) {
            throw new IllegalStateException("the vector needs " + payloadBytes + " bytes, but an inline one stops at "
                    + MAX_INLINE_BYTES + ": write it to a file");
        }
    }

    private URI absoluteLocation() throws URISyntaxException {
        URI location = new URI(pathOrInlineDv);
        if (!location.isAbsolute() && !pathOrInlineDv.startsWith("/")) {
            throw malformed("the path is not absolute: " + pathOrInlineDv);
        }
        return location;
    }

    private URI locationInTable(URI tableRoot) throws URISyntaxException {
        int prefixLength = pathOrInlineDv.length() - UUID_CHARS;
        byte[] id = prefixLength < 0 ? new byte[0] : Z85.decode(pathOrInlineDv.substring(prefixLength));
        if (id.length != UUID_BYTES) {
            throw malformed("the path does not end with a UUID in 20 Z85 characters: " + pathOrInlineDv);
        }
        ByteBuffer halves = ByteBuffer.wrap(id);
        String path =
                pathInTable(pathOrInlineDv.substring(0, prefixLength), new UUID(halves.getLong(), halves.getLong()));
        // This constructor escapes the path. The dot keeps a prefix from being read as a scheme or a host.
        String escaped = new URI(null, null, "./" + path, null).getRawPath().substring("./".length());
        String root = tableRoot.toString();
        return new URI(root.endsWith("/") ? root + escaped : root + "/" + escaped);
    }

    private static DeltaDescriptor onDisk(String storageType, String path, StoredVector stored) {
        return new DeltaDescriptor(
                storageType, path, OptionalLong.of(stored.offset()), stored.length(), stored.cardinality());
    }

    private static MalformedDataException malformed(String problem) {
        return new MalformedDataException(FORMAT, 0, problem);
    }
}
