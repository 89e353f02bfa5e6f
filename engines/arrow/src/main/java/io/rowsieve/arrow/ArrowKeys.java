package io.rowsieve.arrow;

import io.rowsieve.Keys;
import io.rowsieve.Memory;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/**
 * Views Arrow vectors as {@link Keys}, nulls included.
 *
 * <p>A key is the value as Arrow stores it: a date or a timestamp is its count of days or time units, and a
 * boolean is 0 or 1. An unsigned 32- or 64-bit integer is {@link Keys#unsigned()}.
 *
 * <p><b>Arrow owns the memory, and a view does not keep it alive.</b> Do not use the keys once the vector has been
 * closed, cleared, transferred, reloaded or grown. Arrow frees memory without telling the JVM, so such a use cannot be
 * detected and reads freed memory. Wrap each batch anew.
 *
 * <p>The methods are safe from any thread while no other thread changes the vector.
 */
public final class ArrowKeys {
    private ArrowKeys() {}

    /**
     * Views the rows up to the vector's value count, with no copy.
     *
     * @throws IllegalArgumentException if the vector's type has no key form, or if it holds dictionary ids
     * @throws UnsupportedOperationException before JDK 22, if a buffer holds 2 GiB or more
     */
    public static Keys wrap(ValueVector vector) {
        // Hashing the ids in place of the values would drop matching rows without any sign.
        if (vector.getField().getDictionary() != null) {
            throw new IllegalArgumentException(
                    "vector '" + vector.getName() + "' holds dictionary ids; pass its dictionary too");
        }
        return stored(vector);
    }

    /**
     * Views a vector that may be dictionary-encoded, with no copy, and looks its dictionary up if it is. An
     * {@code ArrowReader} is such a provider.
     *
     * @throws IllegalArgumentException if the type has no key form, or if the provider lacks the dictionary
     */
    public static Keys wrap(ValueVector vector, DictionaryProvider dictionaries) {
        DictionaryEncoding encoding = vector.getField().getDictionary();
        if (encoding == null) {
            return stored(vector);
        }
        Dictionary dictionary = dictionaries.lookup(encoding.getId());
        if (dictionary == null) {
            throw new IllegalArgumentException("vector '" + vector.getName() + "' needs dictionary " + encoding.getId()
                    + ", which the provider does not have");
        }
        return wrap(vector, dictionary);
    }

    /**
     * Views dictionary ids and their entries, with no copy. A row is null if its id or its entry is.
     *
     * @throws IllegalArgumentException if the ids are not integers or belong to another dictionary, or if the entries'
     *     type has no key form
     */
    public static Keys wrap(ValueVector ids, Dictionary dictionary) {
        if (!(ids instanceof BaseIntVector)) {
            throw new IllegalArgumentException(
                    "dictionary ids are integers, but vector '" + ids.getName() + "' is " + ids.getMinorType());
        }
        DictionaryEncoding encoding = ids.getField().getDictionary();
        long given = dictionary.getEncoding().getId();
        if (encoding != null && encoding.getId() != given) {
            throw new IllegalArgumentException(
                    "vector '" + ids.getName() + "' needs dictionary " + encoding.getId() + ", not " + given);
        }
        return Keys.dictionary(stored(ids), stored(dictionary.getVector()));
    }

    /**
     * Copies strings or binary values to the heap, for keys that must outlive the vector.
     */
    public static Keys copyOf(VariableWidthFieldVector vector) {
        byte[][] values = new byte[vector.getValueCount()][];
        for (int row = 0; row < values.length; row++) {
            if (!vector.isNull(row)) {
                values[row] = vector.get(row);
            }
        }
        return Keys.copyOf(values);
    }

    private static Keys stored(ValueVector vector) {
        if (vector instanceof ExtensionTypeVector<?> extension) {
            return stored(extension.getUnderlyingVector());
        }
        if (vector instanceof RunEndEncodedVector runs) {
            return runs(runs);
        }
        return values(vector).withValidity(ArrowBuffers.bitmap(vector, vector.getValidityBuffer()));
    }

