package io.rowsieve.parquet;

import static java.util.Map.entry;

import io.rowsieve.predicate.internal.Releases;
import io.rowsieve.predicate.internal.Trust.Signature;
import io.rowsieve.predicate.internal.Writers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file's writers from the names in its footer. */
final class Signatures {
    static final String ARROW = "Arrow C++";
    static final String ARROW_GO = "Arrow Go";
    static final String ARROW2 = "Arrow2";
    static final String CUDF = "cuDF";
    static final String DUCKDB = "DuckDB";
    static final String FASTPARQUET = "fastparquet";
    static final String PARQUET_CPP = "parquet-cpp";
    static final String PARQUET_GO = "parquet-go";
    static final String PARQUET_JAVA = "parquet-java";
    static final String PARQUET_RS = "parquet-rs";
    static final String POLARS = "Polars";
    static final String TRINO = "Trino";
    static final String UNNAMED = "an unnamed writer";
    static final String UNLISTED = "an unlisted writer";
    static final String UNLISTED_REWRITTEN = "an unlisted writer, rewritten";

    /** By the first word of {@code created_by}, in lower case. A rewriter spells a missing name "null". */
    private static final Map<String, String> PROGRAMS = Map.ofEntries(
            entry("", UNNAMED),
            entry("null", UNNAMED),
            entry("arrow2", ARROW2),
            entry("cudf", CUDF),
            entry("duckdb", DUCKDB),
            entry("fastparquet-python", FASTPARQUET),
            entry("parquet-python", FASTPARQUET),
            entry("github.com/parquet-go/parquet-go", PARQUET_GO),
            entry("github.com/segmentio/parquet-go", PARQUET_GO),
            entry("parquet-cpp", PARQUET_CPP),
            entry("parquet-cpp-arrow", ARROW),
            entry("parquet-go", ARROW_GO),
            entry("parquet-mr", PARQUET_JAVA),
            entry("parquet-mr-trino", TRINO),
            entry("trino", TRINO),
            entry("parquet-rs", PARQUET_RS),
            entry("polars", POLARS));

    private static final Pattern NAME_AND_VERSION = Pattern.compile("([^\\s(]*+)(?:\\s++version\\s++([^\\s(]++))?");
    private static final int QUOTED_IN_NOTES = 60;

    private Signatures() {}

    /** {@code originals} is what {@code ParquetRewriter} records of the writers whose indexes it copied, one a line. */
    static List<Signature> of(String createdBy, @Nullable String originals) {
        List<Signature> signatures = new ArrayList<>(List.of(parse(createdBy, UNLISTED)));
        if (originals != null) {
            List.of(originals.split("\n", -1)).stream()
                    .distinct()
                    .forEach(original -> signatures.add(parse(original, UNLISTED_REWRITTEN)));
        }
        return signatures;
    }

    private static Signature parse(String createdBy, String ifUnlisted) {
        String text = createdBy.strip();
        Matcher parts = NAME_AND_VERSION.matcher(text);
        String name = parts.lookingAt() ? parts.group(1) : "";
        String version = parts.group(2) == null ? "" : parts.group(2);
        String program = PROGRAMS.getOrDefault(name.toLowerCase(Locale.ROOT), ifUnlisted);
        String label = program.equals(UNNAMED) ? UNNAMED : (name + " " + version).strip();
        return new Signature(
                Writers.some(program, Releases.named(version)),
                label.substring(0, Math.min(label.length(), QUOTED_IN_NOTES)));
    }
}
