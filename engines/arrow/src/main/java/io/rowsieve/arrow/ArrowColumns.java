package io.rowsieve.arrow;

import io.rowsieve.predicate.table.ColumnType;
import io.rowsieve.predicate.table.TableSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The fields of an Arrow schema that a predicate can name, with what their values mean. */
final class ArrowColumns {
    /** Where Arrow's readers of Parquet and of Iceberg put a field's id. */
    private static final String FIELD_ID = "PARQUET:field_id";

    /**
     * A column, by its field's place in the schema and in each struct below.
     *
     * @param refusal why it cannot be read at all, or null
     */
    record Place(
            List<Integer> path, ColumnType type, @Nullable String refusal) {}

    private final DictionaryProvider dictionaries;
    private final TableSchema.Builder schema = TableSchema.builder();
    private final List<Place> places = new ArrayList<>();

    ArrowColumns(Schema fields, DictionaryProvider dictionaries) {
        this.dictionaries = dictionaries;
        add(fields.getFields(), List.of(), List.of());
    }

    TableSchema toSchema() {
        return schema.build();
    }

    Place get(int column) {
        return places.get(column);
    }

    private void add(List<Field> fields, List<String> outerNames, List<Integer> outerPath) {
        for (int at = 0; at < fields.size(); at++) {
            Field field = fields.get(at);
            List<String> names = appended(outerNames, field.getName() == null ? "" : field.getName());
            List<Integer> path = appended(outerPath, at);
            ColumnType type = typeOf(field);
            Place place =
                    type == null ? new Place(path, ColumnType.OTHER, refusalOf(field)) : new Place(path, type, null);
            String id = field.getMetadata().getOrDefault(FIELD_ID, "");
            schema.add(names, place.type(), id.matches("\\d{1,9}") ? Integer.parseInt(id) : -1);
            places.add(place);
            if (field.getType() instanceof ArrowType.Struct && field.getDictionary() == null) {
                add(field.getChildren(), names, path);
            }
        }
    }

    private String refusalOf(Field field) {
        if (field.getDictionary() == null) {
            return "its type, " + field.getType() + ", does not show which rows are null";
        }
        long id = field.getDictionary().getId();
        return dictionaries.lookup(id) == null
                ? "it needs dictionary " + id + ": bind with a provider that has it"
                : "the entries of its dictionary have no order";
    }

    /** Returns null where not even the nulls are known: a union keeps them in its members, and ids in their entries. */
    private @Nullable ColumnType typeOf(Field field) {
        if (field.getDictionary() != null) {
            Dictionary dictionary = dictionaries.lookup(field.getDictionary().getId());
            ColumnType entries = dictionary == null
                    ? null
                    : typeOf(dictionary.getVector().getField().getType());
            return ColumnType.OTHER.equals(entries) ? null : entries;
        }
        return field.getType() instanceof ArrowType.RunEndEncoded
                ? typeOf(field.getChildren().get(1))
                : typeOf(field.getType());
    }

    private static @Nullable ColumnType typeOf(ArrowType type) {
        if (type instanceof ArrowType.ExtensionType extension) {
            // Its order need not be that of its storage.
            return typeOf(extension.storageType()) == null ? null : ColumnType.OTHER;
        }
        return switch (type.getTypeID()) {
            case Bool -> ColumnType.BOOLEAN;
            case Int -> integerOf((ArrowType.Int) type);
            case Time, Duration -> ColumnType.INTEGER;
            case FloatingPoint ->
                switch (((ArrowType.FloatingPoint) type).getPrecision()) {
                    case SINGLE -> ColumnType.FLOAT;
                    case DOUBLE -> ColumnType.DOUBLE;
                    case HALF -> ColumnType.OTHER;
                };
            case Decimal -> decimalOf((ArrowType.Decimal) type);
            case Date ->
                ((ArrowType.Date) type).getUnit() == DateUnit.DAY
                        ? ColumnType.DATE
                        : ColumnType.timestamp(TimeUnit.MILLISECONDS);
            case Timestamp -> timestampOf((ArrowType.Timestamp) type);
            case Utf8, LargeUtf8, Utf8View, Binary, LargeBinary, BinaryView, FixedSizeBinary -> ColumnType.BYTES;
            case Union -> null;
            default -> ColumnType.OTHER;
        };
    }

    private static ColumnType integerOf(ArrowType.Int type) {
        return type.getBitWidth() == Long.SIZE && !type.getIsSigned() ? ColumnType.UNSIGNED_LONG : ColumnType.INTEGER;
    }

    private static ColumnType decimalOf(ArrowType.Decimal type) {
        boolean fits = type.getBitWidth() == 2 * Long.SIZE
                && type.getPrecision() <= 38
                && type.getScale() >= 0
                && type.getScale() <= Byte.MAX_VALUE;
        return fits ? ColumnType.decimal(type.getPrecision(), type.getScale()) : ColumnType.OTHER;
    }

    private static ColumnType timestampOf(ArrowType.Timestamp type) {
        TimeUnit unit = switch (type.getUnit()) {
            case SECOND -> TimeUnit.SECONDS;
            case MILLISECOND -> TimeUnit.MILLISECONDS;
            case MICROSECOND -> TimeUnit.MICROSECONDS;
            case NANOSECOND -> TimeUnit.NANOSECONDS;
        };
        boolean hasZone = type.getTimezone() != null && !type.getTimezone().isEmpty();
        return hasZone ? ColumnType.instant(unit) : ColumnType.timestamp(unit);
    }

    private static <T> List<T> appended(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
