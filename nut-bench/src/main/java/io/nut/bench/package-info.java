/** Measures Nut beside real OpenSearch. docs/performance.md gives the method and the results. */
@NullMarked
package io.nut.bench;

import org.jspecify.annotations.NullMarked;
