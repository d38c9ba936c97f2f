/**
 * Reads rows from the files people have: JSON Lines, JSON arrays, CSV and TSV, plain or gzipped.
 */
@NullMarked
package io.nut.index.input;

import org.jspecify.annotations.NullMarked;
