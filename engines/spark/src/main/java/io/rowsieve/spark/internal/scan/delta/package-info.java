/**
 * Not API. Recognises Delta Lake's scans and loads their deletion vectors and statistics. Delta is optional, so only {@code DeltaLake}
 * names its classes. It may use {@code skip}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan.delta;

import org.jspecify.annotations.NullMarked;
