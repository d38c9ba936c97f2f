/** How text becomes terms. An analyzer's output is part of the stored format. */
@NullMarked
package io.nut.lucene.analysis;

import org.jspecify.annotations.NullMarked;
