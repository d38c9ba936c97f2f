package io.nut.lucene.search;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.nut.core.ErrorCode;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import io.nut.lucene.shard.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiCollector;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * The open shards of one generation. Thread-safe: shards may come and go during searches. Never
 * interrupt a thread that is searching, because Lucene may then close the index's files.
 */
public final class GenerationSearcher implements Closeable {
  private static final int SHARD_COMBINATIONS = 64;

  private final Generation generation;
  private final Dictionary dictionary;
  private final LuceneQueries queries;
  private final Map<Integer, Shard> shards = new ConcurrentHashMap<>();

  /** These readers own no references and are never closed; a search holds the shards themselves. */
  private final LoadingCache<List<Shard>, IndexReader> combined =
      CacheBuilder.newBuilder()
          .maximumSize(SHARD_COMBINATIONS)
          .build(CacheLoader.from(GenerationSearcher::combine));

  public GenerationSearcher(Manifest manifest, Path dictionaryFolder) throws IOException {
    this.generation = manifest.generation();
    this.dictionary = new Dictionary(dictionaryFolder, manifest);
    this.queries = new LuceneQueries(generation.schema(), dictionary);
  }

  public void open(int shard, Path folder) throws IOException {
    release(shards.put(shard, new Shard(folder)));
  }

  /** Searches that are using the shard finish first. */
  public void close(int shard) throws IOException {
    release(shards.remove(shard));
  }

  /** Some of a field's terms in an open shard, spread over their range, to warm it with. */
  public List<String> sampleTerms(int shard, String field, int count) throws IOException {
    return TermSample.take(requireNonNull(shards.get(shard)).reader(), field, count);
  }

  /** Whether the search is sure to take only a few milliseconds. */
  public boolean isQuick(List<Integer> shardNumbers, Selection selection) {
    List<Shard> wanted = find(shardNumbers);
    return wanted == null || SearchCost.isQuick(selection, generation.schema(), wanted);
  }

  /**
   * Searches shards, which must be given in rising order. Gives nothing if one is not open.
   *
   * @param deadline when to give up, or null for a search that {@link #isQuick}
   * @throws NutException if the search is invalid or the deadline passes
   */
  public Optional<Findings> search(
      List<Integer> shardNumbers, Selection selection, @Nullable QueryTimeout deadline)
      throws IOException {
    if (deadline != null && deadline.shouldExit()) {
      throw timeout();
    }
    List<Shard> wanted = find(shardNumbers);
    if (wanted == null) {
      return Optional.empty();
    }
    List<IndexReader> held = new ArrayList<>(wanted.size() + 1);
    try {
      boolean open = hold(dictionary.reader(), held);
      for (Shard shard : wanted) {
        open = open && hold(shard.reader(), held);
      }
      return open
          ? Optional.of(searchHeld(shardNumbers, wanted, selection, deadline))
          : Optional.empty();
    } catch (ExitableDirectoryReader.ExitingReaderException e) {
      throw timeout();
    } catch (IndexSearcher.TooManyClauses e) {
      throw NutException.invalidRequest(
          "the search has more than %,d terms over its fields; shorten it"
              .formatted(Limits.QUERY_CLAUSES));
    } catch (FuzzyTermsEnum.FuzzyTermsException e) {
      throw NutException.invalidRequest("a fuzzy word is too complex; shorten it or drop its ~");
    } finally {
      for (IndexReader reader : held) {
        reader.decRef();
      }
    }
  }

  static NutException timeout() {
    return new NutException(ErrorCode.TIMEOUT, "the search did not finish before its deadline");
  }

  /** Goes level by level where the order allows, so that older levels may go unsearched. */
  private Findings searchHeld(
      List<Integer> numbers, List<Shard> held, Selection selection, @Nullable QueryTimeout deadline)
      throws IOException {
    Query query = queries.translate(selection);
    if (!generation.isInLevelOrder(selection.sort())) {
      return collect(held, query, selection, deadline);
    }
    Findings found = Findings.none(selection);
    for (int from = 0, to = 0; to < held.size() && !selection.isSettledBy(found); from = to) {
      while (to < held.size()
          && generation.levelOf(numbers.get(to)) == generation.levelOf(numbers.get(from))) {
        to++;
      }
      Findings more =
          collect(held.subList(from, to), query, selection.remainderAfter(found), deadline);
      found = Findings.merge(List.of(found, more), selection);
    }
    return found;
  }

  private Findings collect(
      List<Shard> held, Query query, Selection selection, @Nullable QueryTimeout deadline)
      throws IOException {
    List<Shard> leaves = new ArrayList<>(held);
    leaves.removeIf(shard -> shard.reader().maxDoc() == 0);
    IndexReader reader =
        deadline == null ? combined.getUnchecked(leaves) : interruptible(leaves, deadline);
    GlobalSearcher searcher = new GlobalSearcher(reader, dictionary);

    HitCollector hits = HitCollector.of(selection, generation.schema(), reader, leaves);
    List<FacetCollector> facets = new ArrayList<>();
    selection
        .facets()
        .forEach(field -> facets.add(new FacetCollector(field, generation.schema(), leaves)));
    searcher.collect(
        query, MultiCollector.wrap(Iterables.concat(List.of(hits.collector()), facets)), deadline);
    return new Findings(
        hits.matches(), hits.count(), Lists.transform(facets, FacetCollector::counts));
  }

  private @Nullable List<Shard> find(List<Integer> numbers) {
    List<Shard> found = new ArrayList<>(numbers.size());
    for (int number : numbers) {
      Shard shard = shards.get(number);
      if (shard == null) {
        return null;
      }
      found.add(shard);
    }
    return found;
  }

  private static boolean hold(IndexReader reader, List<IndexReader> held) {
    return reader.tryIncRef() && held.add(reader);
  }

  private static IndexReader combine(List<Shard> leaves) {
    try {
      return new MultiReader(leaves.stream().map(Shard::reader).toArray(IndexReader[]::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Scoring checks the deadline itself; this covers the walk through terms before it. */
  private static IndexReader interruptible(List<Shard> leaves, QueryTimeout deadline)
      throws IOException {
    return new MultiReader(
        leaves.stream()
            .map(shard -> new DeadlineReader(shard.reader().leaves().getFirst().reader(), deadline))
            .toArray(IndexReader[]::new));
  }

  private static void release(@Nullable Shard shard) throws IOException {
    if (shard != null) {
      shard.reader().decRef();
    }
  }

  @Override
  public void close() throws IOException {
    for (int shard : shards.keySet()) {
      close(shard);
    }
    dictionary.reader().close();
  }
}
