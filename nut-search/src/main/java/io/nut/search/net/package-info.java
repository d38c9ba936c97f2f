/** Answers clients' requests. */
@NullMarked
package io.nut.search.net;

import org.jspecify.annotations.NullMarked;
