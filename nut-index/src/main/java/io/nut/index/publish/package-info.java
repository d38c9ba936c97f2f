/** Makes a built generation the current one, and removes those that nothing uses. */
@NullMarked
package io.nut.index.publish;

import org.jspecify.annotations.NullMarked;
