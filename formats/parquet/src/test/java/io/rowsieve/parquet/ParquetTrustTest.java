package io.rowsieve.parquet;

import static io.rowsieve.parquet.Verdicts.prune;
import static io.rowsieve.tests.support.ParquetFiles.column;
import static io.rowsieve.tests.support.ParquetFiles.editChunks;
import static io.rowsieve.tests.support.ParquetFiles.editFooter;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.rowsieve.MalformedDataException;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.tests.support.ParquetFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.apache.parquet.crypto.ColumnEncryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.IEEE754TotalOrder;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which statistics and filters are believed. Each file is one row group, its footer edited as some writer has it. */
@Tag("once")
class ParquetTrustTest {
    @Test
    void deprecatedBoundsCountOnlyWhereTheOrderIsSigned() {
        byte[] signed = withStatistics(column("required int32 x", -1, 1), deprecated(int32(-1), int32(1)));
        assertKept(signed, "x = -1");
        assertSkipped(signed, "x > 1");

        byte[] unsigned = column("required int32 x (INTEGER(32,false))", 1, -1);
        assertKept(withStatistics(unsigned, deprecated(int32(1), int32(5))), "x > 5", "type's order");

        // Compared as signed bytes, 128 comes before 1.
        byte[] decimal =
                column("required fixed_len_byte_array(2) x (DECIMAL(4,0))", bytes(0, 1), bytes(0, 0x80), bytes(1, 0));
        assertKept(withStatistics(decimal, deprecated(bytes(0, 0x80), bytes(1, 0))), "x = 1", "type's order");

        byte[] text = column("required binary x (STRING)", "aé", "az", "b");
        assertKept(withStatistics(text, deprecated(bytes('a', 0xc3, 0xa9), bytes('b'))), "x = 'az'", "type's order");
    }

    @Test
    void currentBoundsNeedADeclaredOrder() {
        byte[] text = column("required binary x (STRING)", "b", "c");
        assertSkipped(text, "x < 'b'");
        assertKept(editFooter(text, FileMetaData::unsetColumn_orders), "x < 'b'", "type's order");
        assertKept(editFooter(text, ParquetTrustTest::declareTotalOrder), "x < 'b'", "type's order");

        byte[] reals = withStatistics(column("required double x", 1.0, 2.0), bounds(float64(1), float64(2)));
        assertSkipped(editFooter(reals, ParquetTrustTest::declareTotalOrder), "x < 1");
    }

    @Test
    void nanMayHideOutsideTheBoundsUnlessItIsCounted() {
        byte[] file = column("required double x", 1.0, Double.NaN);
        byte[] uncounted = withStatistics(file, bounds(float64(1), float64(1)));
        assertKept(uncounted, "x > 5");
        assertKept(uncounted, "x <> 1");
        assertKept(uncounted, "x < 1");
        assertSkipped(uncounted, "x BETWEEN -1 AND 0");
        assertKept(withStatistics(file, bounds(float64(1), float64(1)).setNan_count(1)), "x > 5");
        assertSkipped(withStatistics(file, bounds(float64(1), float64(1)).setNan_count(0)), "x > 5");
        assertKept(withStatistics(file, bounds(float64(7), float64(Double.NaN))), "x = 1");
    }

    @Test
    void eitherZeroStandsForBoth() {
        byte[] negative = column("required double x", -0.0);
        assertKept(withStatistics(negative, bounds(float64(0.0), float64(0.0))), "x = -0.0");
        assertKept(withStatistics(negative, bounds(float64(-0.0), float64(-0.0))), "x >= 0.0");
        assertKept(column("required float x", -1f, -0f, 1f), "x = 0");
    }

    @Test
    void nullCountsAreBelievedOnlyWhenGivenAndConsistent() {
        byte[] file = column("optional int32 x", 1, null);
        assertKept(withStatistics(file, bounds(int32(1), int32(1))), "x IS NULL");
        assertKept(withStatistics(file, bounds(int32(1), int32(1)).setNull_count(2)), "x = 1");
        assertKept(withStatistics(file, new Statistics().setNull_count(1)), "x = 1");
        assertSkipped(column("optional int32 x", 1, 2), "x IS NULL");
        assertSkipped(column("optional int32 x", null, null), "x IS NOT NULL");
        assertSkipped(withStatistics(column("required int32 x", 1), null), "x IS NULL");
    }

