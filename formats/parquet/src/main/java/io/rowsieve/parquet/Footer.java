package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BINARY;
import static io.rowsieve.parquet.ThriftCursor.I64;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.LIST;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.parquet.KnownWriters.Chunk;
import io.rowsieve.parquet.KnownWriters.Claim;
import io.rowsieve.parquet.Schema.Field;
import io.rowsieve.predicate.internal.bind.Notes;
import io.rowsieve.predicate.internal.io.Input;
import io.rowsieve.predicate.internal.io.Split;
import io.rowsieve.predicate.internal.selection.RowGroups;
import io.rowsieve.predicate.internal.trust.Trust;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A file's footer. Its structure is checked when it is read, but a column chunk is decoded only when it is asked for,
 * so a wide file costs its footer's bytes and four more for each chunk. For one thread at a time.
 */
final class Footer {
    static final String FORMAT = "Parquet";
    static final int MAGIC_BYTES = 4;

    private static final String MAGIC = "PAR1";

    /** The footer's length and the magic. */
    private static final int TRAILER_BYTES = 8;

    /** What parquet-java reads by default. */
    private static final int MAX_BYTES = 100 << 20;

    private static final int MAX_GROUPS = 1_000_000;
    private static final int MAX_CHUNKS = 5_000_000;

    /** Members of the {@code ColumnOrder} union. */
    private static final int TYPE_ORDER = 1;

    private static final int IEEE_754_TOTAL_ORDER = 2;

    private final byte[] bytes;
    private final ThriftCursor in;
    private final long offset;
    private final Schema schema;
    private final RowGroups rowGroups;
    private final Trust<Chunk, Claim> trust;
    private final Map<Integer, Boolean> recordsBounds = new HashMap<>();

    /** The groups in which some chunk does not say where its pages lie. */
    private final BitSet lackOffsetIndex = new BitSet();

    private long declaredRows = -1;
    private long[] groupStarts = {};
    private int[][] chunkPositions = {};

    /** Each group's {@code file_offset} and {@code total_compressed_size}, or 0. */
    private long[] groupOffsets = {};

    private long[] groupBytes = {};
    private int chunkCount;
    private int[] columnOrders = {};
    private String createdBy = "";
    private KeyValues keyValues = KeyValues.NONE;

    static Footer read(Input input) throws IOException {
        long trailerOffset = input.size() - TRAILER_BYTES;
        if (trailerOffset < MAGIC_BYTES) {
            throw new MalformedDataException(FORMAT, 0, input.size() + " bytes are too few for a Parquet file");
        }
        byte[] trailer = input.readBytes(trailerOffset, TRAILER_BYTES);
        String magic = new String(trailer, Integer.BYTES, MAGIC_BYTES, ISO_8859_1);
        if (!magic.equals(MAGIC)) {
            String problem = magic.equals("PARE")
                    ? "the footer is encrypted, which is not supported"
                    : "the file does not end in PAR1, so it is cut short or not Parquet";
            throw new MalformedDataException(FORMAT, trailerOffset + Integer.BYTES, problem);
        }
        long length = Integer.toUnsignedLong(Memory.wrap(trailer).getInt(0));
        if (length > trailerOffset - MAGIC_BYTES || length > MAX_BYTES) {
            String bound = length > trailerOffset - MAGIC_BYTES ? "the file" : "the limit of " + MAX_BYTES;
            throw new MalformedDataException(
                    FORMAT, trailerOffset, "a footer of " + length + " bytes exceeds " + bound);
        }
        long offset = trailerOffset - length;
        return new Footer(input.readBytes(offset, (int) length), offset);
    }

