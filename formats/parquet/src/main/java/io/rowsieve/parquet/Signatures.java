package io.rowsieve.parquet;

import static java.util.Map.entry;

import io.rowsieve.parquet.KnownWriters.Chunk;
import io.rowsieve.predicate.internal.trust.Releases;
import io.rowsieve.predicate.internal.trust.Trust.Signature;
import io.rowsieve.predicate.internal.trust.Writers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a file's writers from the names in its footer. */
final class Signatures {
    static final String ARROW = "Arrow C++";
    static final String ARROW_GO = "Arrow Go";
    static final String ARROW2 = "Arrow2";
    static final String CLICKHOUSE = "ClickHouse";
    static final String CUDF = "cuDF";
    static final String DUCKDB = "DuckDB";
    static final String FASTPARQUET = "fastparquet";
    static final String IMPALA = "Impala";
    static final String PARQUET_CPP = "parquet-cpp";
    static final String PARQUET_GO = "parquet-go";
    static final String PARQUET_JAVA = "parquet-java";
    static final String PARQUET_RS = "parquet-rs";
    static final String PHOTON = "Photon";
    static final String POLARS = "Polars";
    static final String TRINO = "Trino";
    static final String UNNAMED = "unnamed";

    // What these stand for has no name of its own in a footer.
    private static final String COPIED = "copied";
    static final String REWRITER = "ParquetRewriter";
    private static final String UNLISTED = "an unlisted writer";
    static final String UNLISTED_REWRITTEN = "an unlisted writer, rewritten";

    /** By the first word of {@code created_by}, in lower case. A rewriter spells a missing name "null". */
    private static final Map<String, String> PROGRAMS = Map.ofEntries(
            entry("", UNNAMED),
            entry("null", UNNAMED),
            entry("arrow2", ARROW2),
            entry("clickhouse", CLICKHOUSE),
            entry("cudf", CUDF),
            entry("duckdb", DUCKDB),
            entry("fastparquet-python", FASTPARQUET),
            entry("parquet-python", FASTPARQUET),
            entry("github.com/parquet-go/parquet-go", PARQUET_GO),
            entry("github.com/segmentio/parquet-go", PARQUET_GO),
            entry("impala", IMPALA),
            entry("parquet-cpp", PARQUET_CPP),
            entry("parquet-cpp-arrow", ARROW),
            entry("parquet-go", ARROW_GO),
            entry("parquet-mr", PARQUET_JAVA),
            entry("parquet-mr-trino", TRINO),
            entry("trino", TRINO),
            entry("parquet-rs", PARQUET_RS),
            entry("polars", POLARS));

    /** These give their own version in place of that of parquet-rs, which is no older than this. */
    private static final Map<String, Writers> BUILT_ON_PARQUET_RS = Map.of(
            "datafusion", Writers.some(PARQUET_RS, Releases.from("44")),
            "delta-rs", Writers.some(PARQUET_RS, Releases.from("44")));

    /** It goes on with a version that never changes. */
    private static final String PHOTONS_NAME = "parquet-mr compatible Photon";

    static final Writers ANY_PARQUET_JAVA = Writers.any(PARQUET_JAVA);

    /** These give every chunk that they write an offset index, and none to those that {@code appendFile} copies. */
    private static final Writers INDEXING_PARQUET_JAVA = Writers.some(PARQUET_JAVA, Releases.from("1.11"));

    private static final Pattern NAME_AND_VERSION = Pattern.compile("([^\\s(]*+)(?:\\s++version\\s++([^\\s(]++))?");
    private static final int QUOTED_IN_NOTES = 60;

    /** Each claim of each chunk is checked for each of them. */
    private static final int MAX_ORIGINALS = 64;

    private Signatures() {}

    static List<Signature<Chunk>> of(String createdBy, KeyValues keys) {
        Signature<Chunk> signer = parse(createdBy, UNLISTED);
        String originals = keys.originalWriters();
        List<Signature<Chunk>> authors = originals == null ? List.of(signer) : parseOriginals(originals);
        List<Signature<Chunk>> all = new ArrayList<>(authors);
        if (originals != null) {
            all.add(signer);
        }
        // Only parquet-java's tools sign for chunks that they copied.
        if (ANY_PARQUET_JAVA.includes(signer.writer())) {
            if (originals != null) {
                all.add(new Signature<>(Writers.any(REWRITER), REWRITER, REWRITER));
            }
            if (keys.fromArrow() && authors.stream().allMatch(author -> ANY_PARQUET_JAVA.includes(author.writer()))) {
                all.add(copied(chunk -> true));
            } else if (authors.stream().anyMatch(author -> INDEXING_PARQUET_JAVA.includes(author.writer()))) {
                all.add(copied(chunk -> !chunk.claims().hasOffsetIndex()));
            }
        }
        return all;
    }

    /** {@code ParquetRewriter} records the writers whose indexes it copied, one a line. */
    private static List<Signature<Chunk>> parseOriginals(String originals) {
        List<String> names = Stream.of(originals.split("\n", -1)).distinct().toList();
        if (names.size() > MAX_ORIGINALS) {
            Writers whoever = new Writers(List.copyOf(PROGRAMS.values()), Releases.ALL);
            return List.of(new Signature<>(whoever, COPIED, "a merge of over " + MAX_ORIGINALS + " writers"));
        }
        return names.stream().map(name -> parse(name, UNLISTED_REWRITTEN)).toList();
    }

    private static Signature<Chunk> copied(Predicate<Chunk> chunks) {
        return new Signature<>(Writers.any(COPIED), COPIED, "chunks that were copied from another file", chunks);
    }

    private static Signature<Chunk> parse(String createdBy, String ifUnlisted) {
        String text = createdBy.strip();
        if (text.startsWith(PHOTONS_NAME)) {
            return new Signature<>(Writers.any(PHOTON), PHOTON, PHOTON);
        }
        Matcher parts = NAME_AND_VERSION.matcher(text);
        String name = parts.lookingAt() ? shortened(parts.group(1)) : "";
        String version = parts.group(2) == null ? "" : parts.group(2);
        String label = shortened((name + " " + version).strip());
        String key = name.toLowerCase(Locale.ROOT);
        String program = PROGRAMS.get(key);
        if (program == null) {
            return new Signature<>(BUILT_ON_PARQUET_RS.getOrDefault(key, Writers.any(ifUnlisted)), name, label);
        }
        Releases releases = Releases.named(version);
        // Other libraries for Go sign as Arrow's does, but with no number.
        boolean namesake = program.equals(ARROW_GO) && releases.equals(Releases.ALL);
        return new Signature<>(
                Writers.some(program, releases),
                namesake ? "unnumbered parquet-go" : program,
                program.equals(UNNAMED) ? "an unnamed writer" : label);
    }

    private static String shortened(String text) {
        return text.substring(0, Math.min(text.length(), QUOTED_IN_NOTES));
    }
}
