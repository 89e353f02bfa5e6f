/** The files that are named on the command line: opening, recognising and replacing them. Not an API. */
@NullMarked
package io.rowsieve.cli.files;

import org.jspecify.annotations.NullMarked;
