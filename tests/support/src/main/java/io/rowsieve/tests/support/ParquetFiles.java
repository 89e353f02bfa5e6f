package io.rowsieve.tests.support;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes Parquet files in memory with parquet-java, and edits their footers with its Thrift classes. */
public final class ParquetFiles {
    private ParquetFiles() {}

    /** Writes rows with a 1 KiB filter on every column, unless {@code options} says otherwise. */
    public static byte[] write(
            String fields,
            int rows,
            int rowsPerGroup,
            Consumer<ExampleParquetWriter.Builder> options,
            ObjIntConsumer<Group> fillRow) {
        MessageType schema = MessageTypeParser.parseMessageType("message table {" + fields + "}");
        MemoryFile file = new MemoryFile();
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(file)
                .withConf(new PlainParquetConfiguration())
                .withType(schema)
                .withRowGroupRowCountLimit(rowsPerGroup)
                .withPageSize(4096)
                // parquet-java leaves out the filter of a chunk that has a complete dictionary.
                .withDictionaryEncoding(false)
                .withBloomFilterEnabled(true)
                .withMaxBloomFilterBytes(1024);
        options.accept(builder);
        try (ParquetWriter<Group> writer = builder.build()) {
            for (int row = 0; row < rows; row++) {
                Group group = new SimpleGroup(schema);
                fillRow.accept(group, row);
                writer.write(group);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.bytes.toByteArray();
    }

    /** Writes one row group of one column, which must be named x. */
    public static byte[] column(String field, Object... values) {
        return write(field + ";", values.length, values.length, options -> {}, (row, i) -> add(row, "x", values[i]));
    }

    /** Adds a value of a physical type, or nothing for null. */
    public static void add(Group row, String field, Object value) {
        if (value instanceof Integer number) {
            row.add(field, number.intValue());
        } else if (value instanceof Long number) {
            row.add(field, number.longValue());
        } else if (value instanceof Float number) {
            row.add(field, number.floatValue());
        } else if (value instanceof Double number) {
            row.add(field, number.doubleValue());
        } else if (value instanceof Boolean truth) {
            row.add(field, truth.booleanValue());
        } else if (value instanceof String text) {
            row.add(field, text);
        } else if (value != null) {
            row.add(field, Binary.fromConstantByteArray((byte[]) value));
        }
    }

    public static int footerOffset(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    public static FileMetaData footer(byte[] file) {
        int offset = footerOffset(file);
        try {
            return Util.readFileMetaData(new ByteArrayInputStream(file, offset, file.length - offset));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the file with its footer changed. */
    public static byte[] editFooter(byte[] file, Consumer<FileMetaData> edit) {
        FileMetaData footer = footer(file);
        edit.accept(footer);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(footer, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return withFooter(Arrays.copyOf(file, footerOffset(file)), bytes.toByteArray());
    }

    /** Returns the file with the metadata of every column chunk changed. */
    public static byte[] editChunks(byte[] file, Consumer<ColumnMetaData> edit) {
        return editFooter(
                file,
                footer -> footer.row_groups.forEach(
                        group -> group.columns.forEach(chunk -> edit.accept(chunk.meta_data))));
    }

    /** Returns the file with the page indexes of every column chunk changed. */
    public static byte[] editPages(byte[] file, BiConsumer<ColumnIndex, OffsetIndex> edit) {
        FileMetaData footer = footer(file);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        body.write(file, 0, footerOffset(file));
        try {
            for (RowGroup group : footer.row_groups) {
                for (ColumnChunk chunk : group.columns) {
                    ColumnIndex bounds = Util.readColumnIndex(
                            new ByteArrayInputStream(file, (int) chunk.column_index_offset, chunk.column_index_length));
                    OffsetIndex offsets = Util.readOffsetIndex(
                            new ByteArrayInputStream(file, (int) chunk.offset_index_offset, chunk.offset_index_length));
                    edit.accept(bounds, offsets);
                    chunk.setColumn_index_offset(body.size());
                    Util.writeColumnIndex(bounds, body);
                    chunk.setColumn_index_length(body.size() - (int) chunk.column_index_offset);
                    chunk.setOffset_index_offset(body.size());
                    Util.writeOffsetIndex(offsets, body);
                    chunk.setOffset_index_length(body.size() - (int) chunk.offset_index_offset);
                }
            }
            Util.writeFileMetaData(footer, edited);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return withFooter(body.toByteArray(), edited.toByteArray());
    }

    /** Opens the file with parquet-java's own reader. */
    public static ParquetFileReader open(byte[] file, Consumer<ParquetReadOptions.Builder> options) throws IOException {
        ParquetReadOptions.Builder builder = ParquetReadOptions.builder(new PlainParquetConfiguration());
        options.accept(builder);
        return ParquetFileReader.open(new MemoryInput(file), builder.build());
    }

    public static byte[] withFooter(byte[] body, byte[] footer) {
        return ByteBuffer.allocate(body.length + footer.length + 8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(body)
                .put(footer)
                .putInt(footer.length)
                .put("PAR1".getBytes(StandardCharsets.US_ASCII))
                .array();
    }

    private static final class MemoryInput implements InputFile {
        private final byte[] file;

        MemoryInput(byte[] file) {
            this.file = file;
        }

        @Override
        public long getLength() {
            return file.length;
        }

        @Override
        public SeekableInputStream newStream() {
            ByteArrayInputStream bytes = new ByteArrayInputStream(file);
            return new DelegatingSeekableInputStream(bytes) {
                @Override
                public long getPos() {
                    return (long) file.length - bytes.available();
                }

                @Override
                public void seek(long position) throws IOException {
                    bytes.reset();
                    bytes.skipNBytes(position);
                }
            };
        }
    }

    private static final class MemoryFile extends PositionOutputStream implements OutputFile {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        @Override
        public long getPos() {
            return bytes.size();
        }

        @Override
        public void write(int value) {
            bytes.write(value);
        }

        @Override
        public void write(byte[] source, int offset, int length) {
            bytes.write(source, offset, length);
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
