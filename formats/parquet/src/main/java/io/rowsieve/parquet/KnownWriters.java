package io.rowsieve.parquet;

import static io.rowsieve.parquet.KnownWriters.Claim.ALL_NULL;
import static io.rowsieve.parquet.KnownWriters.Claim.BOUNDS;
import static io.rowsieve.parquet.KnownWriters.Claim.DICTIONARY;
import static io.rowsieve.parquet.KnownWriters.Claim.FILTERS;
import static io.rowsieve.parquet.KnownWriters.Claim.NO_NAN;
import static io.rowsieve.parquet.KnownWriters.Claim.NO_NULLS;
import static io.rowsieve.parquet.KnownWriters.Claim.PAGES;
import static io.rowsieve.parquet.KnownWriters.Claim.PREFIX_ORDER;
import static io.rowsieve.parquet.Signatures.ARROW;
import static io.rowsieve.parquet.Signatures.ARROW2;
import static io.rowsieve.parquet.Signatures.ARROW_GO;
import static io.rowsieve.parquet.Signatures.CLICKHOUSE;
import static io.rowsieve.parquet.Signatures.CUDF;
import static io.rowsieve.parquet.Signatures.DUCKDB;
import static io.rowsieve.parquet.Signatures.FASTPARQUET;
import static io.rowsieve.parquet.Signatures.IMPALA;
import static io.rowsieve.parquet.Signatures.PARQUET_CPP;
import static io.rowsieve.parquet.Signatures.PARQUET_GO;
import static io.rowsieve.parquet.Signatures.PARQUET_JAVA;
import static io.rowsieve.parquet.Signatures.PARQUET_RS;
import static io.rowsieve.parquet.Signatures.PHOTON;
import static io.rowsieve.parquet.Signatures.POLARS;
import static io.rowsieve.parquet.Signatures.REWRITER;
import static io.rowsieve.parquet.Signatures.TRINO;
import static io.rowsieve.parquet.Signatures.UNLISTED_REWRITTEN;
import static io.rowsieve.parquet.Signatures.UNNAMED;
import static io.rowsieve.predicate.internal.trust.Releases.before;
import static io.rowsieve.predicate.internal.trust.Releases.between;
import static io.rowsieve.predicate.internal.trust.Releases.only;
import static io.rowsieve.predicate.internal.trust.Releases.upTo;
import static io.rowsieve.predicate.internal.trust.Writers.any;
import static io.rowsieve.predicate.internal.trust.Writers.some;

import io.rowsieve.parquet.Annotation.Kind;
import io.rowsieve.predicate.internal.trust.Check;
import io.rowsieve.predicate.internal.trust.Columns;
import io.rowsieve.predicate.internal.trust.Fault;
import io.rowsieve.predicate.internal.trust.Writers;
import java.util.List;
import java.util.function.Predicate;

/** All that is known of Parquet's writers. The manual's tables are made from these: see {@code TrustPageTest}. */
final class KnownWriters {
    /** What an index says. */
    enum Claim {
        BOUNDS("bounds"),
        /** Where this is not believed, the maximum still holds for whatever does not start with it. */
        PREFIX_ORDER("minima, and maxima against their own extensions"),
        NO_NULLS("null counts of 0"),
        ALL_NULL("null counts of all rows"),
        NO_NAN("NaN counts"),
        FILTERS("filters"),
        PAGES("page indexes"),
        /** That a chunk has no value outside its dictionary. */
        DICTIONARY("dictionaries");

        private final String words;

