package io.nut.cli.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import java.io.IOException;
import java.nio.file.Path;

/** Runs the short programs that drills need. */
final class Tools {
  private Tools() {}

  /** A file of the checkout or the unpacked release. */
  static String installed(String file) {
    return Path.of(System.getProperty("nut.install", "."), file).toAbsolutePath().toString();
  }

  /** Blocks, and returns what it printed. Throws that if it fails. */
  static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new NutException(ErrorCode.UNAVAILABLE, String.join(" ", command) + " failed: " + said);
    }
    return said;
  }
}
