/**
 * Iceberg's delete interfaces over {@link io.rowsieve.DeletionVector}, and its filters as predicates. The application
 * brings Iceberg's jars.
 */
@NullMarked
package io.rowsieve.iceberg;

import org.jspecify.annotations.NullMarked;
