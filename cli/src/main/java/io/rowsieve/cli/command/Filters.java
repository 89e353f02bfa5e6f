package io.rowsieve.cli.command;

import io.rowsieve.BloomFilter;
import io.rowsieve.BloomFormat;
import io.rowsieve.BloomSpec;
import io.rowsieve.JoinFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.cli.files.FileFormat;
import io.rowsieve.cli.output.Choices;
import io.rowsieve.cli.output.Row;
import io.rowsieve.cli.output.Text;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** How the command names and describes filters. */
final class Filters {
    static final class FormatNames extends Choices<FileFormat> {
        FormatNames() {
            super(FileFormat.Kind.FILTER.formats());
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

    static Row describe(KeyFilter filter) {
        if (!(filter instanceof JoinFilter join)) {
            return Figures.of((BloomFilter) filter).describe();
        }
        List<String> types = join.keyTypes().stream().map(Choices::name).toList();
        Row row = new Row()
                .text("form", join.form())
                .add("exact", join.isExact(), join.isExact() ? "yes" : "no")
                .add("key_types", types, types.isEmpty() ? "any" : String.join(", ", types))
                .count("bits", join.bytesHeld() * Byte.SIZE);
        addIfKnown(row, "distinct_keys", join.distinctKeys(), Text::count);
        addIfKnown(row, "min", join.min(), Long::toString);
        addIfKnown(row, "max", join.max(), Long::toString);
        return row.share("false_positive_rate", join.expectedFpp()).addAll(KeyRanges.describe(join));
    }

    private static void addIfKnown(Row row, String name, OptionalLong value, LongFunction<String> text) {
        if (value.isPresent()) {
            row.add(name, value.getAsLong(), text.apply(value.getAsLong()));
        } else {
            row.jsonOnly(name, null);
        }
    }
}
