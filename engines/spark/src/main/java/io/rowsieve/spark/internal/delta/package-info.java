/**
 * Not API. Reads the scans of Delta Lake that have deletion vectors. Delta is optional, so only {@code DeltaLake} names
 * its classes.
 */
@NullMarked
package io.rowsieve.spark.internal.delta;

import org.jspecify.annotations.NullMarked;
