/**
 * The protocol between clients and search servers, and the binary form of its values, which cursors
 * and cached pages use too. docs/formats.md describes the bytes.
 */
@NullMarked
package io.nut.core.wire;

import org.jspecify.annotations.NullMarked;
