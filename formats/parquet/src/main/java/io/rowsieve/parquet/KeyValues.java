package io.rowsieve.parquet;

import static io.rowsieve.parquet.ThriftCursor.BINARY;
import static io.rowsieve.parquet.ThriftCursor.ID;
import static io.rowsieve.parquet.ThriftCursor.STOP;
import static io.rowsieve.parquet.ThriftCursor.STRUCT;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * What the footer's list of keys and values says about the indexes.
 *
 * @param hybridCalendar whether Spark or Hive counted old dates in the Julian calendar. Those engines shift such values
 *     as they read them, so the stored bounds and filters describe other values than a query sees
 * @param originalWriters whose indexes a rewriter copied, if one did
 * @param fromArrow whether a library of Arrow's family left its schema. Tools that copy a file copy that too
 * @param fromJavaRecords whether a program that writes rows through parquet-java left its mark
 */
record KeyValues(boolean hybridCalendar, @Nullable String originalWriters, boolean fromArrow, boolean fromJavaRecords) {
    static final KeyValues NONE = new KeyValues(false, null, false, false);

    static KeyValues read(ThriftCursor in) {
        String originalWriters = null;
        boolean marked = false;
        boolean fromArrow = false;
        boolean byJavaModel = false;
        boolean bySpark = false;
        boolean bySpark3OrLater = false;
        for (int left = in.readListSize(STRUCT); left > 0; left--) {
            String key = "";
            String value = "";
            for (int field = in.firstField(); field != STOP; field = in.nextField(field)) {
                switch (field) {
                    case 1 * ID + BINARY -> key = readText(in);
                    case 2 * ID + BINARY -> value = readText(in);
                    default -> in.skip(field);
                }
            }
            switch (key) {
                case "original.created.by" -> originalWriters = value;
                case "ARROW:schema" -> fromArrow = true;
                case "writer.model.name", "iceberg.schema" -> byJavaModel = true;
                case "org.apache.spark.legacyDateTime" -> marked = true;
                case "writer.date.proleptic" -> marked |= !value.equals("true");
                case "org.apache.spark.sql.parquet.row.metadata" -> bySpark = true;
                case "org.apache.spark.version" -> {
                    bySpark = true;
                    bySpark3OrLater = !value.startsWith("2.");
                }
                default -> {}
            }
        }
        return new KeyValues(
                marked || (bySpark && !bySpark3OrLater), originalWriters, fromArrow, byJavaModel || bySpark);
    }

    private static String readText(ThriftCursor in) {
        byte[] text = in.readBinary();
        return text == null ? "" : new String(text, UTF_8);
    }
}
