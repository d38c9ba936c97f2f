package io.nut.cli;

import static io.nut.cli.TestCluster.ids;
import static io.nut.cli.TestCluster.idsOfAllPages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.nut.client.Facet;
import io.nut.client.FacetCount;
import io.nut.client.Filter;
import io.nut.client.Hit;
import io.nut.client.Index;
import io.nut.client.Search;
import io.nut.client.Sort;
import io.nut.client.Suggestions;
import io.nut.client.Suggestions.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a shop's search page asks for. Some of the documents are built, and some are live. */
class ShopSearchTest {
  private static final TestCluster CLUSTER = TestCluster.shared();
  private static final String SCHEMA =
      """
      id: id
      fields:
        title: {type: text, boost: 2, sort: ignore-case}
        about: {type: text, analyzer: english}
        authors: {type: text, keyword: true, split: ","}
        genre: {type: keyword, sort: ignore-case}
        maker.city: keyword
        reviews.stars: long
        price: double
        sold: long
        added: date
      synonyms:
        - tv, television
        - nyc => new york
      """;
  private static final String BUILT =
      """
      {"id":"hp1","title":"Harry Potter and the Sorcerer's Stone","authors":"J.K. Rowling, Mary Grand","genre":"fantasy","price":0.3,"sold":900000,"added":"2024-01-31"}
      {"id":"hp2","title":"harry potter returns","authors":"J.K. Rowling","genre":"fantasy","price":10,"sold":5,"added":"2024-02-01"}
      {"id":"mary1","title":"Mary and the lamb","genre":"Drama","price":25,"sold":10,"added":"2024-02-29T23:59:59Z"}
      {"id":"power1","title":"Power again, in power","genre":"Drama","price":50}
      {"id":"power2","title":"Power to all","genre":"comedy"}
      {"id":"more","title":"More power"}
      {"id":"mary2","title":"Mary sings"}
      {"id":"far","title":"Stone walls and one old garden","about":["It","","The runners were running <b>far</b> & wide"]}
      {"id":"near","title":"Émile's old walls: garden and stone"}
      {"id":"tele","title":"Television in New York","maker":{"city":"Oslo","since":1900},"reviews":[{"stars":4},{"stars":2,"by":"x"}]}
      {"id":"gone","title":"Potato secrets"}
      """;
  private static final String LIVE =
      """
      {"id":"set","title":"A TV, new in York","genre":"comedy","price":9.99,"added":"2024-04-01"}
      {"id":"zh","title":"東京都庁の写真 <script>alert(1)</script>"}
      {"id":"zoo","title":"Zookeeper pottery","authors":"Mary Grand"}
      """;

  private static Index<JsonNode> index;

  @BeforeAll
  static void build() {
    index = CLUSTER.build("shop", SCHEMA, 3, BUILT.lines());
    index.putAll(LIVE.lines().map(TestCluster::parse).toList());
    long position = index.delete("gone").position();
    await().until(() -> CLUSTER.search("shop").json().path("position").asLong() == position);
  }

