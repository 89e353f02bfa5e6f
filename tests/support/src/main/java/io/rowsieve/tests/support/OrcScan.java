package io.rowsieve.tests.support;

import static java.time.ZoneOffset.UTC;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;

/** Reads whole ORC files with orc-core. */
public final class OrcScan {
    private static final Configuration CONF = new Configuration(false);

    private OrcScan() {}

    /** Returns every row as orc-core reads it, by dotted name. A null has no entry. */
    public static List<Map<String, Object>> rows(byte[] file) throws IOException {
        java.nio.file.Path temporary = Files.write(Files.createTempFile("rowsieve", ".orc"), file);
        OrcFile.ReaderOptions options = OrcFile.readerOptions(CONF)
                .filesystem(fileSystem())
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true);
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Reader reader = OrcFile.createReader(new Path(temporary.toUri()), options);
                RecordReader records = reader.rows()) {
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            while (records.nextBatch(batch)) {
                for (int i = 0; i < batch.size; i++) {
                    Map<String, Object> row = new HashMap<>();
                    getFields(reader.getSchema(), "", batch.cols, i, row);
                    rows.add(row);
                }
            }
        } finally {
            Files.delete(temporary);
        }
        return rows;
    }

    private static void getFields(
            TypeDescription struct, String prefix, ColumnVector[] vectors, int row, Map<String, Object> into) {
        for (int i = 0; i < vectors.length; i++) {
            ColumnVector vector = vectors[i];
            int at = vector.isRepeating ? 0 : row;
            if (vector.noNulls || !vector.isNull[at]) {
                String name = prefix + struct.getFieldNames().get(i);
                TypeDescription type = struct.getChildren().get(i);
                if (vector instanceof StructColumnVector nested) {
                    into.put(name, "struct");
                    getFields(type, name + ".", nested.fields, at, into);
                } else if (!type.getCategory().isPrimitive()) {
                    into.put(name, type.getCategory().getName());
                } else {
                    into.put(name, get(type.getCategory(), vector, at));
                }
            }
        }
    }

    private static Object get(Category category, ColumnVector vector, int row) {
        if (vector instanceof LongColumnVector longs) {
            long value = longs.vector[row];
            return switch (category) {
                case BOOLEAN -> value != 0;
                case DATE -> LocalDate.ofEpochDay(value);
                default -> BigDecimal.valueOf(value);
            };
        }
        if (vector instanceof DoubleColumnVector doubles) {
            return doubles.vector[row];
        }
        if (vector instanceof DecimalColumnVector decimals) {
            return decimals.vector[row].getHiveDecimal().bigDecimalValue();
        }
        if (vector instanceof TimestampColumnVector times) {
            return LocalDateTime.ofEpochSecond(Math.floorDiv(times.time[row], 1000), times.nanos[row], UTC);
        }
        BytesColumnVector bytes = (BytesColumnVector) vector;
        return bytes.length[row] == 0
                ? new byte[0]
                : Arrays.copyOfRange(bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
    }

    public static RawLocalFileSystem fileSystem() {
        try {
            RawLocalFileSystem fileSystem = new RawLocalFileSystem();
            fileSystem.initialize(URI.create("file:///"), CONF);
            return fileSystem;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
