/** Keeps open shards up to date with their index's change log. */
@NullMarked
package io.nut.search.live;

import org.jspecify.annotations.NullMarked;
