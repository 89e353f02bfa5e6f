package io.rowsieve.spark.internal.filter;

import io.rowsieve.KeyFilter;
import io.rowsieve.Keys;
import io.rowsieve.Selection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.SparkContext;

/** The keys that any of several joins' filters may hold, for a scan whose rows all those joins read. */
public record UnionFilter(Set<FilterSource> parts) implements FilterSource {
    public static FilterSource of(List<FilterSource> parts) {
        Set<FilterSource> distinct = new LinkedHashSet<>(parts);
        return distinct.size() == 1 ? parts.get(0) : new UnionFilter(distinct);
    }

    @Override
    public RuntimeFilter build(SparkContext context) {
        List<RuntimeFilter> filters =
                parts.stream().map(part -> part.build(context)).toList();
        return RuntimeFilter.derived(context, () -> {
            List<KeyFilter> opened = filters.stream().map(RuntimeFilter::open).toList();
            return new RuntimeFilter.Opened((keys, rows) -> keepAny(opened, keys, rows), 0);
        });
    }

    private static void keepAny(List<KeyFilter> filters, Keys keys, Selection rows) {
        Selection unmatched = new Selection();
        Selection matched = new Selection();
        unmatched.copyFrom(rows);
        for (KeyFilter filter : filters) {
            matched.copyFrom(unmatched);
            filter.mightContain(keys, matched);
            unmatched.andNot(matched);
        }
        rows.andNot(unmatched);
    }

    @Override
    public String functionName() {
        return parts.iterator().next().functionName();
    }

    @Override
    public String toString() {
        return parts.stream().map(Object::toString).collect(Collectors.joining(" or "));
    }
}
