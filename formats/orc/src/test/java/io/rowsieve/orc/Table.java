package io.rowsieve.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Writes and scans ORC files with orc-core. Every column gets a Bloom filter unless the options say otherwise. */
final class Table {
    /** The smallest that orc-core allows. */
    static final int STRIDE = 1_000;

    private static final Configuration CONF = new Configuration(false);

    private final TypeDescription schema;
    private final OrcFile.WriterOptions options;
    private final List<List<Object[]>> stripes = new ArrayList<>();

    Table(String fields) {
        schema = TypeDescription.fromString("struct<" + fields + ">");
        options = OrcFile.writerOptions(CONF)
                .setSchema(schema)
                .fileSystem(fileSystem())
                .compress(CompressionKind.NONE)
                .bufferSize(8 << 10)
                .rowIndexStride(STRIDE)
                .bloomFilterColumns("*")
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
    }

    /** One row group of a column {@code x}. */
    static Table of(String type, Object... values) {
        return new Table("x:" + type)
                .stripe(Arrays.stream(values).map(v -> new Object[] {v}).toList());
    }

    Table withAttribute(String field, String key, String value) {
        schema.findSubtype(field).setAttribute(key, value);
        return this;
    }

    Table with(Consumer<OrcFile.WriterOptions> change) {
        change.accept(options);
        return this;
    }

    /** A struct's value is an {@code Object[]}. */
    Table stripe(List<Object[]> rows) {
        stripes.add(rows);
        return this;
    }

    byte[] write() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        options.physicalWriter(
                new PhysicalFsWriter(new FSDataOutputStream(bytes, null), options, new WriterEncryptionVariant[0]));
        try (org.apache.orc.Writer writer = OrcFile.createWriter(new Path("in-memory.orc"), options)) {
            for (List<Object[]> rows : stripes) {
                VectorizedRowBatch batch = schema.createRowBatch(Math.max(1, rows.size()));
                for (Object[] row : rows) {
                    setFields(batch.cols, batch.size++, row);
                }
                writer.addRowBatch(batch);
                writer.writeIntermediateFooter();
            }
        }
        return bytes.toByteArray();
    }

    private void setFields(ColumnVector[] vectors, int row, Object[] values) {
        for (int i = 0; i < vectors.length; i++) {
            set(vectors[i], row, values[i]);
        }
    }

    private void set(ColumnVector vector, int row, Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
        } else if (vector instanceof StructColumnVector struct) {
            setFields(struct.fields, row, (Object[]) value);
        } else if (vector instanceof DateColumnVector dates) {
            dates.setUsingProlepticCalendar(true).vector[row] = ((LocalDate) value).toEpochDay();
        } else if (vector instanceof LongColumnVector longs) {
            longs.vector[row] = value instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) value).longValue();
        } else if (vector instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = ((Number) value).doubleValue();
        } else if (vector instanceof DecimalColumnVector decimals) {
            decimals.set(row, HiveDecimal.create((BigDecimal) value));
        } else if (vector instanceof TimestampColumnVector times) {
            Instant instant = ((LocalDateTime) value).toInstant(UTC);
            times.setIsUTC(options.getUseUTCTimestamp());
            times.setUsingProlepticCalendar(true);
            times.time[row] = instant.toEpochMilli();
            times.nanos[row] = instant.get(ChronoField.NANO_OF_SECOND);
        } else {
            byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
            ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
        }
    }

    /** Returns every row as orc-core reads it, by dotted name. A null has no entry. */
    static List<Map<String, Object>> scan(byte[] file) throws IOException {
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

    static RawLocalFileSystem fileSystem() {
        try {
            RawLocalFileSystem fileSystem = new RawLocalFileSystem();
            fileSystem.initialize(URI.create("file:///"), CONF);
            return fileSystem;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
