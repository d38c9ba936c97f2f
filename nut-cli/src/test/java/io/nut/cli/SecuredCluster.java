package io.nut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.nut.cli.local.Programs;
import io.nut.client.Options;
import io.nut.core.cluster.Coordinator;
import io.nut.core.config.NutConfig;
import io.nut.search.SearchServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A server, a gateway and a maintainer as processes with every guard on. They borrow the shared
 * cluster's ZooKeeper and HBase, under a root of their own. The index is built before the secret is
 * given, as it would be in a cluster that is being upgraded.
 */
final class SecuredCluster {
  static final String SECRET = "the-secret-of-the-cluster";
  static final String SEARCH_KEY = "a-key-that-only-searches";
  static final String WRITE_KEY = "a-key-that-also-writes";
  static final String MONITORING_KEY = "a-key-for-prometheus";
  static final String SHOP = "https://shop.example";

  final Path folder = Files.createDirectories(TestCluster.shared().files.resolve("secured"));
  final Path logs = folder.resolve("logs");
  final String zooKeeper =
      Coordinator.hostsOf(TestCluster.shared().config().zookeeper()) + "/apps/secured";
  final TestCertificate own = TestCertificate.make(folder, "own");
  final Path secret = write("secret", SECRET);
  final Path searchKeys = write("search.keys", "# the shop's pages\n" + SEARCH_KEY + " shop\n");
  final Path conf;
  final String server;
  final String gateway;
  final String serverMonitor;
  final String maintainerMonitor;

  private final HttpClient http =
      HttpClient.newBuilder()
          .sslContext(own.trusting())
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final List<Process> processes = new ArrayList<>();

  SecuredCluster() throws Exception {
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> processes.forEach(Process::destroyForcibly)));
    String open =
        """
        zookeeper: %s
        repository: 'file://%s/repository'
        server: {id: one, directory: '%2$s/copies'}
        """
            .formatted(zooKeeper, folder);
    Path openConf = write("open.yaml", open);
    try (SearchServer before =
        SearchServer.start(
            NutConfig.read(openConf), folder.resolve("copies"), new CompositeMeterRegistry())) {
      await().until(() -> before.whyNotReady().isEmpty());
      run(
              "build",
              "books",
              write("books.jsonl", "{\"id\":\"a\",\"title\":\"dune\"}").toString(),
              "--schema=" + write("books.yaml", "fields: {title: text}"),
              "--json",
              "--conf=" + openConf)
          .json();
    }
    conf =
        write(
            "nut.yaml",
            open
                + """
                security: {certificate: '%s', key: '%s', trust: '%1$s', secret_file: '%s'}
                gateway: {port: 0, search_keys_file: '%s', write_keys_file: '%s', cors_origins: ['%s']}
                monitoring: {port: 0, keys_file: '%s'}
                logs: {directory: '%s', query_text: true, slow_millis: 0}
                """
                    .formatted(
                        own.certificate(),
                        own.key(),
                        secret,
                        searchKeys,
                        write("write.keys", WRITE_KEY),
                        SHOP,
                        write("monitoring.keys", MONITORING_KEY),
                        logs));
    start("server", "server");
    start("gateway", "gateway");
    server = awaitOutput("server", "listens on (\\S+)\n");
    start("maintainer", "maintain");
    serverMonitor = awaitOutput("server", "at (\\S+)/metrics");
    gateway = awaitOutput("gateway", "listens on (\\S+)\n");
    maintainerMonitor = awaitOutput("maintainer", "at (\\S+)/metrics");
    for (String process : List.of(serverMonitor, gateway, maintainerMonitor)) {
      await().until(() -> send("GET", process + "/health", null).statusCode() == 200);
    }
  }

  Options options() {
    return Options.defaults().trust(own.certificate()).secretFile(secret);
  }

  TestCluster.Run run(String... arguments) {
    return TestCluster.run(folder, arguments);
  }

  Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  /** {@code url} may be a path on the gateway, and {@code key} null. A PUT has a document. */
  HttpResponse<String> send(String method, String url, String key, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url.startsWith("/") ? gateway + url : url))
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    method.equals("PUT") ? "{\"title\":\"emma\"}" : ""));
    if (key != null) {
      request.header("Authorization", "Bearer " + key);
    }
    return http.send(
        (headers.length > 0 ? request.headers(headers) : request).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The text of the files in a folder whose names begin so. */
  static String read(Path folder, String prefix) throws IOException {
    StringBuilder text = new StringBuilder();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, prefix + "*")) {
      for (Path file : files) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  void stopServer() throws InterruptedException {
    processes.getFirst().destroy();
    processes.getFirst().waitFor();
  }

  private void start(String role, String command) throws IOException {
    processes.add(
        new ProcessBuilder(
                Programs.java(role, "secured", Main.class, List.of(command, "--conf=" + conf)))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(role + ".out").toFile())
            .start());
  }

  private String awaitOutput(String role, String pattern) {
    return await()
        .until(
            () -> {
              String output = read(folder, role + ".out");
              assertThat(processes).as(output).allMatch(Process::isAlive);
              return Pattern.compile(pattern).matcher(output).results().findFirst();
            },
            Optional::isPresent)
        .orElseThrow()
        .group(1);
  }

  void stop() throws InterruptedException {
    http.close();
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }
}
