package io.rowsieve.jmh;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf.Type.FLOAT;
import static org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf.Type.LONG;
import static org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf.Type.STRING;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;

/**
 * The WHERE clauses that are timed, each as SQL and as orc-core's search argument. The longs {@code a} and {@code b} are
 * uniform below a billion, and the doubles {@code x} below 1. {@code k} holds sparse longs, and {@code s} text.
 */
public enum Condition {
    LONG_RANGE("a"),
    DOUBLE_RANGE("x"),
    THREE_TERMS("a", "x", "b"),
    EITHER("a", "x"),
    IN_LIST("k"),
    TEXT_EQUALS("s");

    static final int LISTED = 20;
    static final long SPAN = 1_000_000_000;

    /** One clause in both forms. */
    record Forms(String sql, SearchArgument argument) {}

    @SuppressWarnings("ImmutableEnumChecker") // It is a List.of.
    final List<String> columns;

    Condition(String... columns) {
        this.columns = List.of(columns);
    }

    /** Returns the clause that so many percent of the rows pass, nulls aside. */
    Forms passing(int percent) {
        double share = switch (this) {
            case THREE_TERMS -> Math.cbrt(percent / 100.0);
            case EITHER -> 1 - Math.sqrt(1 - percent / 100.0);
            default -> percent / 100.0;
        };
        long width = (long) (share * SPAN);
        long low = SPAN / 10;
        String range = "a BETWEEN " + low + " AND " + (low + width);
        Object[] listed = Arrays.stream(Data.items(LISTED)).boxed().toArray();
        String text = new String(JoinKeys.strings(Data.items(1))[0], US_ASCII);
        SearchArgument.Builder peer = SearchArgumentFactory.newBuilder().startAnd();
        return switch (this) {
            case LONG_RANGE -> forms(range, peer.between("a", LONG, low, low + width));
            case DOUBLE_RANGE ->
                forms("x BETWEEN 0.1 AND " + (0.1 + share), peer.between("x", FLOAT, 0.1, 0.1 + share));
            case THREE_TERMS ->
                forms(
                        range + " AND x < " + share + " AND b <= " + width,
                        peer.between("a", LONG, low, low + width)
                                .lessThan("x", FLOAT, share)
                                .lessThanEquals("b", LONG, width));
            case EITHER ->
                forms(
                        "a < " + width + " OR x < " + share,
                        peer.startOr()
                                .lessThan("a", LONG, width)
                                .lessThan("x", FLOAT, share)
                                .end());
            case IN_LIST ->
                forms(
                        Arrays.stream(listed).map(Object::toString).collect(Collectors.joining(", ", "k IN (", ")")),
                        peer.in("k", LONG, listed));
            case TEXT_EQUALS -> forms("s = '" + text.replace("'", "''") + "'", peer.equals("s", STRING, text));
        };
    }

    private static Forms forms(String sql, SearchArgument.Builder peer) {
        return new Forms(sql, peer.end().build());
    }
}
