package io.nut.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
  @TempDir Path folder;

  @Test
  void propertiesOverrideSiteFilesWhichOverrideDefaults() throws IOException {
    write("core-site.xml", Map.of("fs.defaultFS", "hdfs://site"));
    write("mapred-site.xml", Map.of("mapreduce.job.queuename", "site"));
    write("hbase-site.xml", Map.of("zookeeper.znode.parent", "/site"));
    Configuration conf =
        HadoopSettings.create(
            Map.of("mapreduce.job.queuename", "mine"),
            Map.of("HADOOP_CONF_DIR", folder.toString(), "HBASE_CONF_DIR", folder.toString()));
    assertThat(conf.get("fs.defaultFS")).isEqualTo("hdfs://site");
    assertThat(conf.get("zookeeper.znode.parent")).isEqualTo("/site");
    assertThat(conf.get("mapreduce.job.queuename")).isEqualTo("mine");
  }

  @Test
  void aLocalClusterTakesNothingFromTheSite() throws IOException {
    write("core-site.xml", Map.of("fs.defaultFS", "hdfs://site"));
    write(
        "hbase-site.xml",
        Map.of("hbase.wal.dir", "hdfs://site/wal", "hbase.zookeeper.quorum", "zk9"));
    Map<String, String> environment =
        Map.of("HADOOP_CONF_DIR", folder.toString(), "HBASE_CONF_DIR", folder.toString());

    Configuration conf = HadoopSettings.create(HadoopSettings.WITHOUT_SITE, environment);

    assertThat(conf.get("fs.defaultFS")).isEqualTo("file:///");
    assertThat(conf.get("hbase.wal.dir")).isNull();
    assertThat(HadoopSettings.hbaseClient(HadoopSettings.WITHOUT_SITE, environment))
        .isEqualTo(HadoopSettings.WITHOUT_SITE);
  }

  @Test
  void clientsLearnWhereHBaseIsButNoSecret() throws IOException {
    write(
        "hbase-site.xml",
        Map.of(
            "hbase.zookeeper.quorum", "zk9",
            "zookeeper.znode.parent", "/site",
            "hbase.rpc.tls.keystore.password", "secret"));
    assertThat(
            HadoopSettings.hbaseClient(
                Map.of("zookeeper.znode.parent", "/mine"),
                Map.of("HBASE_CONF_DIR", folder.toString())))
        .isEqualTo(Map.of("hbase.zookeeper.quorum", "zk9", "zookeeper.znode.parent", "/mine"));
  }

  @Test
  void aWrongFolderOrABrokenFileIsNamed() throws IOException {
    Map<String, String> environment = Map.of("HADOOP_CONF_DIR", folder.toString());
    assertThatThrownBy(() -> HadoopSettings.create(Map.of(), environment))
        .hasMessage("HADOOP_CONF_DIR is " + folder + ", which has no core-site.xml");
    Path broken = Files.writeString(folder.resolve("yarn-site.xml"), "<configuration><property>");
    assertThatThrownBy(() -> HadoopSettings.create(Map.of(), environment))
        .hasMessageStartingWith(broken + " cannot be read");
  }

  private void write(String name, Map<String, String> properties) throws IOException {
    Configuration conf = new Configuration(false);
    properties.forEach(conf::set);
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      conf.writeXml(out);
    }
  }
}
