/**
 * Caches pages of ids. A key is a hash of everything that affects the page, the generation
 * included, so entries never need to be invalidated.
 */
@NullMarked
package io.nut.cache;

import org.jspecify.annotations.NullMarked;
