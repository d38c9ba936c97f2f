package io.nut.index.input;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.db.Tables;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * A table in the cluster's HBase, named as in {@code hbase:products?stock=long&price=double}. Cells
 * are text, but for the columns that are named with the type of their binary numbers.
 */
public record InputTable(String table, Map<String, BinaryType> binary) implements Input {
  static final String SCHEME = "hbase:";

  /** As HBase's {@code Bytes.toBytes} writes them. */
  public enum BinaryType {
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BOOLEAN;

    int bytes() {
      return switch (this) {
        case BOOLEAN -> 1;
        case SHORT -> Short.BYTES;
        case INT, FLOAT -> Integer.BYTES;
        case LONG, DOUBLE -> Long.BYTES;
      };
    }
  }

  static InputTable parse(String argument) {
    List<String> parts =
        Splitter.on('?')
            .limit(2)
            .splitToList(argument.substring(SCHEME.length()).replaceFirst("^/+", ""));
    Map<String, String> options =
        parts.size() == 1
            ? Map.of()
            : Splitter.on('&').withKeyValueSeparator('=').split(parts.get(1));
    return new InputTable(
        TableName.valueOf(parts.getFirst()).getNameAsString(),
        ImmutableMap.copyOf(
            Maps.transformValues(
                options,
                type ->
                    Messages.choose(
                        "type",
                        type,
                        List.of(BinaryType.values()),
                        known -> Ascii.toLowerCase(known.name())))));
  }

  @Override
  public String name() {
    return SCHEME + table;
  }

  @Override
  public URI uri() {
    return URI.create(name());
  }

  @Override
  public long bytes() {
    return 0;
  }

  @Override
  public Slice whole() {
    return new KeyRange(this, "", "");
  }

  /** One slice for each region. */
  @Override
  public List<KeyRange> split(long sliceBytes, Configuration conf) throws IOException {
    try (Tables tables = new Tables(conf)) {
      List<String> starts =
          tables.regionStarts(TableName.valueOf(table)).stream().map(Bytes::toHex).toList();
      return IntStream.range(0, starts.size())
          .mapToObj(region ->
              new KeyRange(
                  this,
                  starts.get(region),
                  region + 1 < starts.size() ? starts.get(region + 1) : ""))
          .toList();
    }
  }

  /** From one row key up to another, in hex. An empty one is open. */
  public record KeyRange(InputTable input, String from, String to) implements Slice {
    @Override
    public long bytes() {
      return 0;
    }

    @Override
    public RowReader read(Configuration conf, Consumer<String> notes) {
      try {
        return new TableRows(this, conf);
      } catch (IOException e) {
        throw NutException.unavailable("cannot read " + input.name(), e);
      }
    }
  }
}
