package io.rowsieve.spark.compare;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The same queries in a JVM that has Comet, with its shuffle manager and 4 GB off the heap. */
abstract class CometQueries extends ClockedQueries {
    /** Comet against stock Spark, with Rowsieve off on both sides. */
    abstract static class Alone extends CometQueries {
        Alone(Suite suite) {
            super(suite);
        }

        @Override
        Turns turns(SparkSession session, boolean quick) {
            session.conf().set(Turns.ROWSIEVE, false);
            return new Turns(session, "spark.comet.enabled", quick ? 2 : 3, quick ? 2 : 6, 1);
        }

        /** Comet may cut rows that tie at a limit in another way, and its answers are not ours to judge. */
        @Override
        Object answerOf(Dataset<Row> query, List<Row> rows, boolean switchedOn) {
            checkComet(query, switchedOn);
            return rows.size();
        }
    }

    static final class AloneOnTpch extends Alone {
        AloneOnTpch() {
            super(Suite.TPCH);
        }
    }

    static final class AloneOnTpcds extends Alone {
        AloneOnTpcds() {
            super(Suite.TPCDS);
        }
    }

    /** Both against Comet alone. */
    static final class Beside extends CometQueries {
        Beside() {
            super(Suite.TPCH);
        }

        @Override
        Object answerOf(Dataset<Row> query, List<Row> rows, boolean switchedOn) {
            checkComet(query, true);
            return super.answerOf(query, rows, /* switchedOn= */ false);
        }
    }

    CometQueries(Suite suite) {
        super(suite);
    }

    @Override
    SparkSession.Builder builder() {
        return super.builder()
                .config("spark.sql.extensions", "org.apache.comet.CometSparkSessionExtensions")
                .config("spark.shuffle.manager", "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager")
                .config("spark.memory.offHeap.enabled", true)
                .config("spark.memory.offHeap.size", "4g");
    }

    static void checkComet(Dataset<Row> query, boolean expected) {
        if (query.queryExecution().executedPlan().toString().contains("Comet") != expected) {
            throw new IllegalStateException("this is not the expected plan: " + query.queryExecution());
        }
    }
}
