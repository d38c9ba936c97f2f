/**
 * The library for web apps. Start at {@link io.nut.client.Nut}; packages under {@code internal}
 * change without notice.
 */
@NullMarked
package io.nut.client;

import org.jspecify.annotations.NullMarked;
