package io.rowsieve.orc;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type tree, and those of its nodes that a predicate can name: the fields of structs, down from the root. */
final class Schema {
    static final int MAX_TYPES = 100_000;
    static final int MAX_DEPTH = 100;

    private static final int MAX_NAME_BYTES = 4_096;
    private static final byte[] ICEBERG_ID = "iceberg.id".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] PAIMON_ID = "paimon.id".getBytes(StandardCharsets.US_ASCII);
    private static final Pattern HIVE_NAME = Pattern.compile("(?i)_col\\d+|originalTransaction");
    private static final Pattern FIELD_ID = Pattern.compile("\\d{1,10}");

    /** Bounds the names held, and those that errors and reasons spell out. */
    private static final int MAX_TOTAL_NAME_LENGTH = 16 << 20;

    private final Entries messages;
    private final BitSet encrypted;
    private final OrcType[] types;
    private final List<Column> columns = new ArrayList<>();
    private final FieldIds fieldIds = new FieldIds();
    private boolean hasIcebergIds;
    private int nextId;
    private long totalNameLength;

    /** {@code encrypted} holds the roots of the encrypted subtrees, and gains their descendants. */
    Schema(Proto footer, int field, int count, BitSet encrypted) {
        if (count < 1 || count > MAX_TYPES) {
            throw footer.malformed("the footer has " + count + " types, outside 1 to " + MAX_TYPES);
        }
        this.encrypted = encrypted;
        messages = new Entries(footer, field, count);
        types = new OrcType[count];
        visit(List.of(), 0);
        if (nextId != count) {
            throw footer.malformed("the type " + nextId + " has no parent");
        }
    }

    List<Column> columns() {
        return List.copyOf(columns);
    }

    ColumnLookup newLookup() {
        // Engines match the columns of older Hive files by position, and find those of a transactional one in "row".
        boolean hiveNames = columns.stream().map(column -> column.path().get(0)).anyMatch(HIVE_NAME.asMatchPredicate());
        return new ColumnLookup(columns, fieldIds, !hiveNames);
    }

    int typeCount() {
        return types.length;
    }

    OrcType typeOf(Column column) {
        return types[column.id()];
    }

    boolean hasIcebergIds() {
        return hasIcebergIds;
    }

    boolean isEncrypted(Column column) {
        return encrypted.get(column.id());
    }

    /** The path is null below a list, map or union, whose elements do not line up with rows. */
    private void visit(@Nullable List<String> path, int depth) {
        int id = nextId++;
        Proto children = messages.get(id);
        if (depth > MAX_DEPTH) {
            throw children.malformed("types are nested deeper than " + MAX_DEPTH);
        }
        OrcType type = parseType(messages.get(id));
        types[id] = type;
        if (id > 0) {
            Column column = path == null ? null : new Column(id, path, type.toString());
            fieldIds.add(fieldId(messages.get(id)), column);
            if (column != null) {
                columns.add(column);
            }
        }
        List<String> parent = type.kind() == OrcType.Kind.STRUCT ? path : null;
        Proto names = messages.get(id);
        while (children.next()) {
            if (children.field() == 2) {
                children.forEachVarint(child -> {
                    if (child != nextId || nextId == types.length) {
                        throw children.malformed("the children of type " + id + " are not in pre-order");
                    }
                    if (encrypted.get(id)) {
                        encrypted.set(nextId);
                    }
                    visit(parent == null ? null : withNextName(parent, names), depth + 1);
                });
            }
        }
    }

    private List<String> withNextName(List<String> parent, Proto names) {
        while (names.next()) {
            if (names.field() == 3) {
                List<String> path = new ArrayList<>(parent);
                path.add(names.text(MAX_NAME_BYTES, "a field name"));
                path.forEach(name -> totalNameLength += name.length() + 1);
                if (totalNameLength > MAX_TOTAL_NAME_LENGTH) {
                    throw names.malformed("the column names pass " + MAX_TOTAL_NAME_LENGTH + " characters in all");
                }
                return path;
            }
        }
        throw names.malformed("a struct has more fields than names");
    }

    private OrcType parseType(Proto message) {
        long kind = 0;
        long maxLength = 0;
        long precision = 0;
        long scale = 0;
        while (message.next()) {
            switch (message.field()) {
                case 1 -> kind = message.varint();
                case 4 -> maxLength = message.varint();
                case 5 -> precision = message.varint();
                case 6 -> scale = message.varint();
                case 7 -> hasIcebergIds |= valueOf(ICEBERG_ID, message.message()) != null;
                default -> {}
            }
        }
        return new OrcType(OrcType.Kind.of(kind), maxLength, precision, scale);
    }

    private static int fieldId(Proto type) {
        String iceberg = null;
        String paimon = null;
        while (type.next()) {
            if (type.field() == 7) {
                iceberg = iceberg != null ? iceberg : valueOf(ICEBERG_ID, type.message());
                paimon = paimon != null ? paimon : valueOf(PAIMON_ID, type.message());
            }
        }
        String id = iceberg != null ? iceberg : paimon;
        long number = id != null && FIELD_ID.matcher(id).matches() ? Long.parseLong(id) : FieldIds.NONE;
        return number > Integer.MAX_VALUE ? FieldIds.NONE : (int) number;
    }

    /** Returns an attribute's value, or null if it has another key. */
    private static @Nullable String valueOf(byte[] key, Proto attribute) {
        boolean hasKey = false;
        while (attribute.next()) {
            if (attribute.field() == 1) {
                hasKey = Arrays.equals(attribute.copyBytes(), key);
            } else if (attribute.field() == 2 && hasKey) {
                return new String(attribute.copyBytes(), StandardCharsets.US_ASCII);
            }
        }
        return hasKey ? "" : null;
    }
}
