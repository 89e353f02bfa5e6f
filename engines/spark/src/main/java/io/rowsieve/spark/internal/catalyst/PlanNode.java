package io.rowsieve.spark.internal.catalyst;

import io.rowsieve.spark.internal.release.Release;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.collection.IndexedSeq;

/**
 * A plan node that is written in Java. Spark takes Scala 2.12's general sequences and 2.13's immutable ones, so a method
 * that takes one is written for both, here and in our other subclasses of Spark's. In each build one of the two overrides.
 */
public abstract class PlanNode extends SparkPlan implements CaseClass {
    protected abstract SparkPlan withChildren(List<SparkPlan> children);

    @SuppressWarnings("MissingOverride")
    public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return withChildren(Release.toJava(children));
    }

    @SuppressWarnings("MissingOverride")
    public final SparkPlan withNewChildrenInternal(scala.collection.immutable.IndexedSeq<SparkPlan> children) {
        return withChildren(Release.toJava(children));
    }

    /** What {@code EXPLAIN} shows after the node's name. */
    @Override
    public scala.collection.Iterator<Object> stringArgs() {
        return Release.toScala(List.of()).iterator();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return hasSameArguments(other);
    }

    @Override
    public final int hashCode() {
        return arguments().hashCode();
    }
}
