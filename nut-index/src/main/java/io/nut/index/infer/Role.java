package io.nut.index.infer;

import io.nut.core.document.DocumentParser;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a column's name says that it is for. It tips the choice where the values leave one. */
enum Role {
  TITLE("title|name|headline|subject"),
  PEOPLE(
      "(authors|actors|cast|directors|artists|writers|editors)|author|actor|director|artist|writer|publisher"),
  LABEL(
      ".*(categories|genres|tags|keywords|topics|colou?rs)|.*(category|genre|tag|topic|brand|colou?r|country|city)"),

  IDENTIFIER(".*(isbn|ean|upc|gtin|barcode|zip|phone|sku)\\d*"),
  CODE(".*(type|status|language|source|code)"),
  PROSE(".*(title|description|summary|body|abstract|extract|overview|text|content)"),
  NONE(".*");

  private final Pattern names;

  /** The first group of a pattern, where it has one, takes the plural names. */
  Role(String names) {
    this.names = Pattern.compile(names, Pattern.DOTALL);
  }

  static Role of(String column) {
    String word = lastWordOf(column);
    Role role =
        Arrays.stream(values())
            .filter(each -> each.names.matcher(word).matches())
            .findFirst()
            .orElseThrow();
    // The name of an author or a brand is no title of the document.
    return role == TITLE && column.contains(".") && word.equals("name") ? PEOPLE : role;
  }

  /** Whether the name is a plural, so that a value with separators is a list. */
  boolean namesList(String column) {
    Matcher name = names.matcher(lastWordOf(column));
    return (this == PEOPLE || this == LABEL) && name.matches() && name.group(1) != null;
  }

  private static String lastWordOf(String column) {
    return DocumentParser.looseForm(column.substring(column.lastIndexOf('.') + 1));
  }
}
