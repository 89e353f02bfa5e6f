package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Row;
import java.util.List;

/** How the command names and describes Bloom filters. */
final class Filters {
    static final class FormatNames extends Choices<BloomFormat> {
        FormatNames() {
            super(List.of(BloomFormat.values()));
        }
    }

    private Filters() {}

    static Row describe(BloomFilter filter) {
        BloomSpec spec = filter.spec();
        Row row = new Row().count("bits", spec.bitSize()).count("k", spec.hashCount());
        if (spec.format() == BloomFormat.SPARK_V2) {
            row.add("seed", spec.seed(), Integer.toString(spec.seed()));
        }
        long setBits = filter.countSetBits();
        row.share("fill", (double) setBits / spec.bitSize());
        if (setBits == spec.bitSize()) {
            row.add("estimated_keys", null, "unknown (full)");
        } else {
            row.count("estimated_keys", filter.estimatedKeys());
        }
        return row.share("false_positive_rate", filter.expectedFpp());
    }
}
