package io.rowsieve.cli.keys;

import io.rowsieve.BloomFormat;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Failure;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which {@code build} and {@code probe} name a key file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
public final class KeyOptions {
    enum Hash {
        XXHASH64
    }

    static final class HashNames extends Choices<Hash> {
        HashNames() {
            super(List.of(Hash.values()));
        }
    }

    @Option(
            names = "--type",
            required = true,
            paramLabel = "TYPE",
            converter = KeyType.Names.class,
            completionCandidates = KeyType.Names.class,
            description = "The type of the keys: ${COMPLETION-CANDIDATES}.")
    KeyType type;

    @Option(
            names = "--keys",
            required = true,
            paramLabel = "FILE",
            description = "One key a line, or - for standard input.")
    public Path file;

    @Option(names = "--header", description = "Skip the first line of the keys.")
    boolean header;

    @Option(
            names = "--hash",
            paramLabel = "xxhash64",
            converter = HashNames.class,
            completionCandidates = HashNames.class,
            description = "For a Spark runtime join filter. It looks like any other Spark filter, but holds"
                    + " xxhash64(key), so without this option its keys are not found.")
    @Nullable
    Hash hash;

    /** Refuses keys that the format's own readers would never look for. */
    public void requireFitFor(BloomFormat format) {
        boolean spark = format == BloomFormat.SPARK_V1 || format == BloomFormat.SPARK_V2;
        if (hash != null && !spark) {
            throw Failure.usage("--hash is for Spark filters, and this format is " + Choices.name(format));
        }
        if (hash == null && spark && (type == KeyType.FLOAT || type == KeyType.DOUBLE)) {
            throw Failure.usage("a Spark filter holds no " + Choices.name(type)
                    + " keys, unless it is a runtime join filter (--hash xxhash64)");
        }
    }
}
