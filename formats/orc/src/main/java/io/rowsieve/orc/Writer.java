package io.rowsieve.orc;

import io.rowsieve.predicate.internal.trust.Releases;
import io.rowsieve.predicate.internal.trust.Trust.Signature;
import io.rowsieve.predicate.internal.trust.Writers;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file says of who wrote it.
 *
 * @param version counted for each writer; all but Java's start at 6, with Java's fixes
 * @param unreleasedFormat whether the file version is the unfinished 2.0
 * @param iceberg whether the types carry Iceberg's field ids
 */
record Writer(long id, long version, String software, boolean unreleasedFormat, boolean iceberg) {
    static final String JAVA = "Java";
    static final String CPP = "C++";
    static final String PRESTO = "Presto";
    static final String GO = "Go";
    static final String TRINO = "Trino";
    static final String CUDF = "cuDF";
    static final String ICEBERG = "Iceberg";
    static final String MERGER = "a merge";
    static final String FORMAT_2 = "file version 2.0";

    // What a caller trusts these by.
    private static final String UNNAMED = "unnamed";
    private static final String MERGED = "merged";

    /** In the order of their ids. */
    private static final List<String> NAMES = List.of(JAVA, CPP, PRESTO, GO, TRINO, CUDF);

    private static final int FIRST_FOREIGN_VERSION = 6;

    /** The C++ writer has recorded its version since 1.6.11. */
    private static final Releases UNVERSIONED_CPP = Releases.before("1.6.11");

    /** Every writer whose work the file may hold. Java is known by its writer version, and C++ by its release. */
    List<Signature<OrcType>> signatures() {
        List<Signature<OrcType>> all = new ArrayList<>(List.of(signer()));
        if (isMerged()) {
            all.add(named(MERGER));
        }
        if (isMerged() && version == FIRST_FOREIGN_VERSION) {
            for (String other : NAMES.subList(1, NAMES.size())) {
                all.add(new Signature<>(Writers.any(other), MERGED, "a merge that may hold stripes from " + other));
            }
        }
        if (iceberg) {
            all.add(named(ICEBERG));
        }
        if (unreleasedFormat) {
            all.add(named(FORMAT_2));
        }
        return all;
    }

    private Signature<OrcType> signer() {
        if (name().equals(JAVA) && version == 0) {
            // Both numbers are 0 when they are left out, as by Hive before 0.14 and by cuDF before 24.02.
            Writers either = new Writers(List.of(JAVA, CUDF), Releases.only("0"));
            return new Signature<>(either, UNNAMED, "an unnamed writer");
        }
        Releases releases = switch (name()) {
            case JAVA -> Releases.named(Long.toString(version));
            case CPP -> software.isEmpty() ? UNVERSIONED_CPP : Releases.named(software);
            default -> Releases.ALL;
        };
        return new Signature<>(Writers.some(name(), releases), name(), toString());
    }

    /**
     * {@code OrcFile.mergeFiles} signs as Java, with its own release and its inputs' writer version. No Java release
     * that records its own version has a writer version this low.
     */
    private boolean isMerged() {
        return name().equals(JAVA) && version <= FIRST_FOREIGN_VERSION && !software.isEmpty();
    }

    private static Signature<OrcType> named(String program) {
        return new Signature<>(Writers.any(program), program, program);
    }

    private String name() {
        return id >= 0 && id < NAMES.size() ? NAMES.get((int) id) : "unknown writer " + id;
    }

    @Override
    public String toString() {
        return name() + (software.isEmpty() ? "" : " " + software) + ", writer version " + version;
    }
}
