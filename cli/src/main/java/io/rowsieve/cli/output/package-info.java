/** What the command says: results, names, progress and failures. Not an API. */
@NullMarked
package io.rowsieve.cli.output;

import org.jspecify.annotations.NullMarked;
