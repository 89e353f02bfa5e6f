/** Segment storage, and the vector loops that load from it. It needs JDK 22. Not an API. */
@NullMarked
package io.rowsieve.kernel.internal.segment;

import org.jspecify.annotations.NullMarked;
