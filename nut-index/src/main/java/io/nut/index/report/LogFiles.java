package io.nut.index.report;

import io.nut.core.NutException;
import io.nut.index.input.InputFiles;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the logs that a report's arguments name. */
final class LogFiles {
  /** A folder also holds the slow log, whose calls would then count twice. */
  private static final Pattern REQUEST_LOG = Pattern.compile("requests.*\\.jsonl(\\.gz)?");

  /** {@code name} is for messages. */
  record LogFile(URI uri, String name, long bytes) {}

  private LogFiles() {}

  /** Each file once, however many arguments lead to it. */
  static List<LogFile> find(List<String> arguments, Configuration conf) {
    Map<URI, LogFile> found = new TreeMap<>();
    for (String argument : arguments) {
      try {
        for (FileStatus file : filesOf(argument, conf)) {
          URI uri = file.getPath().toUri();
          // Here the cause can be told; a task would only fail.
          file.getPath().getFileSystem(conf).open(file.getPath()).close();
          found.put(
              uri,
              new LogFile(
                  uri,
                  "file".equals(uri.getScheme()) ? uri.getPath() : file.getPath().toString(),
                  file.getLen()));
        }
      } catch (IOException | IllegalArgumentException e) {
        throw NutException.invalidInput(argument + ": cannot be read: " + e.getMessage());
      }
    }
    // For a moment during its rotation, a log is there both plain and zipped.
    return found.values().stream()
        .filter(file -> !found.containsKey(URI.create(file.uri() + ".gz")))
        .toList();
  }

  private static List<FileStatus> filesOf(String argument, Configuration conf) throws IOException {
    File local = new File(argument);
    if (local.exists() && !local.isFile() && !local.isDirectory()) {
      throw NutException.invalidInput(argument + ": is a pipe or device; save it to a file");
    }
    Path path = InputFiles.pathOf(argument);
    FileSystem system = path.getFileSystem(conf);
    FileStatus[] matches =
        system.exists(path)
            ? new FileStatus[] {system.getFileStatus(path)}
            : system.globStatus(path);
    if (matches == null || matches.length == 0) {
      throw NutException.invalidInput(argument + ": no such file or folder");
    }
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus match : matches) {
      if (match.isFile()) {
        files.add(match);
      } else {
        addFolder(system, match.getPath(), files);
      }
    }
    if (files.isEmpty()) {
      throw NutException.invalidInput(
          argument + ": holds no requests*.jsonl or requests*.jsonl.gz file");
    }
    return files;
  }

  private static void addFolder(FileSystem system, Path folder, List<FileStatus> files)
      throws IOException {
    for (FileStatus entry : system.listStatus(folder)) {
      String name = entry.getPath().getName();
      if (entry.isDirectory() && !name.startsWith(".")) {
        addFolder(system, entry.getPath(), files);
      } else if (REQUEST_LOG.matcher(name).matches()) {
        files.add(entry);
      }
    }
  }
}
