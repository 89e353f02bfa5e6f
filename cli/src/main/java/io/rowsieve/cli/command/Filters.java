package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the command names and describes Bloom filters. */
final class Filters {
    static final class FormatNames extends Choices<BloomFormat> {
        FormatNames() {
            super(List.of(BloomFormat.values()));
        }
    }

    /** What is shown of a filter, in a few bytes. Only Spark V2 has a seed. */
    record Figures(
            long bits, int k, @Nullable Integer seed, long setBits, long estimatedKeys, double falsePositiveRate) {
        static Figures of(BloomFilter filter) {
            BloomSpec spec = filter.spec();
            return new Figures(
                    spec.bitSize(),
                    spec.hashCount(),
                    spec.format() == BloomFormat.SPARK_V2 ? spec.seed() : null,
                    filter.countSetBits(),
                    filter.estimatedKeys(),
                    filter.expectedFpp());
        }

        Row describe() {
            Row row = new Row().count("bits", bits).count("k", k);
            if (seed != null) {
                row.add("seed", seed, seed.toString());
            }
            row.share("fill", (double) setBits / bits);
            if (setBits == bits) {
                row.add("estimated_keys", null, "unknown (full)");
            } else {
                row.count("estimated_keys", estimatedKeys);
            }
            return row.share("false_positive_rate", falsePositiveRate);
        }
    }

    private Filters() {}

    static Row describe(BloomFilter filter) {
        return Figures.of(filter).describe();
    }
}