  private static List<String> found(Search search) {
    return ids(index.search(search));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hary poter        | hp2 hp1
          sorcerers stnoe   | hp1
          JK Rowling        | hp2 hp1
          J. K. Rowling     | hp2 hp1
          zookeper          | zoo
          runing            | far
          """)
  void typosAreForgivenOnRequest(String typed, String expected) {
    assertThat(found(Search.text(typed).matchAll().typos()))
        .isEqualTo(Splitter.on(' ').splitToList(expected));
    assertThat(found(Search.text(typed).matchAll()))
        .hasSizeLessThanOrEqualTo(typed.equals("runing") ? 1 : 0);
  }

  @Test
  void aWordThatTheIndexHasIsNotCorrected() {
    assertThat(found(Search.text("power").typos()))
        .containsExactlyInAnyOrder("power1", "power2", "more");
  }

  @Test
  void theLastWordMayBeUnfinishedEvenInAStemmedField() {
    assertThat(found(Search.text("harry pot").matchAll().prefix())).containsExactly("hp2", "hp1");
    assertThat(found(Search.text("pot").prefix())).containsExactlyInAnyOrder("hp1", "hp2", "zoo");
    assertThat(found(Search.text("runni").prefix())).containsExactly("far");
    assertThat(found(Search.text("pot ").prefix())).isEmpty();
    assertThat(found(Search.text("a t").fields("title").matchAll().typos().prefix()))
        .containsExactly("set");
  }

  @Test
  void proximityAndPopularityChangeTheOrderAndNotTheHits() {
    Search walls = Search.text("stone walls").matchAll();
    assertThat(index.search(walls).hits())
        .extracting(Hit::score)
        .satisfies(scores -> assertThat(scores.get(0)).isEqualTo(scores.get(1)));
    assertThat(found(walls.proximity())).containsExactly("far", "near");
    assertThat(found(Search.text("old walls").proximity())).containsExactly("near", "far");
    assertThat(found(Search.text("harry").boostBy("sold"))).containsExactly("hp1", "hp2");
    assertThat(found(Search.text("harry").boostBy("sold", 0)))
        .isEqualTo(found(Search.text("harry")))
        .containsExactly("hp2", "hp1");
  }

  @Test
  void synonymsGoBothWaysOrOneAndSeveralWordsAreAPhrase() {
    assertThat(found(Search.text("TV"))).containsExactlyInAnyOrder("set", "tele");
    assertThat(found(Search.text("nyc television").matchAll())).containsExactly("tele");
  }

  @Test
  void suggestionsFitTheOtherWordsAndOnlyDocumentsThatExist() {
    assertThat(index.suggest(Search.text("pot")).completions())
        .containsExactly(new Suggestion("potter", 2), new Suggestion("pottery", 1));
    assertThat(index.suggest(Search.text("harry po")).completions())
        .containsExactly(new Suggestion("harry potter", 2));
    assertThat(index.suggest(Search.text("mary a")).completions())
        .extracting(Suggestion::text)
        .containsExactly("mary and");
    assertThat(index.suggest(Search.text("runni")).completions())
        .containsExactly(new Suggestion("running", 1));
    assertThat(index.suggest(Search.text("po").filter(Filter.eq("genre", "Drama"))).completions())
        .containsExactly(new Suggestion("power", 1));
    assertThat(index.suggest(Search.text("hary poter")).corrections())
        .containsExactly(new Suggestion("harry potter", 2));
    assertThat(index.suggest(Search.text("東京")).completions())
        .extracting(Suggestion::text)
        .containsExactly("東京", "東京都");
    assertThat(index.suggest(Search.text("qqqq"))).isEqualTo(new Suggestions(List.of(), List.of()));
    assertThat(CLUSTER.send("GET", "/v1/indexes/shop/suggest?q=zookeper+", "").json())
        .hasToString("{\"completions\":[],\"corrections\":[{\"text\":\"zookeeper\",\"count\":1}]}");
    assertThat(CLUSTER.run("search", "shop", "televison").err())
        .contains("Did you mean: television (2)");
    assertThat(CLUSTER.run("suggest", "shop", "harry", "ret").out())
        .isEqualTo("harry returns (1)\n");
  }

  static Stream<Arguments> highlights() {
    return Stream.of(
        Arguments.of(
            Search.text("run"),
            "about",
            "The runners were <em>running</em> &lt;b&gt;far&lt;/b&gt; &amp; wide"),
        Arguments.of(
            Search.text("runn").prefix(),
            "about",
            "The <em>runners</em> were <em>running</em> &lt;b&gt;far&lt;/b&gt; &amp; wide"),
        Arguments.of(
            Search.text("東京 script"),
            "title",
            "<em>東京</em>都庁の写真 &lt;<em>script</em>&gt;alert(1)&lt;/<em>script</em>&gt;"),
        Arguments.of(
            Search.text("emile"), "title", "<em>Émile&#39;s</em> old walls: garden and stone"),
        Arguments.of(Search.text("zookeper").typos(), "title", "<em>Zookeeper</em> pottery"),
        Arguments.of(Search.text("nyc"), "title", "Television in <em>New York</em>"),
        Arguments.of(
            Search.syntax("\"old garden\" AND about:wide -title:potter"),
            "title",
            "Stone walls and one <em>old garden</em>"),
        Arguments.of(
            Search.text("sorcerer").fragmentSize(20),
            "title",
            "…the <em>Sorcerer&#39;s</em> Stone"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("highlights")
  void whateverMatchedIsMarkedAndTheRestIsEscaped(Search search, String field, String fragment) {
    assertThat(index.search(search.highlight(field)).hits().getFirst().highlights())
        .isEqualTo(Map.of(field, List.of(fragment)));
  }

  @Test
  void aTextFieldCanAlsoBeFilteredFacetedAndSortedWithoutCase() {
    assertThat(found(Search.text("grand"))).containsExactlyInAnyOrder("hp1", "zoo");
    assertThat(found(Search.all().filter(Filter.eq("authors", "Mary Grand"))))
        .containsExactly("hp1", "zoo");
    assertThat(found(Search.all().filter(Filter.syntax("authors:Grand")))).isEmpty();
    assertThat(index.search(Search.all().facet("authors")).facets().get("authors"))
        .containsExactly(new FacetCount("J.K. Rowling", 2), new FacetCount("Mary Grand", 2));
    assertThat(idsOfAllPages(index, Search.all().sort(Sort.asc("title")).limit(3)))
        .startsWith("set", "near", "hp1", "hp2", "mary1");
    assertThat(found(Search.all().sort(Sort.asc("genre")).limit(3)))
        .containsExactly("power2", "set", "mary1");
  }

  @Test
  void dottedNamesReachIntoObjectsAndListsOfThem() {
    JsonNode hit =
        CLUSTER
            .search(
                "shop",
                "filter=maker.city:Oslo AND reviews.stars:2",
                "select=maker.city,reviews.stars")
            .json()
            .at("/hits/0");
    assertThat(hit.path("doc"))
        .hasToString("{\"maker\":{\"city\":\"Oslo\"},\"reviews\":[{\"stars\":4},{\"stars\":2}]}");
    assertThat(CLUSTER.search("shop", "q=oslo television", "select=_id").json().at("/hits/0/doc"))
        .hasToString("{}");
  }

  @Test
  void facetsGroupByRangesAndPeriodsAndCanIgnoreTheirOwnFilter() {
    JsonNode answer =
        CLUSTER
            .search(
                "shop",
                "count=only",
                "filter=genre:(fantasy OR Drama) AND price:<=25",
                "facet=genre multi size=2",
                "facet=price ranges=10,25.5 multi",
                "facet=price by=0.1 as=steps",
                "facet=added by=month",
                "facet=price stats",
                "facet=added stats")
            .json();
    assertThat(answer.path("hits")).isEmpty();
    assertThat(answer.at("/total/value").asInt()).isEqualTo(3);
    assertThat(answer.path("facets"))
        .isEqualTo(
            TestCluster.parse(
                """
                {"genre": [{"value": "fantasy", "count": 2}, {"value": "Drama", "count": 1}],
                 "price": [{"value": {"from": null, "to": 10.0}, "count": 1}, {"value": {"from": 10.0, "to": 25.5}, "count": 2}, {"value": {"from": 25.5, "to": null}, "count": 1}],
                 "steps": [{"value": 0.3, "count": 1}, {"value": 10.0, "count": 1}, {"value": 25.0, "count": 1}],
                 "added": [{"value": "2024-01-01T00:00:00Z", "count": 1}, {"value": "2024-02-01T00:00:00Z", "count": 2}]}
                """));
    assertThat(answer.path("stats"))
        .isEqualTo(
            TestCluster.parse(
                """
                {"price": {"min": 0.3, "max": 25.0, "count": 3}, "added": {"min": "2024-01-31T00:00:00Z", "max": "2024-02-29T23:59:59Z", "count": 3}}
                """));
  }

  @Test
  void facetsAreExactOverAHundredThousandValues() {
    Index<JsonNode> wide =
        CLUSTER.build(
            "wide",
            "fields: {k: keyword}",
            3,
            IntStream.range(0, 100_009)
                .mapToObj(n ->
                    "{\"id\":%d,\"k\":\"v%d\"}".formatted(n, n < 100_000 ? n : 99_990 + n % 4)));
    wide.put(TestCluster.parse("{\"id\":\"live\",\"k\":[\"v99993\",\"a\"]}"));
    assertThat(wide.search(Search.all().facet(Facet.of("k").size(6))).facets().get("k"))
        .extracting(count -> count.value() + "=" + count.count())
        .containsExactly("v99990=4", "v99993=4", "v99991=3", "v99992=3", "a=1", "v0=1");
  }

  @Test
  void theCommandLineShowsHighlightsAndExplanations() {
    Hit<JsonNode> hit = index.search(Search.text("harry").explain()).hits().getFirst();
    assertThat(hit.explanation().orElseThrow())
        .startsWith(hit.score() + " = ")
        .contains("weight(title:harry)");
    assertThat(
            CLUSTER
                .run(
                    "search",
                    "shop",
                    "wide",
                    "--highlight",
                    "about",
                    "--explain",
                    "--facet",
                    "sold ranges=1")
                .out())
        .contains(
            "about: The runners were running <b>far</b> & *wide*",
            "weight(about:wide)",
            "sold: under 1 (0), 1 and up (0)");
    assertThat(index.count(Search.text("mary"))).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          facet=title               | give it 'keyword: true'
          sort=about                | give it 'sort: ignore-case'
          facet=genre stats         | are for numbers and dates
          facet=price ranges=5,1    | must rise
          facet=sold by=0.5         | whole in a long field
          facet=added by=fortnight  | unknown interval
          facet=price size=many     | from 1 to 10,000 values
          boost=genre               | only a number can raise a score
          boost=sold^11             | from 0 to 10
          highlight=titel           | did you mean 'title'?
          """)
  void aMistakeIsRefusedWithItsRemedy(String parameter, String message) {
    TestCluster.Answer answer = CLUSTER.search("shop", parameter);
    assertThat(answer.json().at("/error/message").asText()).contains(message);
    assertThat(answer.status()).isEqualTo(400);
  }
}
