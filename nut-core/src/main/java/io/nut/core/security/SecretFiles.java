package io.nut.core.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nut.core.NutException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Reads files of secrets. An error names the setting, the file and the line, and quotes nothing.
 */
public final class SecretFiles {
  private static final int MIN_LENGTH = 16;

  private SecretFiles() {}

  /** Gives each line that is neither blank nor a comment, and its place for an error. */
  public static void forEachLine(String setting, String file, BiConsumer<String, String> action) {
    List<String> lines =
        new String(read(setting, file), UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        action.accept(lines.get(i), "%s: %s, line %d".formatted(setting, file, i + 1));
      }
    }
  }

  public static String checkLength(String secret, String what) {
    if (secret.length() < MIN_LENGTH) {
      throw NutException.invalidInput(
          "%s has under %d characters; make one with: openssl rand -hex 32"
              .formatted(what, MIN_LENGTH));
    }
    return secret;
  }

  public static byte[] read(String setting, String file) {
    try {
      return Files.readAllBytes(Path.of(file));
    } catch (NoSuchFileException e) {
      throw NutException.invalidInput(setting + ": " + file + ": no such file");
    } catch (AccessDeniedException e) {
      throw NutException.invalidInput(setting + ": " + file + ": this user may not read it");
    } catch (IOException e) {
      throw NutException.invalidInput(
          setting + ": " + file + ": cannot be read: " + e.getMessage());
    }
  }
}
