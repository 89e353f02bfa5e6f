/**
 * Not API. Skips the files of Iceberg's scans by their manifests. Iceberg is optional, so nothing here is loaded until a
 * scan is known to be Iceberg's. It may use {@code skip}, {@code catalyst} and {@code release}.
 */
@NullMarked
package io.rowsieve.spark.internal.scan.iceberg;

import org.jspecify.annotations.NullMarked;
