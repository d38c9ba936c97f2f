package io.nut.index.job;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs this process's class path as a Hadoop job jar, which has its libraries in lib/. */
final class JobJar {
  /** Tasks take Hadoop and logging from the cluster. */
  private static final Pattern PROVIDED =
      Pattern.compile("(hadoop-client|slf4j|log4j|logback)-.*\\.jar");

  /** HBase's metrics use this package-private class, so one loader has to load both. */
  private static final String METRICS_INFO = "org/apache/hadoop/metrics2/lib/MetricsInfoImpl.class";

  private JobJar() {}

  static Path writeIn(Path folder) throws IOException {
    Path jar = Files.createTempFile(folder, "job", ".jar");
    try (ZipOutputStream out =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      out.putNextEntry(new ZipEntry(METRICS_INFO));
      Resources.copy(Resources.getResource(METRICS_INFO), out);
      int count = 0;
      for (String entry :
          Splitter.on(File.pathSeparatorChar)
              .omitEmptyStrings()
              .split(System.getProperty("java.class.path"))) {
        Path library = Path.of(entry);
        if (Files.isDirectory(library)) {
          out.putNextEntry(new ZipEntry("lib/%d-classes.jar".formatted(count++)));
          packClasses(library, out);
        } else if (Files.exists(library)
            && !PROVIDED.matcher(library.getFileName().toString()).matches()) {
          out.putNextEntry(new ZipEntry("lib/%d-%s".formatted(count++, library.getFileName())));
          Files.copy(library, out);
        }
      }
    }
    return jar;
  }

  private static void packClasses(Path classes, OutputStream out) throws IOException {
    ZipOutputStream inner = new ZipOutputStream(out);
    inner.setLevel(Deflater.NO_COMPRESSION);
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        inner.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
        Files.copy(file, inner);
      }
    }
    inner.finish();
  }
}
