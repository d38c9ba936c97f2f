/**
 * The MapReduce report over request logs. Mappers turn each call into a {@code Tally} under a
 * {@code Subject}, a combiner adds those up, and each reducer keeps only its leading queries, so no
 * step holds them all. Start reading at {@link io.nut.index.report.ReportJob}.
 */
@NullMarked
package io.nut.index.report;

import org.jspecify.annotations.NullMarked;