    private Footer(byte[] bytes, long offset) {
        this.bytes = bytes;
        this.in = new ThriftCursor(FORMAT, bytes, offset);
        this.offset = offset;
        Schema fields = null;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 2 * ID + LIST -> fields = new Schema(in);
                case 3 * ID + I64 -> declaredRows = in.readLong();
                case 4 * ID + LIST -> readRowGroups();
                case 5 * ID + LIST -> keyValues = KeyValues.read(in);
                case 6 * ID + BINARY -> createdBy = in.readString();
                case 7 * ID + LIST -> readColumnOrders();
                default -> in.skip(field);
            }
        }
        if (fields == null || groupStarts.length == 0) {
            throw in.malformed("the footer lacks its schema or its list of row groups");
        }
        schema = fields;
        rowGroups = new RowGroups(groupStarts);
        trust = new Trust<>(KnownWriters.CHECKED, KnownWriters.FAULTS, Signatures.of(createdBy, keyValues));
        for (int group = 0; group < chunkPositions.length; group++) {
            if (chunkPositions[group].length != schema.leafCount()) {
                throw in.malformed("row group " + group + " has " + chunkPositions[group].length
                        + " columns, but the schema has " + schema.leafCount());
            }
        }
        // Early parquet-rs left the total at zero, and fastparquet leaves it stale when it appends.
        if (declaredRows != rowCount() && declaredRows != 0 && !chunksConfirmRowCounts()) {
            throw in.malformed(describeRowCounts());
        }
    }

    /** Rows are numbered by the groups' counts, so without the total those need another witness. */
    private boolean chunksConfirmRowCounts() {
        Optional<Field> scalar = firstScalar();
        return scalar.isEmpty()
                || IntStream.range(0, rowGroups.size())
                        .allMatch(group -> chunk(scalar.get(), group).valueCount == rowGroups.rows(group));
    }

    Optional<Field> firstScalar() {
        return schema.columns().stream()
                .map(schema::field)
                .filter(field -> field.leaf() != Field.NOT_A_SCALAR)
                .findFirst();
    }

    private String describeRowCounts() {
        return "the row groups hold " + rowCount() + " rows, but the footer counts " + declaredRows;
    }

    void noteStaleTotal(Notes notes) {
        if (declaredRows != rowCount()) {
            notes.add(describeRowCounts() + "; the groups are believed");
        }
    }

    private void readRowGroups() {
        int groups = in.readListSize(STRUCT);
        if (groups > MAX_GROUPS) {
            throw in.malformed(groups + " row groups are over the limit of " + MAX_GROUPS);
        }
        groupStarts = new long[groups + 1];
        chunkPositions = new int[groups][];
        groupOffsets = new long[groups];
        groupBytes = new long[groups];
        for (int group = 0; group < groups; group++) {
            long rows = -1;
            for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
                switch (field) {
                    case 1 * ID + LIST -> chunkPositions[group] = locateChunks(group);
                    case 3 * ID + I64 -> rows = in.readLong();
                    case 5 * ID + I64 -> groupOffsets[group] = in.readLong();
                    case 6 * ID + I64 -> groupBytes[group] = in.readLong();
                    default -> in.skip(field);
                }
            }
            groupStarts[group + 1] = groupStarts[group] + rows;
            if (chunkPositions[group] == null || groupStarts[group + 1] < groupStarts[group]) {
                throw in.malformed("row group " + group + " lacks its columns or a possible row count");
            }
        }
    }

    private int[] locateChunks(int group) {
        int count = in.readListSize(STRUCT);
        chunkCount += count;
        if (chunkCount > MAX_CHUNKS) {
            throw in.malformed("the column chunks are over the limit of " + MAX_CHUNKS);
        }
        int[] positions = new int[count];
        for (int leaf = 0; leaf < count; leaf++) {
            positions[leaf] = in.position();
            boolean hasOffsetIndex = false;
            for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
                hasOffsetIndex |= field == ColumnChunk.OFFSET_INDEX_LENGTH;
                in.skip(field);
            }
            if (!hasOffsetIndex) {
                lackOffsetIndex.set(group);
            }
        }
        return positions;
    }

    private void readColumnOrders() {
        int count = in.readListSize(STRUCT);
        if (count > Schema.MAX_FIELDS) {
            throw in.malformed(count + " column orders are over the limit of " + Schema.MAX_FIELDS);
        }
        columnOrders = new int[count];
        for (int leaf = 0; leaf < count; leaf++) {
            columnOrders[leaf] = in.readUnionId();
        }
    }

    /** Where the footer begins, and so where everything else ends. */
    long offset() {
        return offset;
    }

    byte[] tail() {
        return ByteBuffer.allocate(bytes.length + TRAILER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(bytes)
                .putInt(bytes.length)
                .put(MAGIC.getBytes(ISO_8859_1))
                .array();
    }

    int[] groupsOf(Split split) {
        return IntStream.range(0, rowGroups.size())
                .filter(group -> split.contains(middleOf(group)))
                .toArray();
    }

    /** By parquet-java's rule, but always within the file, so that some split has the group. */
    private long middleOf(int group) {
        int[] chunks = chunkPositions[group];
        long firstPage = chunks.length == 0 ? Long.MAX_VALUE : unnamedChunk(chunks[0]).offset;
        long size = groupBytes[group] != 0
                ? groupBytes[group]
                : IntStream.of(chunks)
                        .mapToLong(at -> unnamedChunk(at).storedBytes)
                        .sum();
        // An encrypted column may keep its offsets to itself.
        long start = firstPage != Long.MAX_VALUE ? firstPage : groupOffsets[group];
        return Math.max(0, Math.min(offset, start + size / 2));
    }

    private ColumnChunk unnamedChunk(int position) {
        return new ColumnChunk(in.at(position), List.of());
    }

    /** Whether a reader can find the pages of every column. */
    boolean hasOffsetIndexes(int group) {
        return !lackOffsetIndex.get(group);
    }

    Schema schema() {
        return schema;
    }

    RowGroups rowGroups() {
        return rowGroups;
    }

    Trust<Chunk, Claim> trust() {
        return trust;
    }

    long rowCount() {
        return groupStarts[groupStarts.length - 1];
    }

    String createdBy() {
        return createdBy;
    }

    boolean hasHybridCalendar() {
        return keyValues.hybridCalendar();
    }

    /** Whether the field's {@code min_value} and {@code max_value} are known to follow its type's order. */
    boolean followsTypeOrder(Field field, Chunk chunk) {
        if (columnOrders.length != schema.leafCount()) {
            return columnOrders.length == 0 && trust.writtenOnlyBy(chunk, KnownWriters.ORDERED_WITHOUT_SAYING);
        }
        int order = columnOrders[field.leaf()];
        // The total order differs only in NaNs and in the two zeros, which bounds are never trusted for.
        return order == TYPE_ORDER
                || (order == IEEE_754_TOTAL_ORDER && field.type().isFloatingPoint());
    }

    /** Whether a NaN would show in the chunk's maximum. parquet-java also signs for bounds that it only copied. */
    boolean showsNaNInMaximum(Chunk chunk) {
        return trust.writtenOnlyBy(chunk, KnownWriters.NAN_IN_MAXIMUM)
                && (keyValues.fromJavaRecords() || !trust.writtenOnlyBy(chunk, List.of(Signatures.ANY_PARQUET_JAVA)));
    }

    /** Whether any chunk of a scalar field has bounds, which shows that its writer was asked to record them. */
    boolean recordsBounds(Field field) {
        return recordsBounds.computeIfAbsent(
                field.leaf(), leaf -> IntStream.range(0, rowGroups.size()).anyMatch(group -> hasBounds(field, group)));
    }

    private boolean hasBounds(Field field, int group) {
        try {
            return chunk(field, group).hasBounds();
        } catch (MalformedDataException notedWhenTheGroupIsJudged) {
            return false;
        }
    }

    /** Decodes the chunk of a scalar field; damage inside it is a {@link MalformedDataException}. */
    ColumnChunk chunk(Field field, int group) {
        return new ColumnChunk(
                in.at(chunkPositions[group][field.leaf()]), field.column().path());
    }
}
