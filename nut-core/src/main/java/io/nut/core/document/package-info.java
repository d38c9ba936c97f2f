/**
 * From a row of input to a checked document, and from the spelling of a value to the form in which
 * it is indexed. Builds and queries read values with the same code, so they agree.
 */
@NullMarked
package io.nut.core.document;

import org.jspecify.annotations.NullMarked;
