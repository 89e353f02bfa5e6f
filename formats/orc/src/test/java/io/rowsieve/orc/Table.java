package io.rowsieve.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import io.rowsieve.tests.support.OrcScan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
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
import org.apache.orc.TypeDescription;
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
                .fileSystem(OrcScan.fileSystem())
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
}
