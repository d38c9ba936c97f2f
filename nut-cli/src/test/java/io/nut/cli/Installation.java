package io.nut.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import io.nut.cli.drill.TlsCheck;
import io.nut.core.cluster.Coordinator;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/**
 * Nut as docs/deploying.md installs it, but in a temporary folder and on loopback: a release's
 * layout, the production example, and the commands of the systemd units. It borrows the shared
 * cluster's ZooKeeper and HBase, under a root of its own.
 */
final class Installation {
  static final Path CHECKOUT = Path.of(System.getProperty("nut.install"));

  final Path secrets;

  private final Path folder;
  private final HttpClient http;
  private final List<Process> processes = new ArrayList<>();
  private final List<String> monitored = new ArrayList<>();
  private String gateway;

  Installation(Path folder) throws Exception {
    this.folder = folder;
    this.secrets = folder.resolve("etc/nut/secrets");
    assertThat(makeSecrets(secrets, "search.example.com")).isZero();
    this.http =
        HttpClient.newBuilder().sslContext(TlsCheck.trusting(secrets.resolve("ca.crt"))).build();

    Path release = Files.createDirectories(folder.resolve("opt/nut/lib")).getParent();
    Files.createSymbolicLink(release.resolve("conf"), CHECKOUT.resolve("conf"));
    for (String file : List.of("bin/nut", "bin/lib.sh", "deploy/rebuild")) {
      Files.createDirectories(release.resolve(file).getParent());
      Files.copy(CHECKOUT.resolve(file), release.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    writeClassPathJar(release.resolve("lib/nut.jar"));

    String zooKeeper = Coordinator.hostsOf(TestCluster.shared().config().zookeeper());
    Files.writeString(
        folder.resolve("etc/nut/nut.yaml"),
        relocate(Files.readString(CHECKOUT.resolve("conf/examples/production.yaml")))
            .replaceFirst("(?m)^zookeeper: .*", "zookeeper: " + zooKeeper + "/installed")
            .replaceFirst("(?m)^repository: .*", "repository: file://" + folder + "/repository")
            .replaceFirst("(?m)^memcached: .*", "")
            .replace("slots: 4", "slots: 1")
            .replace("gateway:\n", "gateway:\n  port: 0\n"));
  }

  void start() throws IOException {
    startUnit("nut-server");
    awaitOutput("nut-server", "listens on (\\S+)\n");
    startUnit("nut-gateway");
    startUnit("nut-maintainer");
    gateway = awaitOutput("nut-gateway", "listens on (\\S+)\n");
    monitored.add(gateway);
    monitored.add(awaitOutput("nut-server", "at (\\S+)/metrics"));
    monitored.add(awaitOutput("nut-maintainer", "at (\\S+)/metrics"));
  }

  /** A template unit is started for the index books. */
  Process startUnit(String unit) throws IOException {
    String line =
        Files.readAllLines(CHECKOUT.resolve("deploy/systemd/" + unit + ".service")).stream()
            .filter(setting -> setting.startsWith("ExecStart="))
            .findFirst()
            .orElseThrow()
            .substring("ExecStart=".length());
    ProcessBuilder builder =
        new ProcessBuilder(Splitter.on(' ').splitToList(relocate(line).replace("%i", "books")))
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(unit + ".out").toFile());
    builder.environment().put("NUT_HOME", folder.resolve("var/lib/nut").toString());
    builder.environment().put("NUT_JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("NUT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    processes.add(builder.start());
    return processes.getLast();
  }

  String output(String unit) throws IOException {
    return Files.readString(folder.resolve(unit + ".out"));
  }

  void writeExport(String script) throws IOException {
    Path program =
        Files.writeString(folder.resolve("etc/nut/export-books"), "#!/bin/sh\n" + script + "\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  /** A PUT has a document. */
  HttpResponse<String> gateway(String method, String path)
      throws IOException, InterruptedException {
    return send(method, gateway + "/v1/indexes/" + path, "write.keys");
  }

  /** The lines of every process's /metrics. */
  List<String> scrape() throws IOException, InterruptedException {
    List<String> lines = new ArrayList<>();
    for (String process : monitored) {
      send("GET", process + "/metrics", "monitoring.keys").body().lines().forEach(lines::add);
    }
    return lines;
  }

  void stop() throws InterruptedException {
    http.close();
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  /** Returns the exit status. */
  static int makeSecrets(Path folder, String name) throws IOException, InterruptedException {
    return new ProcessBuilder(
            CHECKOUT.resolve("deploy/make-secrets").toString(), folder.toString(), name)
        .start()
        .waitFor();
  }

  static X509Certificate certificate(Path file) throws Exception {
    try (InputStream pem = Files.newInputStream(file)) {
      return (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(pem);
    }
  }

  private HttpResponse<String> send(String method, String url, String keys)
      throws IOException, InterruptedException {
    return http.send(
        HttpRequest.newBuilder(URI.create(url))
            .header("Authorization", "Bearer " + Files.readString(secrets.resolve(keys)).strip())
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    method.equals("PUT") ? "{\"title\":\"dune\"}" : ""))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private String relocate(String text) {
    return text.replaceAll("/(opt|etc|var/lib|var/log)/nut\\b", folder + "$0")
        .replace("0.0.0.0", "127.0.0.1")
        .replaceAll("(port:?) 77\\d\\d", "$1 0");
  }

  private String awaitOutput(String unit, String pattern) {
    return await()
        .until(
            () -> {
              assertThat(processes).as(output(unit)).allMatch(Process::isAlive);
              return Pattern.compile(pattern).matcher(output(unit)).results().findFirst();
            },
            Optional::isPresent)
        .orElseThrow()
        .group(1);
  }

  /** Stands in for a release's jars, which are made only after the tests. */
  private static void writeClassPathJar(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Splitter.on(File.pathSeparatorChar)
                .omitEmptyStrings()
                .splitToStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
  }
}
