package io.rowsieve.spark.internal.batch;

import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Where a batch holds a key, and in which form the filter expects it.
 *
 * @param type the column's own type
 * @param asLong whether the key takes eight bytes; {@code xxhash64} tells an int from an equal bigint
 * @param runtimeHashed whether the filter holds {@code xxhash64(key)}, as a runtime join filter does
 */
public record KeyColumn(int ordinal, DataType type, Storage storage, boolean asLong, boolean runtimeHashed)
        implements Serializable {

    /** Which getter of a column vector gives the key. Only predicates read the first two kinds. */
    public enum Storage {
        BOOLEAN,
        FLOATING_POINT,
        BYTE,
        SHORT,
        INT,
        LONG,
        SHORT_DECIMAL,
        LONG_DECIMAL,
        STRING,
        BINARY;

        boolean isBytes() {
            return this == LONG_DECIMAL || this == STRING || this == BINARY;
        }
    }

    private static final Map<DataType, Storage> STORAGE_OF_PLAIN_TYPE = Map.of(
            DataTypes.ByteType, Storage.BYTE,
            DataTypes.ShortType, Storage.SHORT,
            DataTypes.IntegerType, Storage.INT,
            DataTypes.DateType, Storage.INT,
            DataTypes.LongType, Storage.LONG,
            DataTypes.TimestampType, Storage.LONG,
            DataTypes.TimestampNTZType, Storage.LONG,
            DataTypes.BinaryType, Storage.BINARY);

    /** Matches one of {@code columns}, bare or under the widening cast that a join of int with bigint adds. */
    public static Optional<KeyColumn> match(Expression key, Seq<Attribute> columns, boolean runtimeHashed) {
        Attribute attribute = columnIn(key).orElse(null);
        if (attribute == null) {
            return Optional.empty();
        }
        int ordinal = columns.indexWhere(column -> column.exprId().equals(attribute.exprId()));
        Storage storage = storageOf(attribute.dataType());
        if (ordinal < 0 || storage == null) {
            return Optional.empty();
        }
        boolean asLong =
                storage == Storage.LONG || storage == Storage.SHORT_DECIMAL || key.dataType() instanceof LongType;
        return Optional.of(new KeyColumn(ordinal, attribute.dataType(), storage, asLong, runtimeHashed));
    }

    /** Matches every part of a key that is not hashed, or gives nothing. */
    public static Optional<List<KeyColumn>> matchAll(List<? extends Expression> key, Seq<Attribute> columns) {
        return Optional.of(key.stream()
                        .flatMap(part -> match(part, columns, /* runtimeHashed= */ false).stream())
                        .toList())
                .filter(parts -> parts.size() == key.size());
    }

    /** Returns the column that has the key's values, if it is of a type that filters take. */
    public static Optional<Attribute> columnIn(Expression key) {
        Expression source = key instanceof Cast cast && widensInteger(cast) ? cast.child() : key;
        return source instanceof Attribute column && storageOf(column.dataType()) != null
                ? Optional.of(column)
                : Optional.empty();
    }

    private static boolean widensInteger(Cast cast) {
        DataType from = cast.child().dataType();
        DataType to = cast.dataType();
        return from instanceof IntegralType && to instanceof IntegralType && from.defaultSize() <= to.defaultSize();
    }

    static @Nullable Storage storageOf(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.precision() <= Decimal.MAX_LONG_DIGITS() ? Storage.SHORT_DECIMAL : Storage.LONG_DECIMAL;
        }
        if (type instanceof StringType string) {
            // Under another collation Spark may hash a sort key and not the bytes.
            return Release.comparesBytes(string) ? Storage.STRING : null;
        }
        return STORAGE_OF_PLAIN_TYPE.get(type);
    }

    /** The same key, in another column of a batch. */
    public KeyColumn at(int newOrdinal) {
        return new KeyColumn(newOrdinal, type, storage, asLong, runtimeHashed);
    }
}