    @Test
    void countsThatDisagreeVoidTheChunksIndexes() {
        byte[] optional = column("optional double x", 1.0, null);
        Statistics ones = bounds(float64(1), float64(1));
        assertSkipped(withStatistics(optional, ones.deepCopy().setNull_count(1).setNan_count(1)), "x = 5");
        for (Statistics impossible : List.of(
                ones.deepCopy().setNull_count(3),
                ones.deepCopy().setNull_count(2),
                ones.deepCopy().setNull_count(-2),
                ones.deepCopy().setNull_count(1).setNan_count(2))) {
            assertKept(withStatistics(optional, impossible), "x = 5", "contradicts");
        }
        assertKept(
                withStatistics(column("required double x", 1.0, 1.0), ones.setNull_count(1)), "x = 5", "contradicts");
    }

    @Test
    void aStaleTotalOfRowsIsNotedAndTheGroupsAreBelieved() {
        for (long total : new long[] {0, 1, 3}) {
            byte[] file = editFooter(column("required int32 x", 1, 9), footer -> footer.setNum_rows(total));
            assertEquals(2, prune(file, "x = 9").rowsToRead());
            assertKept(file, "x = 9", "hold 2 rows, but the footer counts " + total);
            assertSkipped(file, "x = 5");
        }
    }

    @Test
    void boundsThatAreNoValuesOfTheTypeAreIgnored() {
        assertKept(withStatistics(column("required int64 x", 1L), bounds(int32(5), int32(6))), "x = 1", "no value");
        assertKept(withStatistics(column("required int32 x", 1), bounds(int32(6), int32(5))), "x = 1", "above");

        // A byte that was sign-extended by mistake is still read as 238.
        byte[] widened = column("required int32 x (INTEGER(8,false))", -18);
        assertKept(withStatistics(widened, bounds(int32(-18), int32(-18))), "x = 238", "no value");

        Statistics large = bounds(int32(100), int32(100));
        assertKept(withStatistics(column("required int32 x (DECIMAL(2,1))", 1), large), "x = 0.2", "no value");
        Statistics negative = bounds(int32(-1), int32(-1));
        assertKept(withStatistics(column("required int32 x (TIME(MILLIS,true))", 1), negative), "x = 2", "no value");
        byte[] fixed = column("required fixed_len_byte_array(1) x", bytes(1));
        assertKept(withStatistics(fixed, bounds(bytes(5, 5), bytes(6, 6))), "x = X'02'", "no value");
        byte[] narrow = column("required fixed_len_byte_array(1) x (DECIMAL(2,0))", bytes(1));
        assertKept(withStatistics(narrow, bounds(bytes(5), bytes(100))), "x = 1", "no value");

        byte[] decimal = column("required binary x (DECIMAL(9,0))", bytes(1, 0));
        Statistics cut = bounds(bytes(1), bytes(2)).setIs_max_value_exact(false);
        assertKept(withStatistics(decimal, cut), "x = 256", "cut short");
    }

    @Test
    void convertedTypesStandInForLogicalOnes() {
        for (ColumnKind kind : ColumnKind.FILTERED) {
            if (kind.annotation().contains("NANOS") || kind.annotation().equals("UUID")) {
                continue; // These have no converted type.
            }
            ColumnKind.Cell low = kind.values().apply(-50);
            ColumnKind.Cell high = kind.values().apply(50);
            byte[] file = editFooter(
                    column(kind.declare("required", "x").replace(";", ""), low.stored(), high.stored()),
                    footer -> footer.schema.forEach(SchemaElement::unsetLogicalType));
            assertKept(file, "x = " + low.literal());
            assertKept(file, "x = " + high.literal());
            assertSkipped(file, "x < " + low.literal());
            assertSkipped(file, "x = " + kind.values().apply(10).literal());
        }
    }

    @Test
    void typesWithoutAnOrderAreJudgedForNullsOnly() {
        Map.of(
                        "int96 x", new byte[12],
                        "fixed_len_byte_array(12) x (INTERVAL)", new byte[12],
                        "fixed_len_byte_array(2) x (FLOAT16)", new byte[2])
                .forEach((field, value) -> {
                    byte[] file = column("required " + field, value);
                    assertKept(file, "x = X'0102'", "cannot be compared");
                    assertSkipped(file, "x IS NULL");
                });
    }

