package io.rowsieve.spark.internal.join.schedule;

import io.rowsieve.spark.internal.catalyst.PlanNode;
import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.physical.IdentityBroadcastMode$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag$;

/** No rows. Its broadcast is a stage that ends at once, with no job, and so makes Spark plan again. */
public final class RowsieveReplanExec extends PlanNode {
    private static final AtomicLong MADE = new AtomicLong();

    /** Keeps Spark from reusing an earlier one. */
    private final long number;

    public RowsieveReplanExec(long number) {
        this.number = number;
    }

    static SparkPlan newExchange() {
        SparkPlan exchange = new BroadcastExchangeExec(
                IdentityBroadcastMode$.MODULE$, new RowsieveReplanExec(MADE.incrementAndGet()));
        // A stage must stand for some logical node. This one is in no plan, so nothing is replaced by the stage.
        exchange.setLogicalLink(new OneRowRelation());
        return exchange;
    }

    @Override
    public Tuple2<Object, Iterator<InternalRow>> executeCollectIterator() {
        return new Tuple2<>(0L, Release.toScala(List.<InternalRow>of()).iterator());
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return sparkContext().emptyRDD(ClassTag$.MODULE$.apply(InternalRow.class));
    }

    @Override
    public Seq<Attribute> output() {
        return Release.toScala(List.of());
    }

    @Override
    public Seq<SparkPlan> children() {
        return Release.toScala(List.of());
    }

    @Override
    protected SparkPlan withChildren(List<SparkPlan> none) {
        return this;
    }

    @Override
    public List<Object> arguments() {
        return List.of(number);
    }
}
