package io.rowsieve.spark.internal.filter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.Allocator;
import io.rowsieve.BloomFilter;
import io.rowsieve.KeyFilter;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each task gets a copy of its own of a {@link RuntimeFilter}, even in one JVM. */
class RuntimeFilterOpeningTest {
    private final SparkSession session = Sessions.extended();

    @ParameterizedTest
    @ValueSource(strings = {"BROADCAST", "MERGE"})
    void tasksShareAJoinsFilter(String hint, @TempDir Path folder) {
        session.conf().set(Sessions.JOIN_FILTERS, true);
        session.range(8_000).write().mode("overwrite").parquet(folder.toString());
        session.read().parquet(folder.toString()).createOrReplaceTempView("ids");
        Dataset<Row> query = session.sql("SELECT /*+ " + hint + "(few) */ * FROM ids JOIN range(9) few USING (id)");
        // As a bare RDD it has no end, at which the filter would be freed while the tasks below look at it.
        assertEquals(9, query.queryExecution().toRdd().count());

        MightContain term = (MightContain) Plans.joinProbes(query)
                .get(0)
                .expressions()
                .head()
                .find(MightContain.class::isInstance)
                .get();
        assertOpenedOnce(term.source().build(session.sparkContext()));
    }

    @Test
    void tasksShareAFilterInSparksFormat() {
        byte[] bytes = BloomFilter.spark(1000, 0.01).create(Allocator.heap()).toByteArray();
        assertOpenedOnce(RuntimeFilter.ofSparkBytes(session.sparkContext(), bytes));
    }

    private void assertOpenedOnce(RuntimeFilter filter) {
        List<Integer> opened = JavaSparkContext.fromSparkContext(session.sparkContext())
                .parallelize(List.of(1, 2, 3, 4), 4)
                .map(task -> System.identityHashCode(filter.open()))
                .collect();
        KeyFilter first = filter.open();
        assertEquals(
                List.of(System.identityHashCode(first)),
                opened.stream().distinct().toList());
    }
}
