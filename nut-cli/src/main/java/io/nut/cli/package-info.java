/**
 * The {@code nut} command. Results go to standard output, and everything else to standard error.
 */
@NullMarked
package io.nut.cli;

import org.jspecify.annotations.NullMarked;
