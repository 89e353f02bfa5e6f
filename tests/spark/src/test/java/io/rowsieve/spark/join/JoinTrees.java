package io.rowsieve.spark.join;

import io.rowsieve.spark.Plans;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded random queries over {@link JoinSession#ROWS}. Every subquery has the tables' four columns. */
public final class JoinTrees {
    private final SplittableRandom random;

    private JoinTrees(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Checks the queries of some seeds against stock Spark. Returns the share of runs in which filters dropped rows. */
    public static double check(int firstSeed, int seeds) {
        JoinSession session = JoinSession.withTables();
        long thinned = 0;
        for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
            JoinTrees trees = new JoinTrees(seed);
            // At 3 KB, Spark broadcasts a side once it sees how few rows a filter has left of it.
            session.ours.conf().set(JoinSession.BROADCAST_LIMIT, trees.oneOf("-1", "3KB", "3KB", "10MB"));
            session.ours.conf().set("spark.sql.exchange.reuse", trees.random.nextInt(8) > 0);
            session.ours.conf().set(JoinSession.SPARKS_FILTERS, trees.random.nextInt(8) == 0);
            String sql = trees.join(3);
            try {
                thinned += session.assertSame(sql).stream()
                        .filter(run -> Plans.rowsDropped(Plans.joinProbes(run)) > 0)
                        .count();
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + sql, e);
            }
        }
        return thinned / (2.0 * seeds);
    }

    private String query(int depth) {
        if (depth == 0) {
            return table();
        }
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> table();
            case 3, 4, 5 -> join(depth);
            case 6 -> "(%s) UNION ALL (SELECT INT(b), BIGINT(a), s, v FROM (%s))".formatted(query(depth - 1), table());
            default -> reshaped(query(depth - 1));
        };
    }

    private String table() {
        return "SELECT * FROM " + oneOf("big", "big", "other", "mid", "mid", "small")
                + oneOf("", "", "", " WHERE v = 3", " WHERE v < 7", " WHERE a IS NULL OR b % 2 = 0");
    }

    private String reshaped(String rows) {
        return oneOf(
                        "SELECT a, max(b) b, min(s) s, INT(count(*)) v FROM (%s) GROUP BY a",
                        // Spark's analyzer can fail on the same with HAVING, in a self-join.
                        "SELECT * FROM (SELECT a, max(b) b, 'key 1' s, INT(sum(v)) v FROM (%s) GROUP BY a) WHERE v > 12",
                        "SELECT a, b, max(s) s, INT(count(DISTINCT v)) v FROM (%s) GROUP BY a, b",
                        "SELECT a, b, max(s) s, INT(count(*)) v FROM (%s) GROUP BY ROLLUP(a, b)",
                        "SELECT DISTINCT * FROM (%s)",
                        "SELECT a, b, s, INT(count(*) OVER (PARTITION BY v)) v FROM (%s)",
                        "SELECT * FROM (%s) ORDER BY v, s, b, a LIMIT 300",
                        "SELECT INT(b) a, BIGINT(a) b, s, v FROM (%s)",
                        "SELECT coalesce(a, 1) a, b + 1 b, s, v FROM (%s)",
                        "SELECT /*+ REPARTITION(3) */ * FROM (%s)")
                .formatted(rows);
    }

    private String join(int depth) {
        String left = query(depth - 1);
        String right = random.nextInt(10) == 0 ? left : query(depth - 1);
        String on = oneOf(
                        "l.a = r.a",
                        "l.a = r.a",
                        "l.b = r.b",
                        "l.a = r.b",
                        "l.a = r.a AND l.b = r.b",
                        "l.a <=> r.a",
                        "l.b = r.b AND l.a <=> r.a",
                        "l.s = r.s AND l.s <> 'key 1'")
                + oneOf("", "", "", " AND l.v <= r.v");
        String type = oneOf("INNER", "INNER", "INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "NOT IN", "EXISTS");
        if (type.equals("NOT IN")) {
            return "SELECT * FROM (%s) WHERE a NOT IN (SELECT a FROM (%s) %s)"
                    .formatted(left, right, oneOf("", "WHERE a > 5"));
        }
        if (type.equals("EXISTS")) {
            return "SELECT * FROM (%s) l WHERE v = 1 OR EXISTS (SELECT 1 FROM (%s) r WHERE %s)"
                    .formatted(left, right, on);
        }
        boolean leftOnly = type.equals("SEMI") || type.equals("ANTI");
        List<String> columns = Stream.of("a", "b", "s", "v")
                .map(column -> (leftOnly || random.nextBoolean() ? "l." : "r.") + column)
                .toList();
        String hint = oneOf("", "", "", "/*+ SHUFFLE_HASH(r) */", "/*+ BROADCAST(r) */", "/*+ BROADCAST(l) */");
        return "SELECT %s %s FROM (%s) l %s JOIN (%s) r ON %s"
                .formatted(hint, String.join(", ", columns), left, type, right, on);
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
