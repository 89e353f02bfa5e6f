package io.rowsieve.tests.fuzz;

import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.parquet.ParquetPruner;
import io.rowsieve.predicate.Column;
import io.rowsieve.predicate.ColumnRef;
import io.rowsieve.predicate.FileSelection;
import io.rowsieve.predicate.Literal;
import io.rowsieve.tests.support.ParquetFiles;
import io.rowsieve.tests.support.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.io.api.Binary;

/** Opens a Parquet file and prunes by its columns. Only opening and splitting may fail. */
public final class ParquetFuzzer {
    private static final int MAX_COLUMNS = 12;
    private static final List<Literal> LITERALS =
            List.of(Literal.of(1), Literal.of("b"), Literal.of(true), Literal.of(LocalDate.EPOCH));

    private ParquetFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        try (ParquetPruner file = openOrNull(data)) {
            if (file != null) {
                for (Column column : file.columns().stream().limit(MAX_COLUMNS).toList()) {
                    prune(file, column);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ParquetPruner openOrNull(byte[] data) throws IOException {
        try {
            ParquetPruner file =
                    data.length % 2 == 0 ? ParquetPruner.wrap(Memory.wrap(data)) : ParquetPruner.wrap(new Store(data));
            if (file.groupsOfSplit(0, data.length).length != file.rowGroups().size()) {
                throw new AssertionError("a group is in no split");
            }
            return file;
        } catch (MalformedDataException refused) {
            return null;
        }
    }

    private static void prune(ParquetPruner file, Column column) throws IOException {
        if (!file.rowGroups().isEmpty()) {
            file.bloomFilter(column, 0).ifPresent(filter -> filter.mightContainLong(1));
        }
        if (file.columns().stream()
                        .filter(other -> other.path().equals(column.path()))
                        .count()
                > 1) {
            return; // A predicate cannot name it.
        }
        ColumnRef x = new ColumnRef(column.path());
        for (Literal literal : LITERALS) {
            FileSelection selection = file.prune(x.equalTo(literal).and(x.atMost(literal)));
            if (selection.rowsToRead() > file.rowCount()) {
                throw new AssertionError("more rows kept than the file has");
            }
        }
        if (file.prune(x.isNull().or(x.isNotNull())).rowsToRead() != file.rowCount()) {
            throw new AssertionError("rows lost to a predicate that is always true");
        }
    }

    public static List<byte[]> seeds() {
        byte[] numbers = ParquetFiles.write(
                "optional int32 u (INTEGER(8,false)); required double d; required int64 t (TIMESTAMP(MICROS,true));"
                        + " optional group s { required fixed_len_byte_array(2) m (DECIMAL(4,1)); }",
                2,
                2,
                options -> options.withMaxBloomFilterBytes(32),
                (row, i) -> row.append("u", 5 * i)
                        .append("d", 5.0 * i)
                        .append("t", 9L * i - 4)
                        .addGroup("s")
                        .append("m", Binary.fromConstantByteArray(new byte[] {(byte) i, 0})));
        byte[] others = ParquetFiles.write(
                "required binary text (STRING); optional boolean b; required int32 day (DATE); repeated float f;",
                4,
                2,
                options -> options.withMaxBloomFilterBytes(32),
                (row, i) -> row.append("text", i % 2 == 0 ? "a" : "c").append("day", 1 - 2 * (i % 2)));
        byte[] legacy = ParquetFiles.editFooter(numbers, footer -> {
            footer.setCreated_by("parquet-mr version 1.8.1").unsetColumn_orders();
            footer.schema.forEach(SchemaElement::unsetLogicalType);
            footer.addToKey_value_metadata(new KeyValue("org.apache.spark.legacyDateTime"));
        });
        byte[] paged = ParquetFiles.write(
                "optional int32 i = 1; optional binary text (STRING) = 2; required float f = 3;",
                6,
                6,
                options -> options.withBloomFilterEnabled(false)
                        .withPageRowCountLimit(2)
                        .withMinRowCountForPageSizeCheck(1),
                (row, i) -> ParquetFiles.add(
                        row.append("text", "abcdef".substring(i)).append("f", (float) i),
                        "i",
                        i < 2 ? null : (Object) (i - 2)));
        byte[] coded = ParquetFiles.write(
                "optional int32 i; required binary text (STRING); required binary m (DECIMAL(4,1));",
                20,
                20,
                options -> options.withBloomFilterEnabled(false)
                        .withDictionaryEncoding(true)
                        .withPageWriteChecksumEnabled(false),
                (row, i) -> row.append("i", i % 2 * 5)
                        .append("text", i % 2 == 0 ? "a" : "c")
                        .append("m", Binary.fromConstantByteArray(new byte[] {(byte) (i % 2 * 50)})));
        return List.of(
                coded,
                paged,
                numbers,
                others,
                legacy,
                ParquetFiles.editChunks(others, ColumnMetaData::unsetBloom_filter_length));
    }
}
