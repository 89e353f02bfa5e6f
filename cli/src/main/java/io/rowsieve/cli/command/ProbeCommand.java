package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.files.InputFile;
import io.rowsieve.cli.files.Recognition;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.keys.KeyOptions;
import io.rowsieve.cli.keys.KeyReader;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Output;
import io.rowsieve.cli.output.Row;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "probe",
        description = "Print the keys that a Bloom or join filter may hold, in input order.",
        footer = {
            "  rowsieve probe ids.bloom --type long --keys candidates.txt",
            "  rowsieve probe names.bloom --type string --keys people.csv --column name",
            "  seq 1000000 | rowsieve probe ids.bloom --type long --keys - --count",
            "  rowsieve probe runtime.bloom --type int --keys ids.txt --hash xxhash64"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class ProbeCommand implements Subcommand {
    @Parameters(paramLabel = "FILTER", description = "A Spark, ORC, Parquet or join filter, or - for standard input.")
    Path file;

    @Mixin
    KeyOptions keys;

    @Option(names = "--count", description = "Print only how many keys may be present.")
    boolean countOnly;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            converter = Filters.FormatNames.class,
            completionCandidates = Filters.FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}. Default: recognised by content.")
    @Nullable
    FileFormat format;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        Source.requireOneStandardInput(List.of(file, keys.file));
        InputFile.read(new Source(file, console), input -> {
            KeyFilter filter = Recognition.filter(input, format).filter();
            if (filter instanceof JoinFilter join) {
                keys.requireFitForJoin(join.keyTypes());
            } else {
                keys.requireFitFor(((BloomFilter) filter).spec().format());
            }
            probe(filter, console);
        });
    }

    private void probe(KeyFilter filter, Console console) {
        Selection rows = new Selection();
        long found = 0;
        long probed;
        try (KeyReader reader = new KeyReader(keys, console, "probing keys")) {
            while (reader.next()) {
                Keys batch = reader.keys();
                rows.selectAll(batch.size());
                filter.mightContain(batch, rows);
                found += rows.count();
                if (!countOnly && !rows.isEmpty()) {
                    print(reader, rows, console.out());
                }
            }
            probed = reader.total();
        }
        if (countOnly && json.on) {
            console.out().json(new Row().count("count", found).count("keys", probed));
        } else if (countOnly) {
            console.out().line(Long.toString(found));
        }
    }

    private void print(KeyReader reader, Selection rows, Output out) {
        for (int row = rows.nextSelected(0); row >= 0; row = rows.nextSelected(row + 1)) {
            if (json.on) {
                out.json(new Row().text("key", reader.text(row)));
            } else {
                out.untrustedLine(reader.text(row));
            }
        }
        out.flush();
    }
}
