package io.rowsieve.spark.join;

import io.rowsieve.spark.Table;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole queries that no rule was written for, against stock Spark. */
class JoinQueriesTest {
    /** These have no join whose smaller side lacks keys, but 11 shares that side, and 17's is empty at this scale. */
    private static final Set<Integer> NOTHING_TO_DROP = Set.of(1, 6, 11, 13, 14, 15, 17, 22);

    private static Path tpch;

    private static Path tables() {
        if (tpch == null) {
            tpch = Table.temporaryDirectory();
            Tpch.write(new JoinSession().stock, 0.01, "parquet", tpch);
        }
        return tpch;
    }

    /** {@code -Drowsieve.tpchStep=3} runs every third. */
    static IntStream tpchQueries() {
        int step = Integer.getInteger("rowsieve.tpchStep", 1);
        return IntStream.rangeClosed(1, Tpch.QUERIES).filter(number -> number % step == 0);
    }

    @EnabledIfSystemProperty(named = "thorough", matches = ".*", disabledReason = "it takes minutes: add -Dthorough")
    @ParameterizedTest
    @MethodSource("tpchQueries")
    void tpch(int number) {
        Path folder = tables();
        JoinSession session = new JoinSession();
        // The default, scaled as the tables are.
        session.set(JoinSession.BROADCAST_LIMIT, "100KB");
        session.inBoth(spark -> Tpch.createViews(spark, "parquet", folder));
        Dataset<Row> run =
                session.assertSame(spark -> Tpch.query(spark, number)).adaptive();
        if (!NOTHING_TO_DROP.contains(number)) {
            JoinSession.assertFiltered(run);
        }
    }
}