    @Test
    void listsAndStructsAreKept() {
        String fields = "repeated int32 x; optional group s { required int32 a; }"
                + " optional group l (LIST) { repeated group list { required int32 element; } }";
        byte[] file = ParquetFiles.write(fields, 2, 2, options -> {}, (row, i) -> {
            if (i == 0) {
                row.append("x", 1).append("x", 2).addGroup("s").append("a", 1);
            }
        });
        for (String predicate : List.of("x = 7", "x IS NULL", "l IS NOT NULL", "s IS NULL", "s.a IS NULL")) {
            assertKept(file, predicate);
        }
        assertSkipped(file, "s.a = 2");
        assertThrows(IllegalArgumentException.class, () -> prune(file, "l.list.element = 1"));
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.spark.legacyDateTime, ''",
        "org.apache.spark.version, 2.4.8",
        "org.apache.spark.sql.parquet.row.metadata, {}",
        "writer.date.proleptic, false"
    })
    void oldDatesOfTheHybridCalendarAreNotJudged(String key, String value) {
        // Spark reads this day as 1500-01-01; in the proleptic calendar it is 1500-01-10.
        byte[] oldDate = column("required int32 x (DATE)", -171_655);
        assertSkipped(withKey(oldDate, "org.apache.spark.version", "3.5.1"), "x = DATE '1500-01-01'");
        assertKept(withKey(oldDate, key, value), "x = DATE '1500-01-01'", "Julian");

        String timestamp = "required int64 x (TIMESTAMP(MICROS,true))";
        String in1850 = "x = TIMESTAMP '1850-01-01 00:00:00'";
        assertKept(withKey(column(timestamp, -3_786_825_178_000_000L), key, value), in1850, "Julian");
        assertSkipped(withKey(column(timestamp, 0L), key, value), in1850);
    }

    @Test
    void anEncryptedColumnIsKeptAndAnEncryptedFooterRefused() {
        byte[] plainFooter = encrypted(FileEncryptionProperties.builder("test footer key!".getBytes(UTF_8))
                .withPlaintextFooter());
        assertKept(plainFooter, "secret = 7", "encrypted");
        assertSkipped(plainFooter, "x = 7");

        byte[] hiddenFooter = encrypted(FileEncryptionProperties.builder("test footer key!".getBytes(UTF_8)));
        MalformedDataException error = assertThrows(MalformedDataException.class, () -> prune(hiddenFooter, "x = 7"));
        assertTrue(error.problem().contains("encrypted"), error.problem());
    }

    private static byte[] encrypted(FileEncryptionProperties.Builder encryption) {
        ColumnEncryptionProperties secret = ColumnEncryptionProperties.builder("secret")
                .withKey("test column key!".getBytes(UTF_8))
                .build();
        return ParquetFiles.write(
                "required int32 x; required int32 secret;",
                2,
                2,
                options -> options.withEncryption(encryption
                        .withEncryptedColumns(Map.of(ColumnPath.get("secret"), secret))
                        .build()),
                (row, i) -> row.append("x", 10 * i).append("secret", 10 * i));
    }

    private static void assertKept(byte[] file, String predicate) {
        assertKept(file, predicate, "");
    }

    private static void assertKept(byte[] file, String predicate, String note) {
        FileSelection selection = prune(file, predicate);
        assertEquals(List.of(0), Verdicts.kept(selection), predicate);
        assertTrue(selection.notes().toString().contains(note), predicate + ": " + selection.notes());
    }

    private static void assertSkipped(byte[] file, String predicate) {
        FileSelection selection = prune(file, predicate);
        assertEquals(List.of(), Verdicts.kept(selection), predicate + ": " + selection.notes());
    }

    private static void declareTotalOrder(FileMetaData footer) {
        footer.setColumn_orders(List.of(ColumnOrder.IEEE_754_TOTAL_ORDER(new IEEE754TotalOrder())));
    }

    private static byte[] withKey(byte[] file, String key, String value) {
        return editFooter(file, footer -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    }

    private static byte[] withStatistics(byte[] file, Statistics statistics) {
        return editChunks(file, chunk -> chunk.setStatistics(statistics));
    }

    private static Statistics bounds(byte[] min, byte[] max) {
        return new Statistics().setMin_value(min).setMax_value(max);
    }

    private static Statistics deprecated(byte[] min, byte[] max) {
        return new Statistics().setMin(min).setMax(max);
    }

    private static byte[] int32(int value) {
        return ByteBuffer.allocate(4)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }

    private static byte[] float64(double value) {
        return ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putDouble(value)
                .array();
    }

    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }
}
