package io.rowsieve.spark.internal.scan.delta;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;

import io.rowsieve.spark.internal.catalyst.Values;
import io.rowsieve.spark.internal.skip.Bounds;
import io.rowsieve.spark.internal.skip.FileStatistics;
import io.rowsieve.spark.internal.skip.KnownFiles;
import io.rowsieve.spark.internal.skip.Needs;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Reads the bounds of a Delta table's files from its log. Delta drops them as it plans. */
public final class DeltaStatistics {
    /** Opening fewer files for their footers takes less time than a job does. */
    private static final int FILES_FOR_A_JOB = 16;

    /** The job goes through all the table's files, and takes about a hundredth as long for each as opening it does. */
    private static final int MAX_FILES_FOR_EACH_LISTED = 20;

    /** The driver holds a few hundred bytes for each. */
    private static final int MAX_FILES = 500_000;

    private static final int FILES_A_TASK = 50_000;

    /** Some writers pass a decimal through a double. */
    private static final int MAX_DECIMAL_DIGITS = 15;

    /** Times are cut to milliseconds, and the offsets of old time zones to minutes. */
    private static final Duration TIME_SLACK = Duration.ofMinutes(1);

    /** One of the scan's columns, and the name under which the log knows it. */
    private record Key(StructField column, String logsName) {}

    private DeltaStatistics() {}

    /** Returns what is known of the files of a relation that {@link DeltaScans#listsOneSnapshot}, by their paths. */
    public static Map<String, FileStatistics> of(HadoopFsRelation table, List<String> listed, Needs needs) {
        List<Key> keys = needs.columns().stream()
                .filter(column -> isBelieved(column.dataType())
                        && table.partitionSchema().getFieldIndex(column.name()).isEmpty())
                .flatMap(column ->
                        DeltaLake.physicalName(table, column.name()).map(name -> new Key(column, name)).stream())
                .toList();
        DeltaLake.Log log = DeltaLake.logOf(table.location());
        boolean isFree = log.hasFilesAtHand();
        boolean pays = listed.size() >= FILES_FOR_A_JOB
                && log.files() <= Math.min(MAX_FILES, (long) MAX_FILES_FOR_EACH_LISTED * listed.size());
        if (keys.isEmpty() || listed.isEmpty() || !(isFree || pays)) {
            return Map.of();
        }
        return KnownFiles.of(log.table(), keys).get(log.version(), listed, needs, isFree, () -> {
            Dataset<Row> files = log.pathsAndStatistics(table.sparkSession());
            return read(isFree ? files : files.coalesce(1 + (int) (log.files() / FILES_A_TASK)), keys, log);
        });
    }

    /** Bounds of floats are written with NaN by some writers, and without it by others. */
    private static boolean isBelieved(DataType type) {
        return type instanceof IntegralType
                || type instanceof StringType
                || type instanceof DateType
                || Values.isTimestamp(type)
                || (type instanceof DecimalType decimal && decimal.precision() <= MAX_DECIMAL_DIGITS);
    }

    /** Bounds are taken as text, since a column's type may have been widened after they were written. */
    private static Map<String, FileStatistics> read(Dataset<Row> files, List<Key> keys, DeltaLake.Log log) {
        StructType texts = new StructType();
        StructType counts = new StructType();
        for (Key key : keys) {
            texts = texts.add(key.logsName, DataTypes.StringType);
            counts = counts.add(key.logsName, DataTypes.LongType);
        }
        StructType wanted = new StructType()
                .add("numRecords", DataTypes.LongType)
                .add("minValues", texts)
                .add("maxValues", texts)
                .add("nullCount", counts);
        Map<String, FileStatistics> byPath = new HashMap<>();
        for (Row file :
                files.select(col("path"), from_json(col("stats"), wanted)).collectAsList()) {
            byPath.put(
                    log.absolutePath(file.getString(0)),
                    file.isNullAt(1) ? FileStatistics.UNKNOWN : parse(file.getStruct(1), keys));
        }
        return byPath;
    }

    private static FileStatistics parse(Row statistics, List<Key> keys) {
        Long rows = statistics.getAs(0);
        Map<String, Bounds> bounds = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            StructField column = keys.get(i).column;
            bounds.put(
                    column.name(),
                    new Bounds(
                            bound(entry(statistics, 1, i), column.dataType(), /* isUpper= */ false),
                            bound(entry(statistics, 2, i), column.dataType(), /* isUpper= */ true),
                            Bounds.Nulls.counted((Long) entry(statistics, 3, i), rows)));
        }
        return new FileStatistics(rows == null ? 0 : rows, bounds);
    }

    private static @Nullable Object entry(Row statistics, int kind, int key) {
        return statistics.isNullAt(kind) ? null : statistics.getStruct(kind).get(key);
    }

    /** Returns one of the {@link Values} that no row lies beyond, or null if there is none to be had. */
    static @Nullable Object bound(@Nullable Object entry, DataType type, boolean isUpper) {
        if (!(entry instanceof String text)) {
            return null;
        }
        try {
            if (type instanceof StringType) {
                return textBound(text, isUpper);
            } else if (type instanceof DateType) {
                return LocalDate.parse(text).toEpochDay();
            } else if (Values.isTimestamp(type)) {
                Instant time = type instanceof TimestampType
                        ? OffsetDateTime.parse(text).toInstant()
                        : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
                return TimeUnit.MILLISECONDS.toMicros(
                        time.plus(isUpper ? TIME_SLACK : TIME_SLACK.negated()).toEpochMilli());
            }
            return type instanceof DecimalType ? new BigDecimal(text) : Long.valueOf(text);
        } catch (DateTimeException | NumberFormatException | ArithmeticException ofAnotherType) {
            return null;
        }
    }

    /**
     * A bound may be a mere prefix, perhaps with a last character that is meant to follow all others, and bytes that were
     * no UTF-8 have become U+FFFD. So it is cut before the first such character, and a maximum is raised past its prefix.
     */
    private static byte @Nullable [] textBound(String text, boolean isUpper) {
        int[] prefix = text.codePoints()
                .takeWhile(point -> point != 0x7F && point != 0xFFFD && point != Character.MAX_CODE_POINT)
                .takeWhile(point -> Character.getType(point) != Character.SURROGATE)
                .toArray();
        byte[] bytes = new String(prefix, 0, prefix.length).getBytes(StandardCharsets.UTF_8);
        if (bytes.length == 0) {
            return null;
        }
        if (isUpper) {
            bytes[bytes.length - 1]++;
        }
        return bytes;
    }
}
