package io.nut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ObjectArrays;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import io.nut.cli.local.Ports;
import io.nut.cli.local.Programs;
import io.nut.client.Facet;
import io.nut.client.Filter;
import io.nut.client.Index;
import io.nut.client.Search;
import io.nut.client.Sort;
import io.nut.core.ErrorCode;
import io.nut.core.NutException;
import io.nut.core.cluster.ClusterState;
import io.nut.core.cluster.Generation;
import io.nut.core.document.Value;
import io.nut.core.query.Query;
import io.nut.core.query.SyntaxParser;
import io.nut.core.query.WeightedField;
import io.nut.core.search.FacetRequest;
import io.nut.core.search.Grouping;
import io.nut.core.search.Match;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.SortKey;
import io.nut.core.search.Task;
import io.nut.core.wire.Message;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Damaged and oversized input gets a clean refusal, and whoever got it lives on. */
class HostileInputTest {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final String INDEX = "hostile";
  private static final List<String> PIECES =
      List.of(
          "a",
          "word",
          " ",
          " ",
          "t:",
          "k:",
          "n:",
          "d:",
          "(",
          ")",
          "[",
          "]",
          "{",
          " TO ",
          "\"",
          "/",
          "\\",
          "*",
          "?",
          "~",
          "^",
          "2",
          "-",
          "+",
          " AND ",
          " OR ",
          "NOT ",
          ">=",
          "1e999",
          "2024-02-30",
          "東京",
          "\ud83d",
          "\u0000",
          "é.",
          "_id:",
          ",",
          " by=",
          " ranges=");

  private static Index<JsonNode> index;

  private static synchronized Index<JsonNode> index() {
    if (index == null) {
      index =
          CLUSTER.build(
              INDEX,
              "fields: {t: {type: text, analyzer: english, keyword: true}, k: keyword, n: long, d: date}",
              1,
              IntStream.range(0, 30)
                  .mapToObj(n ->
                      "{\"id\":%d,\"t\":\"a word 東京 words\",\"k\":\"k%1$d\",\"n\":%1$d,\"d\":\"2024-01-01\"}"
                          .formatted(n)));
      index.put(TestCluster.parse("{\"id\":\"live\",\"t\":\"wordy\"}"));
    }
    return index;
  }

  private static void assertAnsweredOrRefused(Supplier<?> call) {
    try {
      assertThat(call.get()).isNotNull();
    } catch (NutException e) {
      assertThat(e.code().isCallersFault()).as(e.getMessage()).isTrue();
    }
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(PIECES).list().ofMaxSize(9).map(pieces -> String.join("", pieces));
  }

  @Property(seed = "5", tries = 1500)
  void anyTextIsSearchedAndAnySyntaxIsSearchedOrRefused(@ForAll("noise") String text) {
    assertThat(
            index()
                .search(Search.text(text).typos().prefix().proximity().highlight("t").explain())
                .hits())
        .hasSizeLessThanOrEqualTo(10);
    assertThat(index().suggest(Search.text(text)).corrections()).hasSizeLessThanOrEqualTo(1);
    assertAnsweredOrRefused(() -> index().search(Search.syntax(text).highlight("t").explain()));
    assertAnsweredOrRefused(() -> index().search(Search.all().filter(Filter.syntax(text))));
    assertAnsweredOrRefused(() -> index().search(Search.all().facet(Facet.parse("n" + text))));
  }

  @Property(seed = "5", tries = 600)
  void aForgedCursorIsFollowedOrRefused(@ForAll Random random) {
    Search search = Search.all().sort(Sort.desc("n"), Sort.asc("k"), Sort.score()).limit(3);
    byte[] cursor = Base64.getUrlDecoder().decode(index().search(search).next().orElseThrow());
    byte[] body = damage(Arrays.copyOf(cursor, cursor.length - Integer.BYTES), 0, random);
    String forged =
        Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(Bytes.concat(body, Hashing.crc32c().hashBytes(body).asBytes()));
    assertAnsweredOrRefused(() -> index().search(search.after(forged)));
  }

