package io.rowsieve.iceberg;

import static org.apache.iceberg.types.Types.NestedField.required;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;

/** A real table on local disk with one column, {@code id}, written by Iceberg alone. */
final class LocalTable {
    static final Schema SCHEMA = new Schema(required(1, "id", Types.LongType.get()));

    final Table table;

    private final OutputFileFactory parquetFiles;
    private final OutputFileFactory puffinFiles;

    LocalTable(Path folder, int formatVersion) {
        Map<String, String> properties = Map.of(
                "format-version", Integer.toString(formatVersion), "write.parquet.compression-codec", "uncompressed");
        table = new HadoopTables(new Configuration())
                .create(SCHEMA, PartitionSpec.unpartitioned(), properties, folder.toString());
        parquetFiles = OutputFileFactory.builderFor(table, 1, 1).build();
        puffinFiles = OutputFileFactory.builderFor(table, 1, 2)
                .format(FileFormat.PUFFIN)
                .build();
    }

    /** Appends a file of consecutive ids, and returns its location. */
    String append(long firstId, int rows) throws IOException {
        DataWriter<Record> writer = Parquet.writeData(
                        parquetFiles.newOutputFile().encryptingOutputFile())
                .forTable(table)
                .createWriterFunc(type -> GenericParquetWriter.create(SCHEMA, type))
                .build();
        try (writer) {
            LongStream.range(firstId, firstId + rows).forEach(id -> writer.write(row(id)));
        }
        DataFile file = writer.toDataFile();
        table.newAppend().appendFile(file).commit();
        return file.location();
    }

    /** Commits one Puffin file of vectors, each merged with the earlier deletes that the function finds. */
    void deleteByVectors(Map<String, long[]> positions, Function<String, PositionDeleteIndex> earlier)
            throws IOException {
        BaseDVFileWriter writer = new BaseDVFileWriter(puffinFiles, earlier);
        try (writer) {
            positions.forEach((file, deleted) ->
                    LongStream.of(deleted).forEach(position -> writer.delete(file, position, table.spec(), null)));
        }
        RowDelta delta =
                table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
        writer.result().deleteFiles().forEach(delta::addDeletes);
        writer.result().rewrittenDeleteFiles().forEach(delta::removeDeletes);
        delta.commit();
    }

    /** Commits a position delete file, which only a version 2 table takes. */
    void deleteByPositionFile(String file, long... positions) throws IOException {
        PositionDeleteWriter<Record> writer = deletes().buildPositionWriter();
        try (writer) {
            LongStream.of(positions)
                    .forEach(position ->
                            writer.write(PositionDelete.<Record>create().set(file, position)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    void deleteByEquality(long... ids) throws IOException {
        EqualityDeleteWriter<Record> writer = deletes()
                .rowSchema(SCHEMA)
                .equalityFieldIds(1)
                .createWriterFunc(GenericParquetWriter::create)
                .buildEqualityWriter();
        try (writer) {
            LongStream.of(ids).forEach(id -> writer.write(row(id)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    private Parquet.DeleteWriteBuilder deletes() {
        return Parquet.writeDeletes(parquetFiles.newOutputFile().encryptingOutputFile())
                .setAll(table.properties())
                .withSpec(table.spec());
    }

    FileScanTask task(String file) {
        return StreamSupport.stream(table.newScan().planFiles().spliterator(), false)
                .filter(task -> task.file().location().equals(file))
                .findFirst()
                .orElseThrow();
    }

    /** Every row of a data file, deleted or not. */
    List<Record> read(String file, Schema schema) throws IOException {
        try (CloseableIterable<Record> rows = Parquet.read(table.io().newInputFile(file))
                .project(schema)
                .createReaderFunc(type -> GenericParquetReaders.buildReader(schema, type))
                .build()) {
            return StreamSupport.stream(rows.spliterator(), false).toList();
        }
    }

    static List<Long> ids(Iterable<Record> rows) {
        return StreamSupport.stream(rows.spliterator(), false)
                .map(row -> (Long) row.getField("id"))
                .toList();
    }

    private static Record row(long id) {
        return GenericRecord.create(SCHEMA).copy("id", id);
    }
}
