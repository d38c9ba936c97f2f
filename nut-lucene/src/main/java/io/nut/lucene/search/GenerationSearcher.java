package io.nut.lucene.search;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.nut.core.ErrorCode;
import io.nut.core.Limits;
import io.nut.core.NutException;
import io.nut.core.cluster.Generation;
import io.nut.core.search.Answer;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.Task;
import io.nut.core.search.TaskCheck;
import io.nut.lucene.shard.Manifest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.util.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * The open shards of one generation. Thread-safe: shards may come and go during searches. Never
 * interrupt a thread that is searching, because Lucene may then close the index's files.
 */
public final class GenerationSearcher implements Closeable {
  private static final int VIEWS_KEPT = 32;

  private record ViewKey(List<Integer> shards, long position) {}

  private final Generation generation;
  private final Dictionary dictionary;
  private final Map<Integer, ShardSet> setsByShard = new ConcurrentHashMap<>();
  private final Cache<ViewKey, View> views =
      CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(VIEWS_KEPT).build();
  private final TextFields fields;
  private final TaskCheck check;

  public GenerationSearcher(Manifest manifest, Path dictionaryFolder) throws IOException {
    this.generation = manifest.generation();
    this.dictionary = new Dictionary(dictionaryFolder, manifest);
    this.fields = new TextFields(manifest);
    this.check = new TaskCheck(generation.schema());
  }

  /** The caller keeps the set up to date, and closes it after {@link #remove}. */
  public void add(ShardSet set) {
    set.shards().forEach(shard -> setsByShard.put(shard, set));
  }

  public void remove(ShardSet set) {
    setsByShard.keySet().removeAll(set.shards());
    views.invalidateAll();
  }

  /** Whether the search is sure to take only a few milliseconds. */
  public boolean isQuick(ShardRequest request) throws IOException {
    if (!(request.task() instanceof Selection selection)) {
      return false;
    }
    View view = hold(request.shards(), request.position());
    if (view == null) {
      return true;
    }
    try (Closeable held = view::release) {
      return SearchCost.isQuick(selection, generation.schema(), view.leaves());
    }
  }

  /**
   * Searches shards, which must be given in rising order. Gives nothing if one is not open, or does
   * not have the position.
   *
   * @param deadline when to give up, or null for a search that {@link #isQuick}
   * @throws NutException if the search is invalid or the deadline passes
   */
  public Optional<? extends Answer> search(ShardRequest request, @Nullable QueryTimeout deadline)
      throws IOException {
    check(deadline);
    if (!dictionary.reader().tryIncRef()) {
      return Optional.empty();
    }
    try (Closeable held = dictionary.reader()::decRef) {
      check.check(request);
      List<Integer> shards = request.shards();
      return switch (request.task()) {
        case Selection selection when generation.isInLevelOrder(selection.sort()) ->
            selectByLevel(request, selection, deadline);
        case Selection selection ->
            on(shards, request.position(), deadline, view -> view.select(selection));
        case Task.Explaining task ->
            on(shards, request.position(), deadline, view -> view.explain(task));
        case Task.WordCount task ->
            on(shards, request.position(), deadline, view -> view.countWords(task));
        case Task.Highlighting task ->
            Optional.of(new Highlighter(fields, dictionary).highlight(task));
      };
    } catch (ExitableDirectoryReader.ExitingReaderException e) {
      throw timeout();
    } catch (IndexSearcher.TooManyClauses e) {
      throw NutException.invalidRequest(
          "the search has more than %,d terms over its fields; shorten it"
              .formatted(Limits.QUERY_CLAUSES));
    } catch (FuzzyTermsEnum.FuzzyTermsException e) {
      throw NutException.invalidRequest("a fuzzy word is too complex; shorten it or drop its ~");
    }
  }

  static void check(@Nullable QueryTimeout deadline) {
    if (deadline != null && deadline.shouldExit()) {
      throw timeout();
    }
  }

  private static NutException timeout() {
    return new NutException(ErrorCode.TIMEOUT, "the search did not finish before its deadline");
  }

  /** Where the order is that of the levels, older ones may go unsearched. */
  private Optional<Findings> selectByLevel(
      ShardRequest request, Selection selection, @Nullable QueryTimeout deadline)
      throws IOException {
    Findings found = Findings.none(selection);
    for (Collection<Integer> level :
        Multimaps.index(request.shards(), generation::levelOf).asMap().values()) {
      if (!selection.isSettledBy(found)) {
        Selection rest = selection.remainderAfter(found);
        Optional<Findings> more =
            on(List.copyOf(level), request.position(), deadline, view -> view.select(rest));
        if (more.isEmpty()) {
          return more;
        }
        found = Findings.merge(List.of(found, more.get()), selection);
      }
    }
    return Optional.of(found);
  }

  private <T> Optional<T> on(
      List<Integer> shards,
      long position,
      @Nullable QueryTimeout deadline,
      IOFunction<ViewSearch, T> task)
      throws IOException {
    View view = hold(shards, position);
    if (view == null) {
      return Optional.empty();
    }
    try (Closeable held = view::release) {
      return Optional.of(task.apply(new ViewSearch(view, fields, dictionary, deadline)));
    }
  }

  /** A view that has lost a segment to a merge is made anew; it shows the same documents. */
  private @Nullable View hold(List<Integer> shards, long position) throws IOException {
    ViewKey key = new ViewKey(shards, position);
    View view = views.getIfPresent(key);
    while (view == null || !view.hold()) {
      view = makeView(shards, position);
      if (view == null) {
        return null;
      }
      views.put(key, view);
    }
    return view;
  }

  private @Nullable View makeView(List<Integer> shards, long position) throws IOException {
    ListMultimap<ShardSet, Integer> bySet = LinkedListMultimap.create();
    for (int shard : shards) {
      ShardSet set = setsByShard.get(shard);
      if (set == null || position > set.position() || position < generation.logPosition()) {
        return null;
      }
      bySet.put(set, shard);
    }
    List<Leaf> leaves = new ArrayList<>();
    bySet.asMap().forEach((set, numbers) -> leaves.addAll(set.leavesAt(numbers, position)));
    // Built shards go first, to set a threshold that spares most live documents a look at their
    // ids.
    leaves.sort(Comparator.comparing(Leaf::isLive));
    try {
      return View.of(leaves);
    } catch (AlreadyClosedException mergedAway) {
      return makeView(shards, position);
    }
  }

  /** Call it once every set has been removed. */
  @Override
  public void close() throws IOException {
    dictionary.reader().close();
  }
}
