package io.nut.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nut.core.NutException;
import io.nut.core.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NutConfigTest {
  private static final Path CONF = Path.of(System.getProperty("nut.install"), "conf");

  @TempDir Path folder;

  @Test
  void theExampleStatesTheDefaults() {
    NutConfig example = NutConfig.read(CONF.resolve("nut.yaml"));
    assertThat(example.server()).isEqualTo(ServerConfig.DEFAULT);
    assertThat(example.gateway()).isEqualTo(GatewayConfig.DEFAULT);
    assertThat(example.security()).isEqualTo(SecurityConfig.NONE);
    assertThat(example.monitoring()).isEqualTo(MonitoringConfig.DEFAULT);
    assertThat(example.logs()).isEqualTo(LogsConfig.DEFAULT);
    assertThat(example.build()).isEqualTo(BuildConfig.DEFAULT);
    assertThat(example.toClusterSettings().hbase())
        .containsEntry("hbase.zookeeper.quorum", "127.0.0.1:2181");
  }

  @Test
  void theExampleSchemaLoads() {
    assertThat(Schema.read(CONF.resolve("schema.yaml")).textFields())
        .containsExactly("title", "authors", "body");
  }

  @Test
  void everythingListensOnLoopbackByDefault() throws IOException {
    NutConfig config = read("zookeeper: zk1:2181");
    assertThat(List.of(config.server().host(), config.gateway().host(), config.monitoring().host()))
        .containsOnly("127.0.0.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {repository: /x}                             | 'zookeeper' is missing
          {zookeper: a}                                | did you mean 'zookeeper'?
          {zookeeper: 'a:b'}                           | is no ZooKeeper address
          {zookeeper: a, server: {slot: 2}}            | did you mean 'slots'?
          {zookeeper: a, server: {slots: two}}         | at server.slots: 'two' is not a valid value
          {zookeeper: a, server: {slots: 2, hot_slots: 2}} | hot slots must be from 0 to 1
          {zookeeper: a, gateway: {port: 70000}}       | port must be from 0 to 65535
          {zookeeper: a, security: {key: k}}           | give both 'certificate' and 'key'
          {zookeeper: a, security: {kerberos: {keytab: k}}} | give both 'principal' and 'keytab'
          {zookeeper: a, gateway: {cors_origins: 'https://a/'}} | is no origin
          """)
  void mistakesNameTheKey(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(NutException.class)
        .hasMessageContainingAll("nut.yaml", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repository: 's3a://me:hunter2@bucket/nut'",
        "repository: /x, hbase: {hbase.rpc.tls.keystore.password: hunter2}"
      })
  void aPasswordIsNeitherSharedNorPrinted(String keys) throws IOException {
    NutConfig config = read("{zookeeper: a, hadoop: {fs.s3a.secret.key: hunter2}, " + keys + "}");
    assertThat(config.toString()).doesNotContain("hunter2");
    assertThatThrownBy(config::toClusterSettings)
        .hasMessageContaining("would be written to ZooKeeper")
        .hasMessageNotContaining("hunter2");
  }

  private NutConfig read(String yaml) throws IOException {
    return NutConfig.read(Files.writeString(folder.resolve("nut.yaml"), yaml));
  }
}
