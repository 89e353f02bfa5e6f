package io.rowsieve.spark.internal;

import org.apache.spark.sql.SparkSession;

/** The settings that turn the extension, or a part of it, off. They are read at every plan. */
public enum Switch {
    EVERYTHING("spark.sql.rowsieve.enabled"),
    DELTA("spark.sql.rowsieve.delta.enabled"),
    JOINS("spark.sql.rowsieve.join.enabled");

    private final String key;

    Switch(String key) {
        this.key = key;
    }

    /** Whether this part is on, and the extension as a whole. */
    public boolean isOn(SparkSession session) {
        return EVERYTHING.value(session) && value(session);
    }

    private boolean value(SparkSession session) {
        String value = session.conf().get(key, "true").strip();
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException(key + " must be true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }
}
