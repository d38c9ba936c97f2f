/** Secrets, TLS and the rule for what may listen where. docs/security.md gives the model. */
@NullMarked
package io.nut.core.security;

import org.jspecify.annotations.NullMarked;
