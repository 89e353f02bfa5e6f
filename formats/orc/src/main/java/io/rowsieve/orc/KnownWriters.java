package io.rowsieve.orc;

import static io.rowsieve.orc.KnownWriters.Claim.BOUNDS;
import static io.rowsieve.orc.KnownWriters.Claim.CALENDAR;
import static io.rowsieve.orc.KnownWriters.Claim.COUNTS;
import static io.rowsieve.orc.KnownWriters.Claim.EARLY_TIMES;
import static io.rowsieve.orc.KnownWriters.Claim.FILTERS;
import static io.rowsieve.orc.KnownWriters.Claim.MERGED_BOUNDS;
import static io.rowsieve.orc.KnownWriters.Claim.NON_ASCII_BOUNDS;
import static io.rowsieve.orc.KnownWriters.Claim.OLDER_FILTERS;
import static io.rowsieve.orc.KnownWriters.Claim.PADDING;
import static io.rowsieve.orc.KnownWriters.Claim.ZERO_BYTE_BOUNDS;
import static io.rowsieve.orc.Writer.CPP;
import static io.rowsieve.orc.Writer.CUDF;
import static io.rowsieve.orc.Writer.FORMAT_2;
import static io.rowsieve.orc.Writer.GO;
import static io.rowsieve.orc.Writer.ICEBERG;
import static io.rowsieve.orc.Writer.JAVA;
import static io.rowsieve.orc.Writer.MERGER;
import static io.rowsieve.orc.Writer.PRESTO;
import static io.rowsieve.orc.Writer.TRINO;
import static io.rowsieve.predicate.internal.trust.Releases.before;
import static io.rowsieve.predicate.internal.trust.Releases.between;
import static io.rowsieve.predicate.internal.trust.Releases.only;
import static io.rowsieve.predicate.internal.trust.Releases.upTo;
import static io.rowsieve.predicate.internal.trust.Writers.any;
import static io.rowsieve.predicate.internal.trust.Writers.some;

import io.rowsieve.orc.OrcType.Kind;
import io.rowsieve.predicate.internal.trust.Check;
import io.rowsieve.predicate.internal.trust.Columns;
import io.rowsieve.predicate.internal.trust.Fault;
import io.rowsieve.predicate.internal.trust.Writers;
import java.util.List;

/** All that is known of ORC's writers. The manual's tables are made from these: see {@code TrustPageTest}. */
final class KnownWriters {
    /** What an index says. */
    enum Claim {
        COUNTS("counts"),
        BOUNDS("bounds"),
        MERGED_BOUNDS("stripe and file bounds"),
        NON_ASCII_BOUNDS("bounds that are not ASCII"),
        ZERO_BYTE_BOUNDS("bounds that hold a zero byte"),
        FILTERS("Bloom filters"),
        OLDER_FILTERS("filters in the older stream"),
        /** Where this is not believed, both forms are allowed for. */
        PADDING("the padding"),
        /** Where this is not believed, literals before 1582-10-15 rule nothing out. */
        CALENDAR("the calendar"),
        /** Where this is not believed, such bounds are widened by a second, and such keys are not probed. */
        EARLY_TIMES("the exact second of times before 1970-01-01 00:00:01");

        private final String words;

        Claim(String words) {
            this.words = words;
        }

