package io.rowsieve.iceberg;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Files;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.orc.GenericOrcReader;
import org.apache.iceberg.data.orc.GenericOrcWriter;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.parquet.Parquet;

/** Writes and reads single ORC and Parquet files with Iceberg's generic writers and readers. */
final class DataFiles {
    private DataFiles() {}

    static List<Record> read(Path file, boolean orc, Schema schema) throws IOException {
        List<Record> rows = new ArrayList<>();
        try (CloseableIterable<Record> read = orc
                ? ORC.read(Files.localInput(file.toFile()))
                        .project(schema)
                        .createReaderFunc(type -> GenericOrcReader.buildReader(schema, type))
                        .build()
                : Parquet.read(Files.localInput(file.toFile()))
                        .project(schema)
                        .createReaderFunc(type -> GenericParquetReaders.buildReader(schema, type))
                        .build()) {
            read.forEach(rows::add);
        }
        return rows;
    }

    static void write(Path file, boolean orc, Schema schema, List<Record> rows) throws IOException {
        try (FileAppender<Record> writer = orc
                ? ORC.write(Files.localOutput(file.toFile()))
                        .schema(schema)
                        .set("write.orc.compression-codec", "none")
                        .createWriterFunc(GenericOrcWriter::buildWriter)
                        .build()
                : Parquet.write(Files.localOutput(file.toFile()))
                        .schema(schema)
                        .set("write.parquet.compression-codec", "uncompressed")
                        .createWriterFunc(type -> GenericParquetWriter.create(schema, type))
                        .build()) {
            writer.addAll(rows);
        }
    }
}
