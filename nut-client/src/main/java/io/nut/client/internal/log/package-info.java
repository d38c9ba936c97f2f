/** The client's side of the change log: where its end is, and appending to it. */
@NullMarked
package io.nut.client.internal.log;

import org.jspecify.annotations.NullMarked;
