package io.rowsieve.deletes;

import java.util.stream.LongStream;

/** Builders that were given their positions one at a time. */
final class Builders {
    private Builders() {}

    static DeletionVectorBuilder builderOf(long... positions) {
        DeletionVectorBuilder builder = DeletionVectorBuilder.create();
        LongStream.of(positions).forEach(builder::add);
        return builder;
    }
}
