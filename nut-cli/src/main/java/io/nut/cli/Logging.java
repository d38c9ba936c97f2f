package io.nut.cli;

import java.util.List;
import java.util.logging.LogManager;

/** Sets up logging, which must happen before the first logger is made. */
public final class Logging {
  private static final String PREFIX = "org.slf4j.simpleLogger.";

  private Logging() {}

  /** For commands that talk to a person. */
  public static void off() {
    set("defaultLogLevel", "off");
    LogManager.getLogManager().reset();
  }

  /** Nut's own events, and the libraries' warnings or, with {@code verbose}, their events too. */
  public static void toStandardError(boolean verbose) {
    set("defaultLogLevel", verbose ? "info" : "warn");
    set("log.io.nut", "info");
    set("showDateTime", "true");
    set("dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
    set("showShortLogName", "true");
    if (!verbose) {
      // Lucene would advise the vector module, which Nut leaves out on purpose (conf/jvm).
      LogManager.getLogManager().reset();
      // These write a warning, most with a stack trace, at each start or each try to reconnect.
      for (String logger :
          List.of(
              "org.apache.hadoop.util.NativeCodeLoader",
              "org.apache.zookeeper.ClientCnxn",
              "org.apache.hadoop.hbase.client.ZKConnectionRegistry",
              "net.spy")) {
        set("log." + logger, "error");
      }
    }
  }

  private static void set(String key, String value) {
    System.getProperties().putIfAbsent(PREFIX + key, value);
  }
}
