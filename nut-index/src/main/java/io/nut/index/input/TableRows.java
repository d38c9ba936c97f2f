package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.io.Closer;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.schema.Schema;
import io.nut.db.HBaseLink;
import io.nut.db.Tables;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows of an HBase table. The row key is the field {@code id}. A column is named by its
 * qualifier, with its family and a dot in front if the table has several.
 */
final class TableRows implements RowReader {
  private static final CharMatcher NOT_TEXT =
      CharMatcher.inRange('\0', '\u001f').and(CharMatcher.noneOf("\t\n\r"));

  private final InputTable input;
  private final Closer resources = Closer.create();
  private final boolean severalFamilies;
  private final Iterator<Result> rows;
  private byte[] key = new byte[0];
  private long bytesRead;

  TableRows(InputTable.KeyRange range, Configuration conf) throws IOException {
    this.input = range.input();
    TableName name = TableName.valueOf(input.table());
    try (Tables tables = new Tables(conf)) {
      this.severalFamilies = tables.countFamilies(name) > 1;
    }
    HBaseLink hbase = new HBaseLink(conf);
    resources.register(hbase::close);
    Stream<Result> scan =
        hbase.scan(
            "read " + input.table() + " from",
            name,
            new Scan()
                .withStartRow(Bytes.fromHex(range.from()))
                .withStopRow(Bytes.fromHex(range.to()))
                .setCacheBlocks(false));
    resources.register(scan::close);
    this.rows = scan.iterator();
  }

  @Override
  public @Nullable ObjectNode next() {
    if (!rows.hasNext()) {
      return null;
    }
    Result row = rows.next();
    key = row.getRow();
    try {
      ObjectNode object =
          Json.MAPPER.createObjectNode().set(Schema.DEFAULT_ID, valueOf(Schema.DEFAULT_ID, key));
      for (Cell cell : row.rawCells()) {
        String column =
            (severalFamilies ? Bytes.toString(CellUtil.cloneFamily(cell)) + "." : "")
                + Bytes.toString(CellUtil.cloneQualifier(cell));
        // A column named id must not take the row key's place.
        String field =
            column.equals(Schema.DEFAULT_ID)
                ? Bytes.toString(CellUtil.cloneFamily(cell)) + "." + column
                : column;
        if (cell.getValueLength() > 0) {
          object.set(field, valueOf(field, CellUtil.cloneValue(cell)));
        }
        bytesRead += cell.getSerializedSize();
      }
      return object;
    } catch (NutException e) {
      throw new BadRow(e.at(place()), row.toString());
    }
  }

  private JsonNode valueOf(String field, byte[] bytes) {
    InputTable.BinaryType type = input.binary().get(field);
    if (type == null) {
      String text = new String(bytes, UTF_8);
      if (!Utf8.isWellFormed(bytes) || NOT_TEXT.matchesAnyOf(text)) {
        throw NutException.invalidInput(
            "%s is not text; if it is a binary number, say which, as in '%s?%s=long'"
                .formatted(Messages.quote(field), input.name(), field));
      }
      return TextNode.valueOf(text);
    }
    if (bytes.length != type.bytes()) {
      throw NutException.invalidInput(
          "%s has %s, and a binary %s has %d"
              .formatted(
                  Messages.quote(field),
                  Messages.count(bytes.length, "byte"),
                  Ascii.toLowerCase(type.name()),
                  type.bytes()));
    }
    return switch (type) {
      case SHORT -> LongNode.valueOf(Bytes.toShort(bytes));
      case INT -> LongNode.valueOf(Bytes.toInt(bytes));
      case LONG -> LongNode.valueOf(Bytes.toLong(bytes));
      case FLOAT -> ParquetValues.fraction(Float.toString(Bytes.toFloat(bytes)));
      case DOUBLE -> ParquetValues.fraction(Double.toString(Bytes.toDouble(bytes)));
      case BOOLEAN -> BooleanNode.valueOf(Bytes.toBoolean(bytes));
    };
  }

  @Override
  public String place() {
    return input.name() + ", row " + Messages.quote(Bytes.toStringBinary(key));
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public Dialect dialect() {
    return Dialect.OTHER_TABLE;
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
