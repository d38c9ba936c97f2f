/**
 * The values of an index's change log. The log is one gapless sequence of rows, numbered from 1. A
 * <em>position</em> names a row, and so also the state of the index after that row.
 */
@NullMarked
package io.nut.core.log;

import org.jspecify.annotations.NullMarked;
