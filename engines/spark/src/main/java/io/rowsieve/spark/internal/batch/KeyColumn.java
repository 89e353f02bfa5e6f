package io.rowsieve.spark.internal.batch;

import io.rowsieve.spark.internal.catalyst.Formulas;
import io.rowsieve.spark.internal.release.Release;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.columnar.BINARY;
import org.apache.spark.sql.execution.columnar.STRING;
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
        if (!(withoutWidening(key) instanceof Attribute column) || storageOf(column.dataType()) == null) {
            return Optional.empty();
        }
        KeyColumn bare = of(Formulas.ordinalOf(column, columns), column.dataType());
        boolean asLong = bare.asLong || key.dataType() instanceof LongType;
        return bare.ordinal < 0
                ? Optional.empty()
                : Optional.of(new KeyColumn(bare.ordinal, bare.type, bare.storage, asLong, runtimeHashed));
    }

    /** Takes a type that filters take. */
    public static KeyColumn of(int ordinal, DataType type) {
        Storage storage = Objects.requireNonNull(storageOf(type));
        boolean asLong = storage == Storage.LONG || storage == Storage.SHORT_DECIMAL;
        return new KeyColumn(ordinal, type, storage, asLong, /* runtimeHashed= */ false);
    }

    /** Matches every part of a key that is not hashed, or gives nothing. */
    static Optional<List<KeyColumn>> matchAll(List<? extends Expression> key, Seq<Attribute> columns) {
        return Optional.of(key.stream()
                        .flatMap(part -> match(part, columns, /* runtimeHashed= */ false).stream())
                        .toList())
                .filter(parts -> parts.size() == key.size());
    }

    static Expression withoutWidening(Expression key) {
        return key instanceof Cast cast && widensInteger(cast) ? withoutWidening(cast.child()) : key;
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
    KeyColumn at(int newOrdinal) {
        return new KeyColumn(newOrdinal, type, storage, asLong, runtimeHashed);
    }
}
