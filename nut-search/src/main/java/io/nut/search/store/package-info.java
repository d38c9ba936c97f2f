/** The shards that a server has: fetched from the repository, verified, opened and warmed. */
@NullMarked
package io.nut.search.store;

import org.jspecify.annotations.NullMarked;
