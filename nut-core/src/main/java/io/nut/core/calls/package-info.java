/** The record of calls: the request log, the slow log and the files under them. */
@NullMarked
package io.nut.core.calls;

import org.jspecify.annotations.NullMarked;
