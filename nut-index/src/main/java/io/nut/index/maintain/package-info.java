/** Keeping an index fast and small: compaction, and the maintainer that runs it and cleans up. */
@NullMarked
package io.nut.index.maintain;

import org.jspecify.annotations.NullMarked;
