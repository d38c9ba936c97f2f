package io.nut.index.job;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ApplicationClassLoader;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** What a job needs to run on a cluster whose JDK and libraries are not Nut's. */
final class YarnSettings {
  /** The tasks' JDK: a folder on every node, or a relative one in an archive of the job's. */
  static final String JAVA_HOME = "nut.task.java.home";

  /** Hadoop's 1 GB leaves too little beside the heap for the shard files that Lucene maps. */
  private static final int TASK_MEGABYTES = 2048;

  /** The class space is 1 GB by default, which YARN counts against a task's virtual memory. */
  private static final String JVM_OPTIONS =
      "--add-opens=java.base/java.nio=ALL-UNNAMED --enable-native-access=ALL-UNNAMED"
          + " -Dsun.misc.unsafe.memory.access=allow -Duser.language=en -Duser.country=US"
          + " -XX:CompressedClassSpaceSize=256m";

  private YarnSettings() {}

  static void applyTo(Configuration job) {
    // Nut's Guava, Jackson, Netty and ZooKeeper are loaded apart from those that Hadoop uses.
    job.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, true);
    // HBase has classes in this package of Hadoop's, where the loader would not look for them.
    job.set(
        MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES,
        "-org.apache.hadoop.metrics2.,"
            + job.get(
                MRJobConfig.MAPREDUCE_JOB_CLASSLOADER_SYSTEM_CLASSES,
                ApplicationClassLoader.SYSTEM_CLASSES_DEFAULT));
    // A task opens its local disk before it can load Nut's classes.
    job.unset("fs.file.impl");
    job.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false);
    // Hadoop would look for a resource manager for 15 minutes, without a word.
    if (isHadoopsDefault(job, YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS)
        && isHadoopsDefault(job, YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS)) {
      job.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 10_000);
      job.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 2_000);
    }
    String javaHome = job.getTrimmed(JAVA_HOME, "");
    for (String task : List.of("map", "reduce")) {
      String options = "mapreduce.admin." + task + ".child.java.opts";
      job.set(
          options,
          job.get(options, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS) + " " + JVM_OPTIONS);
      String memory = "mapreduce." + task + ".memory.mb";
      if (job.getInt(memory, -1) <= 0 && !namesHeap(job, task)) {
        job.setInt(memory, TASK_MEGABYTES);
      }
      if (!javaHome.isEmpty()) {
        job.set("mapreduce." + task + ".env.JAVA_HOME", javaHome);
      }
    }
  }

  /** Hadoop then sizes the container to the heap. */
  private static boolean namesHeap(Configuration job, String task) {
    return job.get("mapreduce." + task + ".java.opts", job.get("mapred.child.java.opts", ""))
        .contains("-Xmx");
  }

  private static boolean isHadoopsDefault(Configuration job, String key) {
    String[] sources = job.getPropertySources(key);
    return sources == null || Arrays.stream(sources).allMatch(s -> s.endsWith("-default.xml"));
  }
}
