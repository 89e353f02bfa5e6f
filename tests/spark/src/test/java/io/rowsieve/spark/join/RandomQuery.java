package io.rowsieve.spark.join;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A random tree of joins over the tables of {@link RandomPlans}. Every subquery has the tables' four columns. */
public final class RandomQuery {
    /** What a query may be made of, beside joins and aggregates. The last four are kinds of table. */
    public enum Feature {
        CTE_USED_TWICE,
        CTE_THAT_MUST_RUN_ONCE,
        NON_DETERMINISTIC_TERM,
        LIMIT,
        DROP_DUPLICATES,
        SAMPLE,
        OBSERVATION,
        CACHED_PLAN,
        LOST_SHUFFLES,
        WINDOW_BY_KEY,
        EXPLODE,
        ROLLUP_BY_KEY,
        SHARED_BY_TWO_JOINS,
        COMPUTED_KEY,
        LIST,
        ROW_SCAN,
        PARTITIONS,
        ICEBERG_DELETES
    }

    /** What SQL alone cannot say: a plan that is cached, or else observed. */
    record View(String name, String sql, boolean isCached) {}

    private static final List<Feature> OPERATORS =
            List.copyOf(EnumSet.range(Feature.CTE_USED_TWICE, Feature.SHARED_BY_TWO_JOINS));

    private final SplittableRandom random;
    private final boolean hasIceberg;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final List<View> views = new ArrayList<>();
    private final String sql;
    private int nextOperator;

    /** Its first operator goes by its number, so that a few dozen queries have them all. */
    RandomQuery(int number, SplittableRandom random, boolean hasIceberg) {
        this.nextOperator = number % OPERATORS.size();
        this.random = random;
        this.hasIceberg = hasIceberg;
        sql = number % 3 == 0 ? join(3) : join(drawn(random.nextInt(2)), 2 + random.nextInt(2));
    }

    String sql() {
        return sql;
    }

    /** Each comes before those that read it. */
    List<View> views() {
        return views;
    }

    Set<Feature> features() {
        return features;
    }

    /** Whether stock Spark too is right only while it reuses exchanges, and computes none again. */
    boolean needsReuse() {
        return features.contains(Feature.CTE_THAT_MUST_RUN_ONCE);
    }

