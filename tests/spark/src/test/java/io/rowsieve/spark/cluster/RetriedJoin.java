package io.rowsieve.spark.cluster;

import io.rowsieve.JoinFilter;
import io.rowsieve.MalformedDataException;
import io.rowsieve.Memory;
import io.rowsieve.spark.Plans;
import io.rowsieve.spark.Sessions;
import java.util.Collections;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockResult;
import org.apache.spark.storage.BroadcastBlockId;
import org.apache.spark.util.LongAccumulator;
import scala.Option;

/** The part of {@link ClusterJob} that joins through both kinds of our filters, while tasks on both sides fail. */
final class RetriedJoin {
    private static final String JOIN = "SELECT /*+ BROADCAST(b) */ count(*), sum(f.x)"
            + " FROM (SELECT id, name, flaky(id) x FROM t) f"
            + " JOIN (SELECT name FROM t WHERE id % 20 = 0) s USING (name)"
            + " JOIN (SELECT id FROM t WHERE id % 3 = 0 AND flaky(id) >= 0) b USING (id) WHERE x >= 0";

    private RetriedJoin() {}

    static void run(SparkSession session, Properties seen) throws InterruptedException {
        LongAccumulator retries = session.sparkContext().longAccumulator();
        LongAccumulator sawBothFilters = session.sparkContext().longAccumulator();
        UDF1<Long, Long> flaky = id -> {
            TaskContext task = TaskContext.get();
            if (task.partitionId() == 0 && task.attemptNumber() == 0) {
                throw new IllegalStateException("as planned");
            }
            if (id % 600 == 0) {
                retries.add(task.attemptNumber());
                sawBothFilters.add(filtersHere() >= 2 ? 1 : 0);
            }
            return id;
        };
        session.udf().register("flaky", flaky, DataTypes.LongType);
        session.conf().set(Sessions.JOIN_FILTERS, true);
        session.conf().set("spark.sql.optimizer.runtime.bloomFilter.enabled", false);

        Dataset<Row> join = session.sql(JOIN);
        seen.setProperty("retriedJoin", join.collectAsList().toString());
        seen.setProperty("retried", Boolean.toString(retries.sum() > 0));
        seen.setProperty("executorsHeldFilters", Boolean.toString(sawBothFilters.sum() > 0));
        while (filtersOnExecutors(session) > 0) {
            Thread.sleep(50);
        }
        seen.setProperty("droppedByJoinFilters", Long.toString(Plans.rowsDropped(Plans.joinProbes(join))));
        session.conf().set(Sessions.JOIN_FILTERS, false);
    }

    private static int filtersOnExecutors(SparkSession session) {
        return JavaSparkContext.fromSparkContext(session.sparkContext())
                .parallelize(Collections.nCopies(8, 0), 8)
                .map(unused -> filtersHere())
                .reduce(Integer::sum);
    }

    /** A filter that was shipped has two blocks of one broadcast: its bytes, and the filter that was opened on them. */
    private static int filtersHere() {
        BlockManager blocks = SparkEnv.get().blockManager();
        Set<Long> broadcasts = new HashSet<>();
        blocks.getMatchingBlockIds(block -> block.isBroadcast() && !block.name().contains("piece"))
                .foreach(block -> isFilter(blocks, block) && broadcasts.add(((BroadcastBlockId) block).broadcastId()));
        return broadcasts.size();
    }

    private static boolean isFilter(BlockManager blocks, BlockId block) {
        Option<BlockResult> stored = blocks.getLocalValues(block);
        Object value = stored.isDefined() ? stored.get().data().toList().head() : null;
        try {
            return value instanceof byte[] bytes
                    ? !JoinFilter.wrap(Memory.wrap(bytes)).isEmpty()
                    : block.name().contains("rowsieve") && String.valueOf(value).contains("JoinFilter[");
        } catch (MalformedDataException somethingElse) {
            return false;
        }
    }
}
