package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomSpec;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.OffHeap;
import io.rowsieve.cli.files.FileFormat;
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
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "build",
        description = "Build a Bloom filter that Spark, ORC or Parquet can read, or a join filter.",
        footer = {
            "  rowsieve build --format spark-v2 --type long --keys ids.txt -o ids.bloom",
            "  rowsieve build --format orc --type string --keys people.csv \\",
            "      --column name --fpp 0.001 --exact-size -o names.bloom",
            "  seq 1000000 | rowsieve build --format parquet --type int --keys - \\",
            "      --items 1000000 -o ids.bloom",
            "  seq 1000000 | rowsieve build --format join --type long --keys - -o ids.join"
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class BuildCommand implements Subcommand {
    private static final double SPARK_DEFAULT_FPP = 0.03;
    private static final double ORC_AND_PARQUET_DEFAULT_FPP = 0.01;

    /** Only its cap takes a join filter past this rate. */
    private static final double JOIN_FPP = 0.02;

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            converter = Filters.FormatNames.class,
            completionCandidates = Filters.FormatNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    FileFormat format;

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

    @Option(
            names = "--max-bytes",
            paramLabel = "N",
            description = "For a join filter, which sizes itself: the most memory to take. Default: 32 MiB.")
    @Nullable
    Long maxBytes;

    @Mixin
    JsonOption json;

    @Override
    public void run(Console console) {
        if (format == FileFormat.JOIN) {
            checkJoinOptions();
        } else {
            checkBloomOptions();
        }
        OutputFile file = new OutputFile(output, console);
        if (file.isSameFile(keys.file)) {
            throw Failure.usage(output + ": the filter would overwrite its own keys");
        }
        try (OffHeap memory = OffHeap.open()) {
            Row figures =
                    format == FileFormat.JOIN ? buildJoin(file, memory, console) : buildBloom(file, memory, console);
            // A stream may be standard output under another name.
            if (!file.isStream()) {
                Row summary = new Row().text("file", output.toString()).text("format", Choices.name(format));
                json.print(console.out(), summary.addAll(figures));
            }
        }
    }

    private Row buildBloom(OutputFile file, OffHeap memory, Console console) {
        long plannedKeys = items != null ? items : Math.max(1, countKeys(console));
        BloomFilter filter = create(plannedKeys, memory);
        long keyCount = readKeys(filter::put, console);
        file.write(filter::writeTo);
        if (keyCount > plannedKeys) {
            console.say("warning: " + Text.count(keyCount, "key") + " went into a filter sized for "
                    + Text.count(plannedKeys) + "; its false-positive rate is about "
                    + Text.percent(filter.expectedFpp()));
        }
        return describe(filter, keyCount, filter.spec().serializedSize());
    }

    private Row buildJoin(OutputFile file, OffHeap memory, Console console) {
        JoinFilter.Builder builder = JoinFilter.builder(memory);
        if (maxBytes != null) {
            builder.maxBytes(maxBytes);
        }
        long keyCount = readKeys(builder::add, console);
        JoinFilter filter = builder.build();
        file.write(filter::writeTo);
        double rate = filter.expectedFpp();
        if (rate > JOIN_FPP) {
            console.say("warning: the filter reached its cap, and its false-positive rate is about "
                    + Text.percent(rate) + "; raise --max-bytes");
        }
        return describe(filter, keyCount, filter.serialized().byteSize());
    }

    private static Row describe(KeyFilter filter, long keyCount, long bytes) {
        return new Row().count("keys", keyCount).count("bytes", bytes).addAll(Filters.describe(filter));
    }

    private void checkJoinOptions() {
        keys.requireFitForJoin(List.of());
        if (items != null || fpp != null || bits != null || exactSize) {
            throw Failure.usage("a join filter sizes itself: leave out --items, --fpp, --bits and --exact-size");
        }
        if (maxBytes != null && maxBytes < Long.BYTES) {
            throw Failure.usage("--max-bytes must be at least 8, not " + maxBytes);
        }
    }

    private void checkBloomOptions() {
        keys.requireFitFor(format.bloomFormat());
        if (maxBytes != null) {
            throw Failure.usage("--max-bytes is for --format join; --bits sets the size of a Bloom filter");
        }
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
            return reader.count();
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
            return BloomSpec.ofBits(format.bloomFormat(), plannedKeys, bits).exactSize();
        }
        double defaultFpp = switch (format.bloomFormat()) {
            case SPARK_V1, SPARK_V2 -> SPARK_DEFAULT_FPP;
            case ORC, PARQUET -> ORC_AND_PARQUET_DEFAULT_FPP;
        };
        BloomSpec rounded = BloomSpec.of(format.bloomFormat(), plannedKeys, fpp != null ? fpp : defaultFpp);
        return exactSize ? rounded.exactSize() : rounded;
    }

    private long readKeys(Consumer<Keys> target, Console console) {
        try (KeyReader reader = new KeyReader(keys, console, "adding keys")) {
            while (reader.next()) {
                target.accept(reader.keys());
            }
            target.accept(reader.keys()); // No rows, but a join filter learns its type even if there were none before.
            return reader.total();
        }
    }
}
