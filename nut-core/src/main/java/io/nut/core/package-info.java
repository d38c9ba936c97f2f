/** What every part of Nut shares: its errors, its limits and its way of reading JSON and YAML. */
@NullMarked
package io.nut.core;

import org.jspecify.annotations.NullMarked;
