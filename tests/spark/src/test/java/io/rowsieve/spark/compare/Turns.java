package io.rowsieve.spark.compare;

import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs a query with a setting on and off, in turns so that a drift in the machine's speed falls on both. */
record Turns(SparkSession session, String setting, int warmUps, int rounds, long rows) {
    static final String ROWSIEVE = "spark.sql.rowsieve.enabled";

    Turns(SparkSession session, int warmUps, int rounds, long rows) {
        this(session, ROWSIEVE, warmUps, rounds, rows);
    }

    record Run(long nanos, Object answer) {}

    interface Query {
        Run run(boolean ours) throws Exception;
    }

    /** Runs a query once with Rowsieve, untimed, for its final plan. */
    Dataset<Row> trial(Supplier<Dataset<Row>> query) {
        session.conf().set(setting, true);
        Dataset<Row> trial = query.get();
        trial.collectAsList();
        return trial;
    }

    /** Prints each timed round for {@code jmh/compare}: the parameters, our time a row, the peer's, and the note. */
    void take(String params, String note, Query query) throws Exception {
        for (int round = -warmUps; round < rounds; round++) {
            boolean oursFirst = round % 2 == 0;
            Run first = run(query, oursFirst);
            Run second = run(query, !oursFirst);
            if (!Objects.deepEquals(first.answer, second.answer)) {
                throw new IllegalStateException(params + ": the two sides gave different answers");
            }
            if (round >= 0) {
                double ours = (double) (oursFirst ? first : second).nanos / rows;
                double peer = (double) (oursFirst ? second : first).nanos / rows;
                System.out.println("round\t" + params + "\t" + ours + "\t" + peer + "\t" + note);
            }
        }
    }

    private Run run(Query query, boolean ours) throws Exception {
        session.conf().set(setting, ours);
        return query.run(ours);
    }
}
