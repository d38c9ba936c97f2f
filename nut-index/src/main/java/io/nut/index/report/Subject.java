package io.nut.index.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.nut.core.Json;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.io.Text;

/** What a {@link Tally} is about, and so the job's key. */
record Subject(Kind kind, String owner, String name) {
  static final Comparator<Subject> BY_NAME =
      Comparator.comparing(Subject::owner).thenComparing(Subject::name);

  enum Kind {
    /** An application and an operation. */
    USAGE,
    /** An index and a query. */
    QUERY,
    /** A file and its {@link Report.Damage}, as JSON. */
    DAMAGE
  }

  static Subject usageOf(Call call) {
    return new Subject(Kind.USAGE, call.application(), call.operation());
  }

  /** Only searches count: suggestions would fill the lists with the starts of words. */
  static Optional<Subject> queryOf(Call call) {
    String plain =
        Normalizer.normalize(call.query(), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String query = CharMatcher.whitespace().trimAndCollapseFrom(plain, ' ');
    return query.isEmpty() || !call.operation().equals("search")
        ? Optional.empty()
        : Optional.of(new Subject(Kind.QUERY, call.index(), query));
  }

  static Subject of(Report.Damage damage) {
    return new Subject(Kind.DAMAGE, damage.file(), new String(Json.write(damage), UTF_8));
  }

  Report.Damage toDamage() {
    return Json.read(name.getBytes(UTF_8), Report.Damage.class);
  }

  /** The owner's length comes first, as either part may hold any character. */
  Text toKey() {
    return new Text(kind + " " + owner.length() + " " + owner + name);
  }

  static Subject ofKey(Text key) {
    String[] parts = key.toString().split(" ", 3);
    int length = Integer.parseInt(parts[1]);
    return new Subject(
        Kind.valueOf(parts[0]), parts[2].substring(0, length), parts[2].substring(length));
  }
}
