/** One class for each verb, and what only the verbs use. Not an API. */
@NullMarked
package io.rowsieve.cli.command;

import org.jspecify.annotations.NullMarked;