    private static Keys values(ValueVector vector) {
        return switch (vector.getMinorType()) {
            case TINYINT -> Keys.narrowInts(ArrowBuffers.values(vector, Byte.BYTES), Byte.BYTES, true);
            case UINT1 -> Keys.narrowInts(ArrowBuffers.values(vector, Byte.BYTES), Byte.BYTES, false);
            case SMALLINT -> Keys.narrowInts(ArrowBuffers.values(vector, Short.BYTES), Short.BYTES, true);
            case UINT2 -> Keys.narrowInts(ArrowBuffers.values(vector, Short.BYTES), Short.BYTES, false);
            case BIT -> Keys.booleans(ArrowBuffers.bitmap(vector, vector.getDataBuffer()), vector.getValueCount());
            case UINT4 -> Keys.ints(ArrowBuffers.values(vector, Integer.BYTES)).unsigned();
            case UINT8 -> Keys.longs(ArrowBuffers.values(vector, Long.BYTES)).unsigned();
            case INT, DATEDAY, TIMESEC, TIMEMILLI -> Keys.ints(ArrowBuffers.values(vector, Integer.BYTES));
            case BIGINT,
                    DATEMILLI,
                    TIMEMICRO,
                    TIMENANO,
                    DURATION,
                    TIMESTAMPSEC,
                    TIMESTAMPMILLI,
                    TIMESTAMPMICRO,
                    TIMESTAMPNANO,
                    TIMESTAMPSECTZ,
                    TIMESTAMPMILLITZ,
                    TIMESTAMPMICROTZ,
                    TIMESTAMPNANOTZ -> Keys.longs(ArrowBuffers.values(vector, Long.BYTES));
            case FLOAT4 -> Keys.floats(ArrowBuffers.values(vector, Float.BYTES));
            case FLOAT8 -> Keys.doubles(ArrowBuffers.values(vector, Double.BYTES));
            case FLOAT2, FIXEDSIZEBINARY -> fixedWidth((BaseFixedWidthVector) vector);
            case VARCHAR, VARBINARY -> variableWidth(vector, Integer.BYTES);
            case LARGEVARCHAR, LARGEVARBINARY -> variableWidth(vector, Long.BYTES);
            case VIEWVARCHAR, VIEWVARBINARY -> views((BaseVariableWidthViewVector) vector);
            case DECIMAL -> decimals((DecimalVector) vector);
            case DECIMAL256 -> throw refusal(vector, "a key has at most 128 bits; cast it first");
            default -> throw refusal(vector, "the type has no key form");
        };
    }

    private static Keys decimals(DecimalVector vector) {
        return Keys.decimals(
                ArrowBuffers.values(vector, DecimalVector.TYPE_WIDTH), vector.getPrecision(), vector.getScale());
    }

    private static Keys views(BaseVariableWidthViewVector vector) {
        Memory[] buffers = vector.getDataBuffers().stream()
                .map(buffer -> ArrowBuffers.view(vector, buffer, buffer.capacity()))
                .toArray(Memory[]::new);
        return Keys.views(ArrowBuffers.values(vector, BaseVariableWidthViewVector.ELEMENT_SIZE), buffers);
    }

    private static Keys runs(RunEndEncodedVector vector) {
        if (vector.getValuesVector() == null) {
            throw refusal(vector, "it has no vector of values");
        }
        Keys keys = Keys.runs(stored(vector.getRunEndsVector()), wrap(vector.getValuesVector()));
        if (keys.size() < vector.getValueCount()) {
            throw refusal(vector, "its runs cover " + keys.size() + " of its " + vector.getValueCount() + " rows");
        }
        return keys.slice(0, vector.getValueCount());
    }

    private static Keys fixedWidth(BaseFixedWidthVector vector) {
        return Keys.fixedWidth(ArrowBuffers.values(vector, vector.getTypeWidth()), vector.getTypeWidth());
    }

    private static Keys variableWidth(ValueVector vector, int offsetWidth) {
        long rows = vector.getValueCount();
        if (rows == 0) {
            // An empty vector need not have its one offset.
            return Keys.copyOf(new byte[0][]);
        }
        Memory offsets = ArrowBuffers.view(vector, vector.getOffsetBuffer(), (rows + 1) * offsetWidth);
        boolean large = offsetWidth == Long.BYTES;
        long end = large ? offsets.getLong(rows * offsetWidth) : offsets.getInt(rows * offsetWidth);
        Memory data = ArrowBuffers.view(vector, vector.getDataBuffer(), end);
        return large ? Keys.largeBinary(offsets, data) : Keys.binary(offsets, data);
    }

    private static IllegalArgumentException refusal(ValueVector vector, String reason) {
        return new IllegalArgumentException(
                "cannot wrap vector '" + vector.getName() + "' of type " + vector.getMinorType() + ": " + reason);
    }
}