        Claim(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /**
     * What a rule may ask about a column chunk.
     *
     * @param lacksValues whether it has no bounds to show for its values, although other chunks of its column do
     */
    record Chunk(ValueType type, ColumnChunk claims, boolean sharesDottedName, boolean lacksValues) {}

    private static final Columns<Chunk> EVERY = typed("all", type -> true);
    private static final Columns<Chunk> USUAL =
            typed("all but decimals in `BYTE_ARRAY`", type -> !(type.is(Kind.DECIMAL) && type.isByteArray()));
    private static final Columns<Chunk> SIGNED_INTEGERS = typed(
            "booleans, and signed values in `INT32` or `INT64`",
            type -> type.hasSignedOrder() && !type.isFloatingPoint());
    private static final Columns<Chunk> UNSIGNED = typed("unsigned", type -> type.is(Kind.UNSIGNED));
    private static final Columns<Chunk> UUIDS = typed("UUID", type -> type.is(Kind.UUID));
    private static final Columns<Chunk> FLOATS = typed("floats", ValueType::isFloatingPoint);
    private static final Columns<Chunk> BYTES =
            typed("stored as bytes", type -> type.physical().isBytes());
    private static final Columns<Chunk> NOT_SIGNED =
            typed("unsigned, or stored as bytes", type -> !type.hasSignedOrder());
    private static final Columns<Chunk> NOT_SIGNED_INTEGERS =
            typed("floats, unsigned, or stored as bytes", type -> type.isFloatingPoint() || !type.hasSignedOrder());
    private static final Columns<Chunk> WIDE_UNSIGNED = typed(
            "`UINT32`, `UINT64`",
            type -> type.is(Kind.UNSIGNED) && type.annotation().size() >= Integer.SIZE);
    private static final Columns<Chunk> BYTE_ARRAYS = typed("`BYTE_ARRAY`", ValueType::isByteArray);
    private static final Columns<Chunk> BYTE_DECIMALS = typed("decimals stored as bytes", ValueType::isDecimalInBytes);
    private static final Columns<Chunk> BYTE_ARRAY_DECIMALS =
            typed("decimals in `BYTE_ARRAY`", type -> type.is(Kind.DECIMAL) && type.isByteArray());
    private static final Columns<Chunk> INT64_DECIMALS =
            typed("decimals in `INT64`", type -> type.is(Kind.DECIMAL) && type.physical() == PhysicalType.INT64);
    private static final Columns<Chunk> DICTIONARIES =
            new Columns<>("dictionary-encoded", chunk -> chunk.claims().dictionaryEncoded);
    private static final Columns<Chunk> BYTE_DICTIONARIES = new Columns<>(
            "dictionary-encoded `BYTE_ARRAY`",
            chunk -> chunk.claims().dictionaryEncoded && chunk.type().isByteArray());
    private static final Columns<Chunk> MAY_HAVE_VALUES =
            new Columns<>("all but chunks whose missing bounds confirm it", chunk -> !chunk.lacksValues());
    private static final Columns<Chunk> UNINDEXED = new Columns<>(
            "floats or stored as bytes, with no page indexes",
            chunk -> !chunk.claims().hasPageIndexes()
                    && (chunk.type().isFloatingPoint()
                            || chunk.type().physical().isBytes()));
    private static final Columns<Chunk> TWINS =
            new Columns<>("leaves that share a dotted name", Chunk::sharesDottedName);

    private static final String UNSORTED = "it predates the rules for sort order and NaN";
    private static final String UNDERCOUNTED = "nulls can go uncounted";
    private static final String MULTIPLIED = "the count can be multiplied by the number of pages";
    private static final String MISORDERED = "their bytes are compared wrongly";

    /** What was found right on real files, but for the faults below. {@code WriterSurvey} does the checking. */
    static final List<Check<Chunk, Claim>> CHECKED = List.of(
            check(some(PARQUET_JAVA, between("1.8", "1.9")), SIGNED_INTEGERS, BOUNDS, ALL_NULL),
            check(
                    some(PARQUET_JAVA, between("1.10", "1.18")),
                    EVERY,
                    BOUNDS,
                    NO_NULLS,
                    ALL_NULL,
                    NO_NAN,
                    FILTERS,
                    PAGES,
                    DICTIONARY),
            check(any(REWRITER), EVERY, BOUNDS, NO_NULLS, ALL_NULL, FILTERS, PAGES, DICTIONARY),
            check(some(PARQUET_CPP, only("1.5")), USUAL, BOUNDS, ALL_NULL),
            check(some(ARROW, between("4", "25")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, FILTERS, PAGES),
            check(some(ARROW, between("10", "25")), USUAL, DICTIONARY),
            check(some(PARQUET_RS, between("18", "57")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, FILTERS, PAGES),
            check(some(DUCKDB, upTo("1.5")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, FILTERS),
            check(some(DUCKDB, only("1.5")), USUAL, DICTIONARY),
            check(some(TRINO, between("411", "483")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, FILTERS),
            check(some(TRINO, only("483")), USUAL, DICTIONARY),
            check(some(POLARS, upTo("1.44")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, PAGES),
            check(some(CLICKHOUSE, between("26.5", "26.7")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, FILTERS, PAGES),
            check(some(IMPALA, between("3", "4.5")), USUAL, BOUNDS, NO_NULLS, ALL_NULL, PAGES),
            check(some(PHOTON, upTo("0.2")), SIGNED_INTEGERS, BOUNDS),
            check(some(PHOTON, upTo("0.2")), EVERY, NO_NULLS, ALL_NULL));

    static final List<Fault<Chunk, Claim>> FAULTS = List.of(
            fault(
                    some(PARQUET_JAVA, before("1.10")),
                    NOT_SIGNED_INTEGERS,
                    UNSORTED,
                    "PARQUET-686, PARQUET-1246",
                    BOUNDS),
            fault(
                    some(PARQUET_JAVA, before("1.10")),
                    EVERY,
                    "a missing count was taken for 0",
                    "PARQUET-1217",
                    NO_NULLS),
            fault(any(UNNAMED), NOT_SIGNED_INTEGERS, "it may be an early parquet-java", "PARQUET-297", BOUNDS),
            fault(any(UNNAMED), EVERY, "it may be an early parquet-java", "PARQUET-297", NO_NULLS),
            fault(any(UNNAMED), INT64_DECIMALS, "it may be cuDF 23.10 or 23.12", "rapidsai/cudf#15281", BOUNDS),
            fault(some(CUDF, before("24.04")), INT64_DECIMALS, "they come out as 0", "rapidsai/cudf#15281", BOUNDS),
            fault(some(PARQUET_CPP, before("1.5")), NOT_SIGNED_INTEGERS, UNSORTED, "PARQUET-686", BOUNDS),
            fault(any(PARQUET_CPP), BYTE_DECIMALS, MISORDERED, "PARQUET-1655", BOUNDS),
            fault(any(PARQUET_CPP), EVERY, UNDERCOUNTED, "ARROW-12513", NO_NULLS),
            fault(some(ARROW, before("4")), BYTE_DECIMALS, MISORDERED, "PARQUET-1655", BOUNDS),
            fault(some(ARROW, before("6")), EVERY, UNDERCOUNTED, "ARROW-12513", NO_NULLS),
            fault(
                    some(ARROW, between("6", "10")),
                    BYTE_DICTIONARIES,
                    "only the first chunk of a dictionary array is looked at",
                    "apache/arrow#15042",
                    BOUNDS,
                    NO_NULLS),
            fault(some(PARQUET_RS, before("5.2")), BYTES, MISORDERED, "apache/arrow-rs#643", BOUNDS),
            fault(any(PARQUET_RS), BYTE_ARRAY_DECIMALS, "they are ordered as text", "apache/arrow-rs#11073", BOUNDS),
            fault(any(POLARS), FLOATS, "a page that holds a NaN is left out", "seen in 1.44.2", BOUNDS),
            fault(
                    any(POLARS),
                    WIDE_UNSIGNED,
                    "pages are merged as signed",
                    "pola-rs/polars#16683; seen in 1.44.2",
                    BOUNDS),
            fault(any(POLARS), BYTE_DECIMALS, "pages are merged as unsigned", "pola-rs/polars#29347", BOUNDS),
            fault(
                    any(POLARS),
                    BYTE_ARRAYS,
                    "before 1.37, merging pages takes a value to equal its prefix",
                    "pola-rs/polars#25886; seen in 1.5.0",
                    PREFIX_ORDER),
            fault(any(POLARS), MAY_HAVE_VALUES, MULTIPLIED, "pola-rs/polars#29321; seen in 1.44.2", ALL_NULL),
            fault(any(POLARS), BYTE_DICTIONARIES, UNDERCOUNTED, "seen in 0.19.19 and 0.20.9", NO_NULLS),
            fault(any(ARROW2), EVERY, MULTIPLIED, "pola-rs/polars#29321", ALL_NULL),
            fault(
                    any(ARROW2),
                    EVERY,
                    "besides the faults of Polars, later pages can be left out",
                    "pola-rs/polars#7842",
                    BOUNDS),
            fault(any(ARROW2), EVERY, "the nulls of a categorical go uncounted", "pola-rs/polars#7069", NO_NULLS),
            fault(any(FASTPARQUET), DICTIONARIES, "they follow the order of the categories", "its `writer.py`", BOUNDS),
            fault(
                    some(PARQUET_GO, before("0.21")),
                    BYTES,
                    "a reused buffer overwrites them, and the empty string is left out",
                    "parquet-go/parquet-go#54, #131",
                    BOUNDS),
            fault(
                    some(PARQUET_GO, before("0.21")),
                    EVERY,
                    "a later row group overwrites their counts of nulls",
                    "parquet-go/parquet-go#92",
                    PAGES),
            fault(
                    any(PARQUET_GO),
                    FLOATS,
                    "a NaN wipes out earlier values",
                    "parquet-go/parquet-go#459; seen in 0.32.0",
                    BOUNDS),
            fault(
                    any(PARQUET_GO),
                    DICTIONARIES,
                    "values from after the dictionary filled are left out",
                    "seen in 0.32.0",
                    FILTERS),
            fault(some(CLICKHOUSE, before("26.7")), UUIDS, MISORDERED, "seen in 26.5.1", BOUNDS),
            fault(
                    some(DUCKDB, before("0.10.1")),
                    EVERY,
                    "the count runs on from one row group to the next",
                    "its commit d936d1128e0",
                    ALL_NULL),
            fault(
                    some(TRINO, before("460")),
                    EVERY,
                    "dictionary-encoded values are left out",
                    "trinodb/trino#22701",
                    FILTERS),
            fault(any(ARROW_GO), EVERY, "dictionary-encoded values are left out", "apache/arrow-go#1164", FILTERS),
            fault(
                    any(ARROW_GO),
                    BYTES,
                    "a reused buffer overwrites them",
                    "apache/arrow-go#917; seen in 18.6.0",
                    BOUNDS),
            fault(
                    any(ARROW_GO),
                    UNSIGNED,
                    "a batch with a null is left out",
                    "apache/arrow-go#210; seen in 18.0.0",
                    BOUNDS),
            fault(
                    any(REWRITER),
                    UNINDEXED,
                    "it leaves out pages that have none of their own",
                    "seen in 1.18.2",
                    BOUNDS),
            fault(
                    any(UNLISTED_REWRITTEN),
                    NOT_SIGNED,
                    "the rewriter declares an order that the writer may not have followed",
                    "`ParquetRewriter`",
                    BOUNDS),
            fault(Writers.ANY, TWINS, "parquet-java gives them one filter", "seen in 1.17.0", FILTERS));

    /** Their bounds follow the type's order although they leave out {@code column_orders}. Some others' do not. */
    static final List<Writers> ORDERED_WITHOUT_SAYING = List.of(any(DUCKDB), any(TRINO), any(PHOTON));

    /** Against the format's advice, they let a NaN into the maximum or drop the bounds. Later releases may not. */
    static final List<Writers> NAN_IN_MAXIMUM =
            List.of(some(PARQUET_JAVA, between("1.11", "1.17")), some(DUCKDB, between("1.1.1", "1.5")));

    private KnownWriters() {}

    private static Check<Chunk, Claim> check(Writers writers, Columns<Chunk> columns, Claim... claims) {
        return new Check<>(writers, columns, List.of(claims));
    }

    private static Fault<Chunk, Claim> fault(
            Writers writers, Columns<Chunk> columns, String cause, String report, Claim... claims) {
        return new Fault<>(writers, columns, List.of(claims), cause, report);
    }

    private static Columns<Chunk> typed(String name, Predicate<ValueType> test) {
        return new Columns<>(name, chunk -> test.test(chunk.type()));
    }
}
