package io.rowsieve.spark.internal.join.route;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.rowsieve.spark.Sessions;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OperatorsTest {
    /** A misspelt name would only lose filters, which nothing else would show. */
    @Test
    void eachNameIsAClassButThoseOfOtherSparksAndOfHive() {
        Set<String> missing = Operators.classNames().stream()
                .filter(name -> Operators.class.getResource("/" + name.replace('.', '/') + ".class") == null)
                .map(name -> name.substring(name.lastIndexOf('.') + 1))
                .collect(Collectors.toSet());
        String ofOthers = Sessions.isSpark3()
                ? "EmptyRelationExec OneRowRelationExec FlatMapGroupsInArrowExec FlatMapCoGroupsInArrowExec"
                        + " ArrowAggregatePythonExec ArrowWindowPythonExec"
                : "AggregateInPandasExec WindowInPandasExec";
        assertEquals(Set.of((ofOthers + " GroupPartitionsExec HiveTableScanExec").split(" ", -1)), missing);
    }
}
