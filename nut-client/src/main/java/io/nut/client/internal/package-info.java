/** The steps of a search: plan, look in the cache, fan out, merge, fetch. Not for applications. */
@NullMarked
package io.nut.client.internal;

import org.jspecify.annotations.NullMarked;
