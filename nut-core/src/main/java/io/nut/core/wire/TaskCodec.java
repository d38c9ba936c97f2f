package io.nut.core.wire;

import io.nut.core.search.Answer;
import io.nut.core.search.Findings;
import io.nut.core.search.Selection;
import io.nut.core.search.ShardRequest;
import io.nut.core.search.Task;

/** The binary form of requests and answers: a tag, then the parts. Tags are never reused. */
final class TaskCodec {
  private static final int SELECTION = 0;
  private static final int HIGHLIGHTING = 1;
  private static final int EXPLAINING = 2;
  private static final int WORD_COUNT = 3;

  private TaskCodec() {}

  static void writeRequest(WireOutput out, ShardRequest request) {
    SearchCodec.writeGeneration(out, request.generation());
    out.unsigned(request.position()).list(request.shards(), (o, shard) -> o.unsigned(shard));
    writeTask(out, request.task());
    out.unsigned(request.timeoutMillis());
  }

  static ShardRequest readRequest(WireInput in) {
    return new ShardRequest(
        SearchCodec.readGeneration(in),
        in.unsigned(),
        in.list(WireInput::natural),
        readTask(in),
        in.natural());
  }

  static void writeAnswer(WireOutput out, Answer answer) {
    if (answer instanceof Answer.Texts texts) {
      out.flag(true).list(texts.texts(), (o, some) -> o.list(some, WireOutput::string));
    } else {
      SearchCodec.writeFindings(out.flag(false), (Findings) answer);
    }
  }

  static Answer readAnswer(WireInput in) {
    return in.flag()
        ? new Answer.Texts(in.list(i -> i.list(WireInput::string)))
        : SearchCodec.readFindings(in);
  }

  private static void writeTask(WireOutput out, Task task) {
    if (task instanceof Selection selection) {
      SearchCodec.writeSelection(out.unsigned(SELECTION), selection);
    } else if (task instanceof Task.Highlighting highlighting) {
      QueryCodec.write(out.unsigned(HIGHLIGHTING), highlighting.query());
      out.list(
              highlighting.passages(),
              (o, passage) -> o.string(passage.field()).list(passage.values(), WireOutput::string))
          .unsigned(highlighting.fragmentSize())
          .unsigned(highlighting.fragments());
    } else if (task instanceof Task.Explaining explaining) {
      QueryCodec.write(out.unsigned(EXPLAINING), explaining.query());
      out.list(explaining.ids(), WireOutput::string);
    } else if (task instanceof Task.WordCount count) {
      QueryCodec.write(out.unsigned(WORD_COUNT), count.query());
      out.list(count.filters(), QueryCodec::write)
          .list(count.fields(), WireOutput::string)
          .string(count.previous())
          .string(count.word())
          .unsigned(count.completions())
          .flag(count.corrections());
    }
  }

  private static Task readTask(WireInput in) {
    int tag = in.natural();
    return switch (tag) {
      case SELECTION -> SearchCodec.readSelection(in);
      case HIGHLIGHTING ->
          new Task.Highlighting(
              QueryCodec.read(in),
              in.list(i -> new Task.Passage(i.string(), i.list(WireInput::string))),
              in.natural(),
              in.natural());
      case EXPLAINING -> new Task.Explaining(QueryCodec.read(in), in.list(WireInput::string));
      case WORD_COUNT ->
          new Task.WordCount(
              QueryCodec.read(in),
              in.list(QueryCodec::read),
              in.list(WireInput::string),
              in.string(),
              in.string(),
              in.natural(),
              in.flag());
      default -> throw WireInput.malformed("unknown kind of task " + tag);
    };
  }
}
