/** A Hadoop cluster for tests. It knows nothing of Nut, like a user's. */
@NullMarked
package io.nut.minihadoop;

import org.jspecify.annotations.NullMarked;
