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
 * <p>{@code PlanFacts} sums up what is known of a plan's operators, and {@code Safety} alone says yes to a route. Nothing
 * here knows what a filter costs, or places it. It may use {@code route}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.join.safety;

import org.jspecify.annotations.NullMarked;
