package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.OffHeap;
import io.rowsieve.cli.files.OutputFile;
import io.rowsieve.cli.files.Source;
import io.rowsieve.cli.keys.KeyOptions;
import io.rowsieve.cli.keys.KeyReader;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Console;
import io.rowsieve.cli.output.Failure;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Text;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "build",
        description = "Build a Bloom filter that Spark, ORC or Parquet can read.",
        footer = {
            "  rowsieve build --format spark-v2 --type long --keys ids.txt -o ids.bloom",
            "  rowsieve build --format orc --type string --keys people.csv \\",
            "      --column name --fpp 0.001 --exact-size -o names.bloom",
            "  seq 1000000 | rowsieve build --format parquet --type int --keys - \\",
            "      --items 1000000 -o ids.bloom"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class BuildCommand implements Subcommand {
    private static final double SPARK_DEFAULT_FPP = 0.03;
    private static final double ORC_AND_PARQUET_DEFAULT_FPP = 0.01;

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            converter = Filters.FormatNames.class,
            completionCandidates = Filters.FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    BloomFormat format;

    @Mixin
    KeyOptions keys;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "The filter file, or - for standard output. It appears whole or not at all.")
    Path output;

    @Option(
            names = "--items",
            paramLabel = "N",
            description = "Size the filter for N keys. Default: the number of keys. Needed when they come from"
                    + " standard input or a pipe.")
    @Nullable
    Long items;

    @Option(
            names = "--fpp",
            paramLabel = "P",
            description = "The false-positive rate, between 0 and 1. Default: the format's own, 0.03 for Spark and"
                    + " 0.01 for ORC and Parquet.")
    @Nullable
    Double fpp;

    @Option(
            names = "--exact-size",
            description = "Size the filter as the format's own library does, not up to a power of two.")
    boolean exactSize;

    @Option(names = "--bits", paramLabel = "N", description = "The size in bits, taken as given, in place of --fpp.")
    @Nullable
    Long bits;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        checkOptions();
        OutputFile file = new OutputFile(output, console);
        if (file.isSameFile(keys.file)) {
            throw Failure.usage(output + ": the filter would overwrite its own keys");
        }
        long plannedKeys = items != null ? items : Math.max(1, countKeys(console));
        try (OffHeap memory = OffHeap.open()) {
            BloomFilter filter = create(plannedKeys, memory);
            long keyCount = fill(filter, console);
            file.write(filter::writeTo);
            if (keyCount > plannedKeys) {
                console.say("warning: " + Text.count(keyCount, "key") + " went into a filter sized for "
                        + Text.count(plannedKeys) + "; its false-positive rate is about "
                        + Text.percent(filter.expectedFpp()));
            }
            // A stream may be standard output under another name.
            if (!file.isStream()) {
                Row summary = new Row()
                        .text("file", output.toString())
                        .text("format", Choices.name(format))
                        .count("keys", keyCount)
                        .count("bytes", filter.spec().serializedSize());
                json.print(console.out(), summary.addAll(Filters.describe(filter)));
            }
        }
    }

    private void checkOptions() {
        keys.requireFitFor(format);
        if (items != null && items < 1) {
            throw Failure.usage("--items must be at least 1, not " + items);
        }
        if (bits != null && bits < 1) {
            throw Failure.usage("--bits must be at least 1, not " + bits);
        }
        if (fpp != null && !(fpp > 0 && fpp < 1)) {
            throw Failure.usage("--fpp must lie between 0 and 1 (0.01 is 1%), not " + fpp);
        }
        if (bits != null && fpp != null) {
            throw Failure.usage("--bits and --fpp both set the size: give one of them");
        }
    }

    private long countKeys(Console console) {
        Source source = new Source(keys.file, console);
        if (!source.isRegularFile()) {
            throw Failure.usage(
                    source.name() + " can be read only once, so its keys cannot be counted first: add --items N");
        }
        try (KeyReader reader = new KeyReader(keys, console, "counting keys")) {
            while (reader.next()) {
                // Parsing as well finds a bad line before any memory is taken.
            }
            return reader.total();
        }
    }

    private BloomFilter create(long plannedKeys, OffHeap memory) {
        try {
            return spec(plannedKeys).create(memory);
        } catch (IllegalArgumentException e) {
            throw Failure.usage("cannot make a filter of that size: " + e.getMessage());
        }
    }

    private BloomSpec spec(long plannedKeys) {
        if (bits != null) {
            return BloomSpec.ofBits(format, plannedKeys, bits).exactSize();
        }
        double defaultFpp = switch (format) {
            case SPARK_V1, SPARK_V2 -> SPARK_DEFAULT_FPP;
            case ORC, PARQUET -> ORC_AND_PARQUET_DEFAULT_FPP;
        };
        BloomSpec rounded = BloomSpec.of(format, plannedKeys, fpp != null ? fpp : defaultFpp);
        return exactSize ? rounded.exactSize() : rounded;
    }

    private long fill(BloomFilter filter, Console console) {
        try (KeyReader reader = new KeyReader(keys, console, "adding keys")) {
            while (reader.next()) {
                filter.put(reader.keys());
            }
            reader.warnOfLikelyMistakes();
            return reader.total();
        }
    }
}
