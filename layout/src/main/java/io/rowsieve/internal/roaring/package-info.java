/** Serialized Roaring bitmaps, read in place: the frame, the parser, buckets and containers. */
@NullMarked
package io.rowsieve.internal.roaring;

import org.jspecify.annotations.NullMarked;
