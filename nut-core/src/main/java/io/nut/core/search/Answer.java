package io.nut.core.search;

import java.util.List;

/** What a server gives for a {@link Task}. */
public sealed interface Answer permits Findings, Answer.Texts {
  /** Some texts for each thing that the task listed. */
  record Texts(List<List<String>> texts) implements Answer {}
}
