package io.nut.core.calls;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.util.concurrent.Uninterruptibles;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.nut.core.Json;
import io.nut.core.NutException;
import io.nut.core.config.LogsConfig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a line of JSON for each call, and for a slow search one more in the slow log. A caller
 * only adds to a queue, and a line that finds no room or no disk is counted and dropped.
 * Thread-safe.
 */
public final class RequestLog implements AutoCloseable {
  public static final int FORMAT = 1;

  private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);
  private static final int QUEUE_LENGTH = 32_768;
  private static final int MAX_CHARACTERS = 1000;
  private static final int FLUSH_MILLIS = 200;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private record Line(
      long millis,
      String application,
      String operation,
      String index,
      String outcome,
      long bytes,
      long micros,
      @Nullable Long hits,
      @Nullable String query,
      boolean slow,
      @Nullable String search) {}

  private final LogsConfig config;
  private final RollingFile requests;
  private final RollingFile slow;
  private final BlockingQueue<Line> queue = new ArrayBlockingQueue<>(QUEUE_LENGTH);
  private final LongAdder dropped = new LongAdder();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("nut-request-log", true));
  private boolean failing;

  private RequestLog(LogsConfig config, Path directory) {
    this.config = config;
    this.requests = new RollingFile(directory, "requests", config, InstantSource.system());
    this.slow = new RollingFile(directory, "slow", config, InstantSource.system());
    var unused =
        writer.scheduleWithFixedDelay(this::drain, FLUSH_MILLIS, FLUSH_MILLIS, MILLISECONDS);
  }

  /** Null if the configuration names no directory. */
  public static @Nullable RequestLog open(LogsConfig config) {
    return config.directory() == null ? null : new RequestLog(config, prepare(config.directory()));
  }

  /** Makes a folder for logs, or says why it will not do. */
  public static Path prepare(String directory) {
    try {
      Path folder = Files.createDirectories(Path.of(directory));
      if (!Files.isWritable(folder)) {
        throw new AccessDeniedException(directory);
      }
      return folder;
    } catch (IOException e) {
      throw NutException.invalidInput("logs.directory: cannot write in " + directory + ": " + e);
    }
  }

  /** Never waits for the disk. */
  public void add(CallRecord call) {
    Supplier<String> search = call.search();
    boolean isSlow = search != null && call.nanos() >= MILLISECONDS.toNanos(config.slowMillis());
    Line line =
        new Line(
            System.currentTimeMillis(),
            call.application(),
            call.operation(),
            cut(call.index()),
            call.outcome(),
            call.bytes(),
            NANOSECONDS.toMicros(call.nanos()),
            call.hits(),
            config.queryText() && call.query() != null ? cut(call.query()) : null,
            isSlow,
            config.queryText() && search != null && isSlow ? cut(search.get()) : null);
    if (!queue.offer(line)) {
      dropped.increment();
    }
  }

  public long dropped() {
    return dropped.sum();
  }

  private void drain() {
    List<Line> lines = new ArrayList<>();
    queue.drainTo(lines);
    try {
      requests.append(toJson(lines, false));
      slow.append(toJson(lines.stream().filter(Line::slow).toList(), true));
      failing &= lines.isEmpty();
    } catch (IOException | RuntimeException e) {
      dropped.add(lines.size());
      if (!failing) {
        LOG.warn(
            "Lines of the request log in {} are being lost: {}", config.directory(), e.toString());
      }
      failing = true;
    }
  }

  private void closeFiles() {
    try {
      requests.close();
      slow.close();
    } catch (IOException e) {
      LOG.warn(
          "The last request log in {} stays uncompressed: {}", config.directory(), e.toString());
    }
  }

  private static byte[] toJson(List<Line> lines, boolean withSearch) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = Json.MAPPER.createGenerator(bytes).setRootValueSeparator(null)) {
      for (Line line : lines) {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeStringField("time", TIME.format(Instant.ofEpochMilli(line.millis())));
        json.writeStringField("application", line.application());
        json.writeStringField("operation", line.operation());
        json.writeStringField("index", line.index());
        json.writeStringField("outcome", line.outcome());
        json.writeNumberField("bytes", line.bytes());
        json.writeNumberField("micros", line.micros());
        if (line.hits() != null) {
          json.writeNumberField("hits", line.hits());
        }
        if (line.query() != null) {
          json.writeStringField("query", line.query());
        }
        if (withSearch && line.search() != null) {
          json.writeStringField("search", line.search());
        }
        json.writeEndObject();
        json.writeRaw('\n');
      }
    }
    return bytes.toByteArray();
  }

  private static String cut(String text) {
    return text.length() <= MAX_CHARACTERS
        ? text
        : text.substring(
            0, MAX_CHARACTERS - (Character.isLowSurrogate(text.charAt(MAX_CHARACTERS)) ? 1 : 0));
  }

  /** Writes what is queued, unless the disk takes over 5 s. */
  @Override
  public synchronized void close() {
    if (!writer.isShutdown()) {
      writer.execute(this::drain);
      writer.execute(this::closeFiles);
      writer.shutdown();
      boolean unused = Uninterruptibles.awaitTerminationUninterruptibly(writer, 5, SECONDS);
    }
  }
}
