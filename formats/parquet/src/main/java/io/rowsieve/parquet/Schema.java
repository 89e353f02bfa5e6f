package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BINARY;
import static io.rowsieve.parquet.ThriftCursor.I32;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.internal.bind.ColumnLookup;
import io.rowsieve.predicate.internal.bind.FieldIds;
import io.rowsieve.predicate.internal.value.Domain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that a predicate can name: all but those inside lists and maps. Immutable once read. */
final class Schema {
    static final int MAX_FIELDS = 200_000;

    private static final int MAX_DEPTH = 200;

    /** Every field repeats its ancestors' names, so a small footer could otherwise spell out a huge schema. */
    private static final int MAX_PATH_CHARACTERS = 16 << 20;

    private static final int REQUIRED = 0;
    private static final int REPEATED = 2;

    /**
     * A field that a predicate can name.
     *
     * @param leaf the index of its chunk in each row group, or {@link #NOT_A_SCALAR} for a struct, a list or a map
     * @param nullable whether it, or a struct around it, is optional
     */
    record Field(Column column, ValueType type, int leaf, boolean nullable) {
        static final int NOT_A_SCALAR = -1;

        Domain domain() {
            return leaf == NOT_A_SCALAR ? Domain.opaque() : type.domain();
        }
    }

    private record Element(String name, ValueType type, int repetition, int children, int fieldId) {}

    private final ThriftCursor in;
    private final Map<Integer, Field> fields = new LinkedHashMap<>();
    private final List<Column> columns;
    private final FieldIds fieldIds = new FieldIds();
    private final Set<String> leafNames = new HashSet<>();
    private final Set<String> sharedLeafNames = new HashSet<>();
    private final List<String> path = new ArrayList<>();
    private int elementsLeft;
    private long pathCharacters;
    private int leafCount;

    /** Reads the footer's list of elements, which is the tree in depth-first order. */
    Schema(ThriftCursor in) {
        this.in = in;
        elementsLeft = in.readListSize(STRUCT);
        if (elementsLeft > MAX_FIELDS) {
            throw in.malformed("the schema has " + elementsLeft + " fields, over the limit of " + MAX_FIELDS);
        }
        for (int left = readElement().children(); left > 0; left--) {
            readField(false, false, 0);
        }
        if (elementsLeft > 0) {
            throw in.malformed("the schema has " + elementsLeft + " fields that belong to no group");
        }
        leafNames.clear();
        columns = fields.values().stream().map(Field::column).toList();
    }

    List<Column> columns() {
        return columns;
    }

    ColumnLookup newLookup() {
        return new ColumnLookup(columns, fieldIds, /* hasTableNames= */ true);
    }

    Field field(Column column) {
        Field field = fields.get(column.id());
        if (field == null || !field.column().equals(column)) {
            throw new IllegalArgumentException("the column " + column.name() + " is not one of this file's");
        }
        return field;
    }

    /** As a column "a.b" and the field b of a struct a do. */
    boolean sharesDottedName(Field field) {
        return !sharedLeafNames.isEmpty()
                && sharedLeafNames.contains(field.column().name());
    }

    int leafCount() {
        return leafCount;
    }

    private void readField(boolean inCollection, boolean inOptional, long parentCharacters) {
        if (path.size() == MAX_DEPTH) {
            throw in.malformed("the schema is nested deeper than the limit of " + MAX_DEPTH);
        }
        Element element = readElement();
        path.add(element.name());
        long characters = parentCharacters + element.name().length() + 1;
        pathCharacters += characters;
        if (pathCharacters > MAX_PATH_CHARACTERS) {
            throw in.malformed("the fields' dotted names are over the limit of " + MAX_PATH_CHARACTERS + " characters");
        }

        boolean nullable = inOptional || element.repetition() != REQUIRED;
        boolean repeated = element.repetition() == REPEATED;
        boolean isLeaf = element.children() == 0 && element.type().physical() != PhysicalType.NONE;
        if (inCollection) {
            fieldIds.add(element.fieldId(), null);
        } else {
            // Ids past any leaf's are free for the fields that have no chunk of their own.
            int id = isLeaf ? leafCount : MAX_FIELDS + fields.size();
            Column column = new Column(id, path, (repeated ? "repeated " : "") + element.type());
            fields.put(id, new Field(column, element.type(), isLeaf && !repeated ? id : Field.NOT_A_SCALAR, nullable));
            fieldIds.add(element.fieldId(), column);
        }
        if (isLeaf) {
            leafCount++;
            String dotted = String.join(".", path);
            if (!leafNames.add(dotted)) {
                sharedLeafNames.add(dotted);
            }
        }
        boolean isCollection = repeated || element.type().annotation().kind() == Annotation.Kind.COLLECTION;
        for (int left = element.children(); left > 0; left--) {
            readField(inCollection || isCollection, nullable, characters);
        }
        path.remove(path.size() - 1);
    }

    private Element readElement() {
        if (elementsLeft-- == 0) {
            throw in.malformed("the schema ends before all its groups are complete");
        }
        String name = null;
        Annotation logical = null;
        int physical = -1;
        int repetition = -1;
        int converted = -1;
        int fixedLength = 0;
        int children = 0;
        int scale = 0;
        int precision = 0;
        int fieldId = FieldIds.NONE;
        for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
            switch (field) {
                case 1 * ID + I32 -> physical = in.readInt();
                case 2 * ID + I32 -> fixedLength = in.readInt();
                case 3 * ID + I32 -> repetition = in.readInt();
                case 4 * ID + BINARY -> name = in.readString();
                case 5 * ID + I32 -> children = in.readInt();
                case 6 * ID + I32 -> converted = in.readInt();
                case 7 * ID + I32 -> scale = in.readInt();
                case 8 * ID + I32 -> precision = in.readInt();
                case 9 * ID + I32 -> fieldId = in.readInt();
                case 10 * ID + STRUCT -> logical = Annotation.read(in);
                default -> in.skip(field);
            }
        }
        if (name == null || children < 0) {
            throw in.malformed("a field has no name, or a negative number of children");
        }
        if (physical != -1 && PhysicalType.of(physical) == PhysicalType.NONE) {
            throw in.malformed("unknown physical type " + physical);
        }
        if (logical == null) {
            logical = converted == -1 ? Annotation.NONE : Annotation.ofConvertedType(converted, precision, scale);
        }
        // Some writers give their groups a physical type.
        PhysicalType stored = children > 0 ? PhysicalType.NONE : PhysicalType.of(physical);
        return new Element(name, new ValueType(stored, fixedLength, logical), repetition, children, fieldId);
    }
}
