package io.nut.lucene.search;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.nut.core.schema.Schema;
import io.nut.lucene.bitmap.SegmentBitmaps;
import io.nut.lucene.shard.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.lucene.index.LeafReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives one generation's segments their bitmaps. Thread-safe. */
final class BitmapMaker {
  private static final Logger LOG = LoggerFactory.getLogger(BitmapMaker.class);

  /** In a bulk load most live segments are merged away sooner, and need none. */
  private static final Executor LATER =
      CompletableFuture.delayedExecutor(
          2,
          SECONDS,
          Executors.newSingleThreadExecutor(
              Thread.ofPlatform().name("nut-bitmaps").daemon().factory()));

  private final Manifest manifest;
  private final Path folder;

  BitmapMaker(Manifest manifest, Path folder) {
    this.manifest = manifest;
    this.folder = folder;
  }

  /** Searches give the same answers without bitmaps, so a full disk costs only speed. */
  void equip(Segment segment) {
    try {
      make(segment);
    } catch (IOException | RuntimeException e) {
      LOG.warn("A segment of {} is searched more slowly, without bitmaps", manifest.index(), e);
    }
  }

  /** The bitmaps are closed with the segment. Does nothing if it is closed already. */
  private void make(Segment segment) throws IOException {
    LeafReader reader = segment.reader();
    if (reader.tryIncRef()) {
      try (Closeable held = reader::decRef) {
        SegmentBitmaps bitmaps =
            SegmentBitmaps.make(
                reader,
                field -> !field.equals(Schema.ID_FIELD),
                field -> Dictionary.statisticsOf(field, manifest),
                folder);
        reader.getReaderCacheHelper().addClosedListener(closed -> bitmaps.close());
        segment.setBitmaps(bitmaps);
      }
    }
  }

  /** Does not wait. */
  void equipLater(Segment segment) {
    if (segment.reader().maxDoc() >= SegmentBitmaps.WORTHWHILE_DOCUMENTS) {
      WeakReference<Segment> unlessMerged = new WeakReference<>(segment);
      LATER.execute(() -> Optional.ofNullable(unlessMerged.get()).ifPresent(this::equip));
    }
  }
}
