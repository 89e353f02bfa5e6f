package io.rowsieve.spark.internal.catalyst;

import java.lang.reflect.Field;

/**
 * Reaches the members of Spark's and Iceberg's readers that have no public way in. One that a release lacks is a {@link
 * LinkageError}, on which callers leave the scan alone.
 */
public final class Insides {
    private Insides() {}

    public static <T> T get(Object owner, String field, Class<T> type) {
        try {
            return type.cast(field(owner, field).get(owner));
        } catch (IllegalAccessException | ClassCastException e) {
            throw changed(owner, field, e);
        }
    }

    public static void set(Object owner, String field, Object value) {
        try {
            field(owner, field).set(owner, value);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw changed(owner, field, e);
        }
    }

    public static Field field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    return field;
                }
            }
        }
        throw changed(owner, name, new NoSuchFieldException(name));
    }

    private static LinkageError changed(Object owner, String field, Exception cause) {
        return new LinkageError(owner.getClass().getName() + "." + field + " is not as expected", cause);
    }
}
