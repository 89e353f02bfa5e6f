/** Which claims of which writers' releases are believed. Each format brings its tables. It uses no other package. */
@NullMarked
package io.rowsieve.predicate.internal.trust;

import org.jspecify.annotations.NullMarked;
