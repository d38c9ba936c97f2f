package io.nut.index.job;

import io.nut.lucene.shard.FieldStatistics;
import io.nut.lucene.shard.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one reducer wrote.
 *
 * @param replaced how many rows gave way to a later one with the same id
 * @param misfits how many fields of stored documents did not fit the schema
 * @param replacedId one such id
 * @param filledFields the schema's fields that some document has a value in
 * @param storedOnly some of the documents' fields that the schema does not list
 */
record BucketSummary(
    long documents,
    long replaced,
    long deleted,
    long misfits,
    @Nullable String replacedId,
    List<Long> levelBounds,
    Set<String> filledFields,
    Set<String> storedOnly,
    Map<String, FieldStatistics> statistics,
    Map<String, List<StoredFile>> folders) {}
