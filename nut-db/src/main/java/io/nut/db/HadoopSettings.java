package io.nut.db;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;

/** Makes the Hadoop configuration that file systems, jobs and HBase clients use. */
public final class HadoopSettings {
  private HadoopSettings() {}

  /** Nut's defaults, overridden by {@code properties}. */
  public static Configuration create(Map<String, String> properties) {
    Configuration conf = HBaseConfiguration.create();
    conf.setClass(
        "fs.file.impl", PlainLocalFileSystem.class, org.apache.hadoop.fs.FileSystem.class);
    // Hadoop's hook would close file systems under a build that is still cleaning up.
    conf.setBoolean("fs.automatic.close", false);
    conf.setInt("io.file.buffer.size", 1 << 16);
    properties.forEach(conf::set);
    return conf;
  }
}