    private String query(int depth) {
        if (depth == 0) {
            return random.nextInt(6) == 0 ? drawn(0) : table();
        }
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> table();
            case 3, 4, 5 -> join(depth);
            case 6 -> "(%s) UNION ALL (SELECT INT(b), BIGINT(a), s, v FROM (%s))".formatted(query(depth - 1), table());
            case 7 -> drawn(depth - 1);
            default -> reshaped(query(depth - 1));
        };
    }

    private String table() {
        String table = oneOf(
                "big",
                "big",
                "other",
                "mid",
                "mid",
                "small",
                "small",
                "parts",
                "json",
                "list",
                hasIceberg ? "ice.deleted" : "big");
        if (table.equals("parts")) {
            features.add(Feature.PARTITIONS);
        } else if (table.equals("json")) {
            features.add(Feature.ROW_SCAN);
        } else if (table.equals("list")) {
            features.add(Feature.LIST);
        } else if (table.startsWith("ice")) {
            features.add(Feature.ICEBERG_DELETES);
        }
        return "SELECT a, b, s, v FROM " + table
                + oneOf("", "", "", " WHERE v = 3", " WHERE v < 7", " WHERE a IS NULL OR b % 2 = 0");
    }

    /** Each of these gives rows that can be compared, although its inner steps may differ from run to run. */
    private String drawn(int depth) {
        Feature feature = OPERATORS.get(nextOperator);
        nextOperator = random.nextInt(OPERATORS.size());
        features.add(feature);
        return switch (feature) {
            case CTE_USED_TWICE ->
                "WITH t AS (%s) SELECT * FROM t WHERE v <= (SELECT max(v) FROM t)".formatted(query(depth));
            case CTE_THAT_MUST_RUN_ONCE ->
                ("WITH t AS (SELECT *, reflect('java.util.UUID', 'randomUUID') u FROM (%s))"
                                + " SELECT a, b, s, v FROM t SEMI JOIN t twin USING (u)")
                        .formatted(table());
            case NON_DETERMINISTIC_TERM ->
                "SELECT * FROM (%s) WHERE %s + coalesce(v, 0) > -1"
                        .formatted(query(depth), oneOf("rand()", "monotonically_increasing_id()"));
            case LIMIT ->
                oneOf("SELECT * FROM mid LIMIT 200", "SELECT * FROM (%s) LIMIT 100000000".formatted(query(depth)));
            case DROP_DUPLICATES -> "SELECT * FROM deduplicated";
            case SAMPLE -> "SELECT * FROM %s TABLESAMPLE (60 PERCENT) REPEATABLE (1)".formatted(oneOf("big", "mid"));
            case OBSERVATION -> "SELECT * FROM " + view(query(depth), false);
            case WINDOW_BY_KEY ->
                joinedWithFew(oneOf(
                                "SELECT a, b, s, INT(sum(v) OVER (PARTITION BY a, b)) v FROM (%s)",
                                "SELECT a, b, s, v FROM (SELECT *, rank() OVER (PARTITION BY a ORDER BY v) r FROM (%s)) WHERE r < 2")
                        .formatted(oftenLarge(depth)));
            case EXPLODE ->
                joinedWithFew(oneOf(
                                "SELECT a, b, s, explode(array(v, 3)) v FROM (%s)",
                                "SELECT explode_outer(IF(a %% 500 = 1, NULL, array(a, a + 1))) a, b, s, v FROM (%s)")
                        .formatted(oftenLarge(depth)));
            case ROLLUP_BY_KEY ->
                joinedWithFew("SELECT a, b, max(s) s, INT(count(*)) v FROM (%s) GROUP BY %s"
                        .formatted(oftenLarge(depth), oneOf("a, ROLLUP(b)", "CUBE(a, b)", "GROUPING SETS ((a), (b))")));
            case SHARED_BY_TWO_JOINS ->
                ("WITH t AS (%s) SELECT /*+ MERGE(x) */ t.* FROM t JOIN (SELECT a FROM small WHERE v < 4) x USING (a)"
                                + " UNION ALL SELECT /*+ MERGE(y) */ t.* FROM t JOIN (SELECT a FROM %s) y USING (a)")
                        .formatted(query(depth), oneOf("mid WHERE v = 2", "small", "other"));
            // Only a cached table of numbers gives batches.
            case CACHED_PLAN ->
                "SELECT a, b, CONCAT('key ', a) s, v FROM " + view("SELECT a, b, v FROM (" + query(depth) + ")", true);
            // Whatever drift gives has one match.
            default ->
                "SELECT /*+ MERGE(ids) */ a, b, s, v FROM (SELECT *, drift(v) id FROM (%s)) JOIN ids USING (id)"
                        .formatted(query(depth));
        };
    }

    private String oftenLarge(int depth) {
        return random.nextBoolean() ? query(depth) : "SELECT * FROM big";
    }

    /** The joins further up seldom give a filter on the very key that the operator passes. */
    private String joinedWithFew(String rows) {
        return random.nextInt(4) == 0
                ? rows
                : "SELECT /*+ MERGE(f) */ a, b, s, v FROM (%1$s) JOIN (SELECT %2$s FROM small) f USING (%2$s)"
                        .formatted(rows, oneOf("a", "b"));
    }

    private String view(String sql, boolean isCached) {
        View view = new View("view" + views.size(), sql, isCached);
        views.add(view);
        return view.name;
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
        return join(query(depth - 1), depth);
    }

    private String join(String left, int depth) {
        String right = random.nextInt(10) == 0 ? left : query(depth - 1);
        String on = oneOf(
                "l.a = r.a",
                "l.a = r.a",
                "l.b = r.b",
                "l.a = r.b",
                "l.a = r.a AND l.b = r.b",
                "l.a = r.a AND l.v = r.v",
                "l.a <=> r.a",
                "l.b = r.b AND l.a <=> r.a",
                "l.s = r.s AND l.s <> 'key 1'");
        on = (random.nextInt(4) == 0 ? computedKey() : on) + oneOf("", "", "", " AND l.v <= r.v");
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
        String hint = oneOf(
                "",
                "",
                "/*+ MERGE(r) */",
                "/*+ MERGE(r) */",
                "/*+ SHUFFLE_HASH(r) */",
                "/*+ BROADCAST(r) */",
                "/*+ BROADCAST(l) */");
        return "SELECT %s %s FROM (%s) l %s JOIN (%s) r ON %s"
                .formatted(hint, String.join(", ", columns), left, type, right, on);
    }

    private String computedKey() {
        features.add(Feature.COMPUTED_KEY);
        return oneOf(
                "upper(l.s) = upper(r.s) AND l.s <> 'key 1'",
                "l.a + 1 = r.b",
                "STRING(l.a) = substr(r.s, 5) AND r.s <> 'key 1'",
                "-DOUBLE(l.a) = FLOAT(-r.a)",
                "DECIMAL(l.a) = r.a * 1.0",
                "coalesce(l.a, l.v) = r.a");
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