  @Test
  void aServerAnswersEveryDamagedRequestWithoutAFaultOfItsOwn() throws IOException {
    long position = index().search(Search.all()).position();
    ClusterState state = CLUSTER.state();
    Generation generation = state.current(INDEX);
    Query query =
        new Query.ByField(
            SyntaxParser.parse(
                "word^2 t:\"a word\"~1 k:k1* n:[1 TO 5] n:3 t:wird~1 t:/wo.d/ -k:[a TO b] d:*",
                generation.schema(),
                List.of(new WeightedField("t", 1)),
                false),
            "n",
            1);
    List<FacetRequest> facets =
        List.of(
            FacetRequest.byValue("k"),
            new FacetRequest("n", new Grouping.Steps(2, 1), List.of(0)),
            new FacetRequest("d", Grouping.Calendar.WEEK, List.of()));
    List<Task> tasks =
        List.of(
            new Selection(
                query,
                List.of(Query.ALL),
                List.of(new SortKey("n", true)),
                new Match("3", 0, List.of(new Value.Numeric(3))),
                5,
                1000,
                facets),
            new Selection(
                query,
                List.of(),
                SortKey.RELEVANCE,
                new Match("3", 0, List.of(Match.scoreKey(1))),
                5,
                1000,
                List.of()),
            new Task.Highlighting(
                query, List.of(new Task.Passage("t", List.of("a word", "東京 words"))), 5, 2),
            new Task.Explaining(query, List.of("3", "live")),
            new Task.WordCount(query, List.of(), List.of("t"), "a", "word", 5, true));
    Random random = new Random(5);
    String address =
        state.servers().stream()
            .filter(server -> !server.shardsOf(generation.id()).isEmpty())
            .findFirst()
            .orElseThrow()
            .address();
    try (RawServer server = new RawServer(address)) {
      for (Task task : tasks) {
        byte[] frame =
            server.encode(
                new Message.Search(
                    1, new ShardRequest(generation.id(), position, List.of(0), task, 60_000)));
        for (int round = 0; round < 1500; round++) {
          // The header and the generation's id stay, so that the request gets as far as it can.
          if (server.ask(damage(frame.clone(), 28, random)) instanceof Message.Failure failure) {
            assertThat(failure.code()).as(failure.message()).isNotEqualTo(ErrorCode.INTERNAL);
          }
        }
        assertThat(server.ask(frame)).isInstanceOf(Message.Found.class);
      }
    }
  }

  @Test
  void whatIsPastALimitIsRefusedWithinASmallHeap() throws Exception {
    index();
    Map<String, String> rows =
        ImmutableMap.of(
            "{\"id\":1,\"t\":\"" + "x".repeat(12 << 20) + "\"}", "limit",
            "{\"id\":1,\"o\":[" + "{},".repeat(2_500_000) + "0]}", "over 200,000 values",
            "{\"id\":1,\"o\":" + "[".repeat(100_000) + "}", "nesting depth",
            "{\"id\":\"" + "i".repeat(513) + "\"}", "the limit is 512");
    int port = Ports.anyFree();
    Process gateway = inSmallHeap("gateway", "--port=" + port);
    try {
      assertThat(
              gateway
                  .errorReader(UTF_8)
                  .lines()
                  .filter(line -> line.contains("listens"))
                  .findFirst())
          .isPresent();
      for (Map.Entry<String, String> row : rows.entrySet()) {
        for (String method : List.of("PUT", "POST")) {
          URI docs =
              URI.create(
                  "http://127.0.0.1:%d/v1/indexes/%s/docs%s"
                      .formatted(port, INDEX, method.equals("PUT") ? "/1" : ""));
          TestCluster.Answer answer =
              CLUSTER.send(
                  HttpRequest.newBuilder(docs)
                      .method(method, HttpRequest.BodyPublishers.ofString(row.getKey())));
          assertThat(answer.json().toString()).contains(row.getValue());
          assertThat(answer.status()).isEqualTo(400);
        }
      }
      assertThat(gateway.isAlive()).isTrue();
    } finally {
      gateway.destroyForcibly();
    }
    Process build =
        inSmallHeap(
            "build",
            INDEX + "-2",
            CLUSTER.write("huge.jsonl", "{\"id\":0}\n" + String.join("\n", rows.keySet())),
            "--dry-run");
    assertThat(new String(build.getErrorStream().readAllBytes(), UTF_8)).contains(rows.values());
    assertThat(build.waitFor()).isEqualTo(2);
  }

  private static Process inSmallHeap(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            Programs.java(
                "command",
                "test",
                Main.class,
                List.of(ObjectArrays.concat(arguments, "--conf=" + CLUSTER.local.configFile()))));
    command.add(command.indexOf("-cp"), "-Xmx256m");
    return new ProcessBuilder(command).start();
  }

  private static byte[] damage(byte[] bytes, int from, Random random) {
    for (int i = random.nextInt(3); i >= 0; i--) {
      bytes[from + random.nextInt(bytes.length - from)] =
          (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(14));
    }
    return bytes;
  }
}
