/**
 * The search server. Three loops run side by side and share only immutable values: Netty answers
 * searches, the loader keeps the wanted shards open, and membership decides which are wanted.
 */
@NullMarked
package io.nut.search;

import org.jspecify.annotations.NullMarked;
