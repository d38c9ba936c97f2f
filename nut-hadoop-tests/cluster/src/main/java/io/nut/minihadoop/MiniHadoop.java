package io.nut.minihadoop;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs HDFS and YARN in the working folder until standard input ends. It has no history server, and
 * one queue, "search". Once it is up, the folder that the argument names appears, with the site
 * files for clients.
 */
public final class MiniHadoop {
  private static final boolean KERBEROS = Boolean.getBoolean("kerberos");

  private MiniHadoop() {}

  public static void main(String[] arguments) {
    try {
      Configuration conf = new YarnConfiguration();
      conf.addResource("mini-hadoop.xml");
      conf.addResource("mini-jobs.xml");
      if (KERBEROS) {
        startKerberos(conf);
      }
      MiniDFSCluster hdfs =
          new MiniDFSCluster.Builder(conf, new File("hdfs")).nameNodePort(8020).build();
      MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1);
      yarn.init(conf);
      yarn.start();
      for (String open : List.of("/", "/tmp")) {
        FileSystem.mkdirs(
            hdfs.getFileSystem(), new org.apache.hadoop.fs.Path(open), new FsPermission("777"));
      }
      writeSiteFiles(Path.of(arguments[0]), hdfs, yarn.getConfig());
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Exception e) {
      e.printStackTrace(System.err);
    } finally {
      // An orderly stop takes 17 s, and nothing is kept.
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      Runtime.getRuntime().halt(0);
    }
  }

  /** Leaves krb5.conf, and site.keytab with every principal's key. */
  private static void startKerberos(Configuration conf) throws Exception {
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), new File("kdc").getAbsoluteFile());
    kdc.start();
    kdc.createPrincipal(
        new File("site.keytab"), "hadoop/localhost", "HTTP/localhost", "hbase/localhost", "nut");
    Files.copy(kdc.getKrb5conf().toPath(), Path.of("krb5.conf"));
    // As a default, since the node manager makes a fresh configuration to fetch a job with.
    HdfsConfiguration.init();
    Configuration.addDefaultResource("mini-kerberos.xml");
    conf.addResource("mini-kerberos.xml");
    UserGroupInformation.setConfiguration(conf);
  }

  private static void writeSiteFiles(Path folder, MiniDFSCluster hdfs, Configuration running)
      throws IOException {
    Configuration core = new Configuration(false);
    core.set("fs.defaultFS", hdfs.getURI().toString());
    Configuration yarn = new Configuration(false);
    for (String key :
        List.of(YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
      yarn.set(key, running.get(key));
    }
    Configuration mapred = new Configuration(false);
    mapred.addResource("mini-jobs.xml");
    mapred.set(
        "mapreduce.application.classpath", System.getProperty("java.class.path").replace(':', ','));
    if (KERBEROS) {
      core.addResource("mini-kerberos.xml");
      for (String key :
          List.of(
              MRJobConfig.MR_AM_COMMAND_OPTS,
              MRJobConfig.MAP_JAVA_OPTS,
              MRJobConfig.REDUCE_JAVA_OPTS)) {
        mapred.set(
            key,
            mapred.get(key)
                + " -Djava.security.krb5.conf="
                + Path.of("krb5.conf").toAbsolutePath());
      }
    }
    Path draft = Files.createDirectories(Path.of("site-draft"));
    write(core, draft.resolve("core-site.xml"));
    write(yarn, draft.resolve("yarn-site.xml"));
    write(mapred, draft.resolve("mapred-site.xml"));
    Files.move(draft, folder);
  }

  private static void write(Configuration conf, Path file) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      conf.writeXml(out);
    }
  }
}
