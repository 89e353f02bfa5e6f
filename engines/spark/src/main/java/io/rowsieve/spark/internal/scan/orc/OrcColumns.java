package io.rowsieve.spark.internal.scan.orc;

import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.PrunableFile;
import io.rowsieve.spark.internal.release.Release;
import io.rowsieve.spark.internal.skip.FileColumn;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcConf;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.StringType;

/** Finds the columns of an ORC file that Spark reads for the scan's, where it gives their values as they are. */
final class OrcColumns {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), ?(\\d+)\\)");
    private static final Map<String, Integer> BITS = Map.of("tinyint", 8, "smallint", 16, "int", 32, "bigint", 64);

    private final List<Column> named;
    private final boolean caseSensitive;

    OrcColumns(PrunableFile file, Configuration hadoop) {
        List<Column> top = file.columns().stream()
                .filter(column -> column.path().size() == 1)
                .toList();
        // Hive's old files are matched by position, and its transactional ones hold the table's columns in a struct.
        boolean goesByName = !OrcConf.FORCE_POSITIONAL_EVOLUTION.getBoolean(hadoop)
                && top.stream()
                        .map(Column::name)
                        .noneMatch(name -> name.startsWith("_col") || name.equalsIgnoreCase("originalTransaction"));
        named = goesByName ? top : List.of();
        caseSensitive = OrcConf.IS_SCHEMA_EVOLUTION_CASE_SENSITIVE.getBoolean(hadoop);
    }

    Optional<FileColumn> find(String name, DataType table) {
        List<Column> matches = named.stream()
                .filter(column -> caseSensitive
                        ? column.name().equals(name)
                        : column.name().toLowerCase(Locale.ROOT).equals(name.toLowerCase(Locale.ROOT)))
                .toList();
        // Spark reads every date of ORC as one of the hybrid calendar.
        return matches.size() == 1 && isReadAsItIs(matches.get(0).type(), table)
                ? Optional.of(new FileColumn(matches.get(0).path(), table instanceof DateType))
                : Optional.empty();
    }

    /** Timestamps pass through the JVM's time zone, a float becomes a double by way of text, and a char is trimmed. */
    private static boolean isReadAsItIs(String stored, DataType table) {
        Matcher decimal = DECIMAL.matcher(stored);
        if (decimal.matches()) {
            return FileColumn.fits(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)), table);
        }
        Integer bits = BITS.get(stored);
        if (bits != null) {
            return FileColumn.fits(bits, table);
        }
        return switch (stored.startsWith("varchar(") ? "string" : stored) {
            case "string" -> table instanceof StringType text && Release.comparesBytes(text);
            case "binary" -> table instanceof BinaryType;
            case "date" -> table instanceof DateType;
            case "float" -> table instanceof FloatType;
            case "double" -> table instanceof DoubleType;
            default -> false;
        };
    }
}
