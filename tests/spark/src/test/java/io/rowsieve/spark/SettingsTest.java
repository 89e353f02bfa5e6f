package io.rowsieve.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final SparkSession session = Sessions.extended();

    @Test
    void sparkListsThemWithTheirMeanings() {
        List<Row> listed = session.sql("SET -v")
                .where("key LIKE 'spark.sql.rowsieve.%' AND meaning LIKE '%Rowsieve%'")
                .collectAsList();
        assertEquals(5, listed.size(), listed::toString);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        enabled,            ' FALSE', off
        delta.enabled,      True,     0
        skipping.enabled,   false,    no
        join.enabled,       true,     off
        join.maxFilterSize, ' 2kb',   ''
        join.maxFilterSize, 1GB,      2GB
        join.maxFilterSize, 1024,     16
        join.maxFilterSize, 16MB,     lots
        join.maxFilterSize, 16m,      -1
        join.maxFilterSize, 16MB,     1.5MB
        """)
    void aBadValueIsRefusedAsItIsSetAndTheSessionLivesOn(String name, String good, String bad) {
        String key = "spark.sql.rowsieve." + name;
        session.conf().set(key, good);
        for (Executable set : List.<Executable>of(
                () -> session.sql("SET " + key + " = " + bad),
                () -> session.conf().set(key, bad))) {
            String refusal = assertThrows(IllegalArgumentException.class, set).getMessage();
            assertTrue(refusal.contains(key), refusal);
        }
        assertEquals(good, session.conf().get(key));
        assertEquals(3, session.range(5).join(session.range(3), "id").count());
    }
}
