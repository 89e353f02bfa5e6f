/**
 * The program behind {@code jmh/compare}. {@code TargetCases}, {@code CliffCases} and {@code PublishedCases} list what
 * is compared, {@code Stopwatch} times one side through JMH, and {@code Report} writes the tables and the chart.
 *
 * <p>To add a case, write a {@link io.rowsieve.jmh.Contest} with the methods {@code ours} and {@code peer}, and add a
 * {@code Case} to one of the lists. For whole Spark queries, write a {@code Workload} in {@code tests/spark} instead.
 */
@NullMarked
package io.rowsieve.jmh.compare;

import org.jspecify.annotations.NullMarked;
