package io.rowsieve.tests.support;

import io.rowsieve.deletes.DeletionVectorBuilder;
import java.util.stream.LongStream;

/** Builders that were given their positions one at a time. */
public final class Builders {
    private Builders() {}

    public static DeletionVectorBuilder builderOf(long... positions) {
        DeletionVectorBuilder builder = DeletionVectorBuilder.create();
        LongStream.of(positions).forEach(builder::add);
        return builder;
    }
}
