package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Ascii;
import com.google.common.io.ByteStreams;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.NutException;
import java.io.BufferedReader;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * One file of input.
 *
 * @param name what messages call it
 */
public record InputFile(URI uri, String name, long bytes) {
  private static final int HEAD_BYTES = 4096;
  private static final Set<String> TABLES = Set.of("csv", "tsv");
  private static final Set<String> LINES = Set.of("jsonl", "ndjson");
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "xls", "xlsx", "ods", "parquet", "avro", "orc", "xml", "zip", "tar", "tgz", "bz2", "xz",
          "zst");

  public FilePart whole() {
    return new FilePart(this, 0, bytes);
  }

  /**
   * Cuts JSON Lines into parts of about {@code partBytes}, between lines. Other files stay whole:
   * from the middle of one, there is no telling where a row starts.
   */
  public List<FilePart> split(long partBytes, Configuration conf) throws IOException {
    if (bytes <= partBytes || isGzipped() || !isJson(conf) || !startsWithWholeLine(conf)) {
      return List.of(whole());
    }
    List<FilePart> parts = new ArrayList<>();
    try (FSDataInputStream in = openRaw(conf)) {
      long start = 0;
      while (start < bytes) {
        long end = Math.min(bytes, start + partBytes);
        in.seek(end);
        while (end < bytes) {
          end++;
          if (in.read() == '\n') {
            break;
          }
        }
        parts.add(new FilePart(this, start, end));
        start = end;
      }
    }
    return parts;
  }

  /** Whether this is JSON and not a table: by its name, or else by its first character. */
  boolean isJson(Configuration conf) throws IOException {
    String extension = extension();
    if (UNSUPPORTED.contains(extension)) {
      throw NutException.invalidInput(
          "%s: .%s files cannot be read; save it as CSV, JSON or JSON Lines, plain or gzipped"
              .formatted(name, extension));
    }
    if (TABLES.contains(extension) || extension.equals("json") || isNamedLines()) {
      return !TABLES.contains(extension);
    }
    try (InputStream in = open(conf)) {
      return new String(in.readNBytes(HEAD_BYTES), UTF_8).matches("(?s)[\\s\ufeff]*[\\[{].*");
    }
  }

  boolean isNamedLines() {
    return LINES.contains(extension());
  }

  /** The file's content, unzipped. */
  InputStream open(Configuration conf) throws IOException {
    InputStream raw = openRaw(conf);
    try {
      return isGzipped() ? new GZIPInputStream(raw, 1 << 16) : raw;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  FSDataInputStream openRaw(Configuration conf) throws IOException {
    Path path = new Path(uri);
    return path.getFileSystem(conf).open(path);
  }

  private boolean startsWithWholeLine(Configuration conf) throws IOException {
    try (BufferedReader text =
        new BufferedReader(
            new InputStreamReader(ByteStreams.limit(open(conf), Limits.DOCUMENT_BYTES), UTF_8))) {
      String line = text.lines().filter(each -> !each.isBlank()).findFirst().orElse("");
      return Json.MAPPER.readTree(line.getBytes(UTF_8)).isObject();
    } catch (JsonProcessingException | CharConversionException e) {
      return false;
    }
  }

  private boolean isGzipped() {
    return Ascii.toLowerCase(uri.getPath()).endsWith(".gz");
  }

  private String extension() {
    String path = Ascii.toLowerCase(uri.getPath()).replaceFirst("\\.gz$", "");
    return path.substring(path.lastIndexOf('.') + 1);
  }
}
