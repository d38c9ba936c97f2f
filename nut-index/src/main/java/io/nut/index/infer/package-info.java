/** Works out a schema from the whole input, so that no later row can contradict it. */
@NullMarked
package io.nut.index.infer;

import org.jspecify.annotations.NullMarked;
