package io.nut.client.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.nut.client.Hit;
import io.nut.client.internal.routing.FanOut;
import io.nut.core.Json;
import io.nut.core.Limits;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.DocumentParser;
import io.nut.core.document.DottedNames;
import io.nut.core.schema.Schema;
import io.nut.core.search.Answer;
import io.nut.core.search.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The last step of a search: highlights and explanations from the servers, and the choice of
 * fields.
 */
final class HitFinisher {
  /** Well within a request's 4 MB, at up to three bytes a character. */
  private static final int CHARACTERS_PER_REQUEST = 500_000;

  private static final byte[] NO_FIELDS = {'{', '}'};

  private final Plan plan;
  private final SearchSpec search;
  private final Page page;
  private final FanOut fanOut;

  /** {@code fanOut} is as of the page's position. */
  HitFinisher(Plan plan, SearchSpec search, Page page, FanOut fanOut) {
    this.plan = plan;
    this.search = search;
    this.page = page;
    this.fanOut = fanOut;
  }

  static void check(SearchSpec search, Schema schema) {
    for (String name : search.highlight) {
      if (!schema.textFields().contains(name)) {
        throw NutException.invalidRequest(Messages.unknown("text field", name, schema.textFields()))
            .at("highlight");
      }
    }
  }

  static boolean hasWork(SearchSpec search) {
    return search.select != null || search.explain || !search.highlight.isEmpty();
  }

  static boolean needsDocuments(SearchSpec search) {
    return search.select == null || !search.select.isEmpty() || !search.highlight.isEmpty();
  }

  /** What stands for the documents where they are not needed. */
  static List<byte[]> blanks(int count) {
    return Collections.nCopies(count, NO_FIELDS);
  }

  CompletableFuture<List<Hit<byte[]>>> finish(List<Hit<byte[]>> hits) {
    boolean parse = search.select != null || !search.highlight.isEmpty();
    List<JsonNode> documents =
        hits.stream()
            .map(hit -> parse ? Json.read(hit.doc(), JsonNode.class) : MissingNode.getInstance())
            .toList();
    return highlight(documents)
        .thenCombine(
            explain(hits),
            (fragments, explanations) -> {
              Iterator<List<String>> next = fragments.iterator();
              List<Hit<byte[]>> finished = new ArrayList<>();
              for (Hit<byte[]> hit : hits) {
                Map<String, List<String>> highlights = new LinkedHashMap<>();
                search.highlight.forEach(field -> highlights.put(field, next.next()));
                highlights.values().removeIf(List::isEmpty);
                byte[] json =
                    search.select == null
                        ? hit.doc()
                        : Json.write(
                            DottedNames.select(documents.get(finished.size()), search.select));
                finished.add(
                    new Hit<>(
                        hit.id(),
                        hit.score(),
                        json,
                        Collections.unmodifiableMap(highlights),
                        Optional.ofNullable(explanations.get(hit.id()))));
              }
              return finished;
            });
  }

  /** The fragments of each highlighted field of each document, in that order. */
  private CompletableFuture<List<List<String>>> highlight(List<JsonNode> documents) {
    DocumentParser names = new DocumentParser(plan.generation().schema());
    List<List<Task.Passage>> requests = new ArrayList<>();
    int room = 0;
    for (JsonNode document : documents) {
      for (String field : search.highlight) {
        Task.Passage passage = passageOf(field, names.find(document, field));
        int characters = passage.values().stream().mapToInt(value -> value.length() + 1).sum();
        if (requests.isEmpty() || characters > room) {
          requests.add(new ArrayList<>());
          room = CHARACTERS_PER_REQUEST;
        }
        room -= characters;
        Iterables.getLast(requests).add(passage);
      }
    }
    // One after another, so that a huge page does not take all of a server's workers and heap.
    CompletableFuture<List<List<String>>> all = completedFuture(new ArrayList<>());
    for (List<Task.Passage> passages : requests) {
      Task task =
          new Task.Highlighting(
              plan.selection().query(), passages, search.fragmentSize, search.fragments);
      all =
          all.thenCompose(before ->
              fanOut
                  .ask(List.of(anyShardThatAnswered()), task)
                  .thenApply(gathered -> {
                    before.addAll(
                        gathered.orThrow(plan.index()).parts(Answer.Texts.class).get(0).texts());
                    return before;
                  }));
    }
    return all;
  }

  private static Task.Passage passageOf(String field, JsonNode json) {
    List<String> values = new ArrayList<>();
    int room = Limits.HIGHLIGHTED_CHARACTERS;
    for (JsonNode value : json.isArray() ? json : List.of(json)) {
      if (room > 0 && value.isValueNode() && !value.isNull()) {
        String text = value.asText();
        values.add(text.substring(0, Math.min(text.length(), room)));
        room -= text.length() + 1;
      }
    }
    return new Task.Passage(field, values);
  }

  /** Of the first level that can be, since a search may not have needed the later ones. */
  private int anyShardThatAnswered() {
    List<Integer> answered = new ArrayList<>(plan.shardsOfLevels(1, page.level()));
    answered.removeAll(page.missingShards());
    int level = plan.generation().levelOf(answered.get(0));
    answered.removeIf(shard -> plan.generation().levelOf(shard) > level);
    return answered.get(ThreadLocalRandom.current().nextInt(answered.size()));
  }

  private CompletableFuture<Map<String, String>> explain(List<Hit<byte[]>> hits) {
    if (!search.explain || hits.isEmpty()) {
      return completedFuture(Map.of());
    }
    List<String> ids = Lists.transform(hits, Hit::id);
    List<Integer> shards =
        plan.shardsOfLevels(1, page.level()).stream()
            .filter(shard -> !page.missingShards().contains(shard))
            .toList();
    return fanOut
        .ask(shards, new Task.Explaining(plan.selection().query(), ids))
        .thenApply(gathered -> {
          Map<String, String> byId = new HashMap<>();
          for (Answer.Texts part : gathered.orThrow(plan.index()).parts(Answer.Texts.class)) {
            Streams.forEachPair(
                ids.stream(),
                part.texts().stream(),
                (id, found) -> found.forEach(text -> byId.put(id, text)));
          }
          return byId;
        });
  }
}
