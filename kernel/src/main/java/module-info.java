/** The one module that users require: Rowsieve's public types with the best backend that the JVM can run. */
module io.rowsieve.kernel {
    requires transitive io.rowsieve.layout;
    requires static jdk.incubator.vector;
    requires static org.jspecify;
    requires io.rowsieve.fallback;
    requires jdk.management;

    exports io.rowsieve.kernel;
    exports io.rowsieve.kernel.internal.segment to
            io.rowsieve.layout;
    exports io.rowsieve.kernel.internal.vector to
            io.rowsieve.layout;

    provides io.rowsieve.internal.Storage with
            io.rowsieve.kernel.internal.segment.SegmentStorage;
}
