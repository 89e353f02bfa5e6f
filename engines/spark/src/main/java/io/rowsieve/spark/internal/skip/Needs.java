package io.rowsieve.spark.internal.skip;

import io.rowsieve.predicate.NanOrder;
import io.rowsieve.predicate.RowPredicate;
import io.rowsieve.predicate.table.StatisticsPruner;
import io.rowsieve.predicate.table.TableSchema;
import io.rowsieve.spark.internal.batch.ValueColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** All that a query needs of one scan's rows. Two are equal if they skip the same, whatever their metrics are. */
public record Needs(List<Need> all, SkipMetrics metrics) implements Serializable {
    public static StructField fieldOf(Attribute column) {
        return DataTypes.createStructField(column.name(), column.dataType(), true);
    }

    public Needs prepare(SparkContext context) {
        return new Needs(all.stream().map(need -> need.prepare(context)).toList(), metrics);
    }

    public List<StructField> columns() {
        return all.stream().map(Need::column).distinct().toList();
    }

    public Optional<TopNeed> top() {
        return all.stream()
                .filter(TopNeed.class::isInstance)
                .map(TopNeed.class::cast)
                .findFirst();
    }

    /** The test of a file, as it stands now. {@code columns} has those that can be judged there, by the scan's names. */
    public RowPredicate in(Map<String, FileColumn> columns) {
        List<RowPredicate> tests = new ArrayList<>();
        for (Need need : all) {
            FileColumn column = columns.get(need.column().name());
            if (column != null) {
                tests.add(column.stored(need.on(column.name())));
            }
        }
        return new RowPredicate.And(tests);
    }

    /** Returns whether rows with given statistics may be needed, as things stand now. It is for one thread. */
    public Predicate<FileStatistics> judge() {
        List<StructField> columns = columns();
        TableSchema.Builder schema = TableSchema.builder();
        Map<String, FileColumn> names = new HashMap<>();
        for (StructField column : columns) {
            schema.add(
                    column.name(),
                    ValueColumn.of(0, column.dataType()).orElseThrow().type());
            names.put(column.name(), new FileColumn(List.of(column.name()), false));
        }
        StatisticsPruner pruner = StatisticsPruner.bind(in(names), schema.build(), NanOrder.ABOVE_ALL);
        return rows -> pruner.judge(column -> {
                    StructField field = columns.get(column.id());
                    return rows.of(field.name()).toStatistics(field.dataType());
                })
                != StatisticsPruner.Match.NONE;
    }

    /** Returns these needs with a top-N's tightened by files that have no deleted rows, before any task has a row. */
    public Needs given(Collection<FileStatistics> wholeFiles) {
        return new Needs(
                all.stream()
                        .map(need -> need instanceof TopNeed best
                                ? new TopNeed(
                                        best.column(),
                                        best.top()
                                                .promisedBy(
                                                        wholeFiles,
                                                        best.column().name()))
                                : need)
                        .toList(),
                metrics);
    }

    /** For a task, before it opens a file: whether the rows that it has found by now leave a use for it. */
    public boolean stillNeeds(FileStatistics file) {
        return top().filter(need -> need.top().isFull())
                .map(need -> new Needs(List.of(need), metrics).judge().test(file))
                .orElse(true);
    }

    /** The order in which a task should read its files, if it matters. */
    public Optional<Comparator<FileStatistics>> fileOrder() {
        return top().map(need -> Comparator.comparing(
                file -> file.of(need.column().name()), need.top().mostPromisingFirst()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Needs that && all.equals(that.all);
    }

    @Override
    public int hashCode() {
        return all.hashCode();
    }
}
