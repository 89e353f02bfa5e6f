/** The scalar loops, and storage in buffers. It has no API. */
@SuppressWarnings("module") // The kernel is built later.
module io.rowsieve.fallback {
    requires static org.jspecify;
    requires io.rowsieve.layout;

    exports io.rowsieve.fallback to
            io.rowsieve.layout,
            io.rowsieve.kernel;

    provides io.rowsieve.internal.Storage with
            io.rowsieve.fallback.BufferStorage;
}
