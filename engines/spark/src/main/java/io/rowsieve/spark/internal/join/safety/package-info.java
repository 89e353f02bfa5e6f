/**
 * Not API. Decides whether a join filter leaves a query's answer as it is. A filter is safe if:
 *
 * <ol>
 *   <li>it holds every key that any attempt can give the join;
 *   <li>nobody can observe a row that it drops, or a branch that goes because a side became empty;
 *   <li>what Spark ran once still runs once;
 *   <li>it adds no failure;
 *   <li>waiting for it ends, fails and is retried as the query itself would be.
 * </ol>
 *
 * <p>{@code Operators} is all that is known of Spark's nodes, {@code PlanFacts} sums that up for a plan, and a {@code
 * Route} is a proposed filter. {@code Safety} alone says yes to one. Nothing here knows what a filter costs, or places it.
 * It may use {@code batch}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.join.safety;

import org.jspecify.annotations.NullMarked;