        /** Whether it is a part of the bounds or the filters, and so was checked with them. */
        boolean isDetail() {
            return this != COUNTS && this != BOUNDS && this != FILTERS;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    private static final Columns<OrcType> EVERY = new Columns<>("all", type -> true);
    private static final Columns<OrcType> TEXT = new Columns<>("text", OrcType::isText);
    private static final Columns<OrcType> TIMESTAMPS = new Columns<>("timestamps", OrcType::isTimestamp);
    private static final Columns<OrcType> TEMPORAL =
            new Columns<>("dates, timestamps", type -> type.isTimestamp() || type.kind() == Kind.DATE);
    private static final Columns<OrcType> SHORT_DECIMALS =
            new Columns<>("decimals of up to 18 digits", OrcType::isShortDecimal);
    private static final Columns<OrcType> BINARY = ofKind(Kind.BINARY);
    private static final Columns<OrcType> BOOLEAN = ofKind(Kind.BOOLEAN);
    private static final Columns<OrcType> CHAR = ofKind(Kind.CHAR);
    private static final Columns<OrcType> DECIMAL = ofKind(Kind.DECIMAL);
    private static final Columns<OrcType> FLOAT = ofKind(Kind.FLOAT);
    private static final Columns<OrcType> REALS = FLOAT.or(ofKind(Kind.DOUBLE));
    private static final Columns<OrcType> STRUCT = ofKind(Kind.STRUCT);
    private static final Columns<OrcType> TINYINT = ofKind(Kind.TINYINT);

    private static final Writers NOT_JAVA = any(CPP, PRESTO, GO, TRINO, CUDF);
    private static final Writers NEITHER_JAVA_NOR_CPP = any(PRESTO, GO, TRINO, CUDF);

    private static final String BAD_HASH = "numbers are hashed with unsigned shifts";
    private static final String PRECAUTION = "none; a precaution";
    private static final String SOURCE = "its source";

    /** What was found right on real files, but for the faults below. {@code WriterSurvey} does the checking. */
    static final List<Check<OrcType, Claim>> CHECKED = List.of(
            check(some(JAVA, between("1", "9")), COUNTS, BOUNDS),
            check(some(JAVA, between("4", "9")), FILTERS),
            check(some(CPP, upTo("2.3")), COUNTS, BOUNDS),
            check(some(CPP, between("1.8", "2.3")), FILTERS),
            check(some(TRINO, upTo("483")), COUNTS, BOUNDS, FILTERS),
            check(any(ICEBERG), COUNTS, BOUNDS, FILTERS),
            check(any(MERGER), COUNTS, BOUNDS, FILTERS));

    static final List<Fault<OrcType, Claim>> FAULTS = List.of(
            fault(some(JAVA, only("0")), EVERY, "maxima are merged wrongly", "HIVE-8732", MERGED_BOUNDS),
            fault(some(JAVA, only("0")), TEXT, "text is ordered as UTF-16", "HIVE-8732", NON_ASCII_BOUNDS),
            fault(some(JAVA, before("3")), TEXT, "keys need not be in UTF-8", "HIVE-12055", OLDER_FILTERS),
            fault(
                    some(JAVA, before("6")),
                    TIMESTAMPS,
                    "they are in the writer's time zone",
                    "ORC-135",
                    BOUNDS,
                    FILTERS),
            fault(some(JAVA, only("6")), SHORT_DECIMALS, "they are miscomputed up to 18 digits", "ORC-517", BOUNDS),
            fault(
                    some(JAVA, before("7")),
                    CHAR,
                    "values may be padded to bytes, not characters",
                    PRECAUTION,
                    NON_ASCII_BOUNDS),
            fault(
                    some(JAVA, before("7")),
                    CHAR,
                    "values are hashed before they are padded",
                    "seen in 1.2.3 to 1.4.4",
                    FILTERS),
            fault(
                    some(JAVA, before("7")),
                    CHAR,
                    "Trino can sign as version 4, and does not pad",
                    "seen in Trino 483",
                    PADDING),
            fault(some(CPP, before("1.6.12")), EVERY, BAD_HASH, "ORC-1024", FILTERS),
            fault(some(CPP, only("1.7.0")), EVERY, BAD_HASH, "ORC-1024", FILTERS),
            fault(some(CPP, before("1.7")), BINARY, "they are left empty", "ORC-773", FILTERS),
            fault(some(CPP, before("1.7")), DECIMAL, "keys may have trailing zeros", PRECAUTION, FILTERS),
            fault(
                    some(CPP, between("1.7.0", "1.7.4")),
                    TIMESTAMPS,
                    "outside UTC they are hours off",
                    "ORC-1151",
                    BOUNDS,
                    FILTERS),
            fault(any(CPP), TINYINT, "some tinyint values are left out", "seen in 2.3.1", FILTERS),
            fault(any(CPP), CHAR, "values are hashed before they are padded", SOURCE, FILTERS),
            fault(any(CPP), FLOAT, "values are hashed before they are narrowed", SOURCE, FILTERS),
            fault(NOT_JAVA, TEXT, "C++ stops comparing at a zero byte", SOURCE, ZERO_BYTE_BOUNDS),
            fault(
                    NOT_JAVA,
                    TIMESTAMPS,
                    "C++ rounds them toward zero, and readers do not",
                    "seen in 2.2.2",
                    EARLY_TIMES),
            fault(NEITHER_JAVA_NOR_CPP, CHAR, "values need not be padded", PRECAUTION, BOUNDS, FILTERS),
            fault(any(CUDF), REALS, "a NaN is left out of them and of the sum", "NVIDIA/cudf-spark#15004", BOUNDS),
            fault(any(CUDF), STRUCT, "it counts no values", "NVIDIA/cudf#13837", COUNTS),
            fault(any(CUDF), TIMESTAMPS, "they wrap around after 2262", SOURCE, BOUNDS),
            fault(
                    any(ICEBERG),
                    TEMPORAL,
                    "it stores proleptic days under a footer that says Julian",
                    "seen in 1.12.0",
                    CALENDAR),
            fault(any(MERGER), TEMPORAL, "the footer names the merger's calendar", "`OrcFile.mergeFiles`", CALENDAR),
            fault(any(FORMAT_2), SHORT_DECIMALS, "writers disagree on the keys", "seen in orc-core 2.3.1", FILTERS),
            fault(Writers.ANY, DECIMAL, "keys need not be in UTF-8", "ORC-101", OLDER_FILTERS),
            fault(Writers.ANY, BOOLEAN, "Java leaves them empty, and C++ adds stray keys", SOURCE, FILTERS));

    private KnownWriters() {}

    private static Check<OrcType, Claim> check(Writers writers, Claim... claims) {
        return new Check<>(writers, EVERY, List.of(claims));
    }

    private static Fault<OrcType, Claim> fault(
            Writers writers, Columns<OrcType> columns, String cause, String report, Claim... claims) {
        return new Fault<>(writers, columns, List.of(claims), cause, report);
    }

    private static Columns<OrcType> ofKind(Kind kind) {
        return new Columns<>(kind.toString(), type -> type.kind() == kind);
    }
}
