/** Key files: their options, and lines parsed into batches of keys. Not an API. */
@NullMarked
package io.rowsieve.cli.keys;

import org.jspecify.annotations.NullMarked;
