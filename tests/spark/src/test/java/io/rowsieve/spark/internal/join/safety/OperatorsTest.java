package io.rowsieve.spark.internal.join.safety;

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
        assertEquals(
                Sessions.isSpark3()
                        ? Set.of(
                                "HiveTableScanExec",
                                "GroupPartitionsExec",
                                "MergeableProbeExec",
                                "EmptyRelationExec",
                                "OneRowRelationExec")
                        : Set.of("HiveTableScanExec", "GroupPartitionsExec"),
                missing);
    }
}
