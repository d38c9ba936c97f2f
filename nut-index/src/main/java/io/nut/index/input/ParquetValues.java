package io.nut.index.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import com.google.common.primitives.UnsignedLong;
import io.nut.core.Messages;
import io.nut.core.NutException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns Parquet's records into JSON, by their logical types. Nulls are left out. */
final class ParquetValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private ParquetValues() {}

  static ObjectNode toObject(Group record) {
    ObjectNode object = NODES.objectNode();
    for (int field = 0; field < record.getType().getFieldCount(); field++) {
      String name = record.getType().getFieldName(field);
      try {
        JsonNode value = fieldOf(record, field);
        if (!value.isNull()) {
          object.set(name, value);
        }
      } catch (NutException e) {
        throw e.at("column " + Messages.quote(name));
      }
    }
    return object;
  }

  private static JsonNode fieldOf(Group record, int field) {
    int count = record.getFieldRepetitionCount(field);
    if (record.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return NODES
          .arrayNode()
          .addAll(
              IntStream.range(0, count).mapToObj(each -> valueOf(record, field, each)).toList());
    }
    return count == 0 ? NODES.nullNode() : valueOf(record, field, 0);
  }

  private static JsonNode valueOf(Group record, int field, int each) {
    Type type = record.getType().getType(field);
    if (type.isPrimitive()) {
      return primitive(record, field, each, type.asPrimitiveType());
    }
    Group inner = record.getGroup(field, each);
    return switch (type.getLogicalTypeAnnotation()) {
      case ListLogicalTypeAnnotation list -> listOf(inner);
      case MapLogicalTypeAnnotation map -> mapOf(inner);
      case null, default -> toObject(inner);
    };
  }

  /** Each element is wrapped in a group of one field, except as old writers have it. */
  private static JsonNode listOf(Group list) {
    Type repeated = list.getType().getType(0);
    if (repeated.isPrimitive()
        || repeated.asGroupType().getFieldCount() > 1
        || repeated.getName().matches("array|.*_tuple")) {
      return fieldOf(list, 0);
    }
    return NODES
        .arrayNode()
        .addAll(
            IntStream.range(0, list.getFieldRepetitionCount(0))
                .mapToObj(each -> fieldOf(list.getGroup(0, each), 0))
                .toList());
  }

  private static JsonNode mapOf(Group map) {
    ObjectNode object = NODES.objectNode();
    for (int each = 0; each < map.getFieldRepetitionCount(0); each++) {
      Group entry = map.getGroup(0, each);
      object.set(
          fieldOf(entry, 0).asText(),
          entry.getType().getFieldCount() > 1 ? fieldOf(entry, 1) : NODES.nullNode());
    }
    return object;
  }

  private static JsonNode primitive(Group record, int field, int each, PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> NODES.booleanNode(record.getBoolean(field, each));
      case INT32 ->
          whole(
              meaning instanceof IntLogicalTypeAnnotation size && !size.isSigned()
                  ? Integer.toUnsignedLong(record.getInteger(field, each))
                  : record.getInteger(field, each),
              meaning);
      case INT64 -> whole(record.getLong(field, each), meaning);
      case FLOAT -> fraction(Float.toString(record.getFloat(field, each)));
      case DOUBLE -> fraction(Double.toString(record.getDouble(field, each)));
      case INT96 -> oldTimestamp(NanoTime.fromBinary(record.getInt96(field, each)));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(record.getBinary(field, each).getBytes(), meaning);
    };
  }

  private static JsonNode whole(long number, @Nullable LogicalTypeAnnotation meaning) {
    return switch (meaning) {
      case DecimalLogicalTypeAnnotation decimal ->
          DecimalNode.valueOf(BigDecimal.valueOf(number, decimal.getScale()));
      case DateLogicalTypeAnnotation date ->
          NODES.textNode(LocalDate.ofEpochDay(number).toString());
      case TimestampLogicalTypeAnnotation time ->
          NODES.textNode(Instant.EPOCH.plus(number, unitOf(time.getUnit())).toString());
      case TimeLogicalTypeAnnotation time ->
          NODES.textNode(LocalTime.MIDNIGHT.plus(number, unitOf(time.getUnit())).toString());
      case IntLogicalTypeAnnotation size when !size.isSigned() && number < 0 ->
          NODES.numberNode(UnsignedLong.fromLongBits(number).bigIntegerValue());
      case null, default -> NODES.numberNode(number);
    };
  }

  /** Data frames write NaN for no value. */
  static JsonNode fraction(String number) {
    return number.equals("NaN")
        ? NODES.nullNode()
        : number.endsWith("Infinity")
            ? NODES.textNode(number)
            : DecimalNode.valueOf(new BigDecimal(number));
  }

  private static JsonNode oldTimestamp(NanoTime time) {
    return NODES.textNode(
        Instant.EPOCH
            .plus(time.getJulianDay() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
            .plusNanos(time.getTimeOfDayNanos())
            .toString());
  }

  /** Bytes that are not text are kept in Base64. */
  private static JsonNode bytes(byte[] bytes, @Nullable LogicalTypeAnnotation meaning) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return switch (meaning) {
      case DecimalLogicalTypeAnnotation decimal ->
          DecimalNode.valueOf(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
      case UUIDLogicalTypeAnnotation uuid ->
          NODES.textNode(new UUID(buffer.getLong(), buffer.getLong()).toString());
      case Float16LogicalTypeAnnotation half ->
          fraction(
              Float.toString(
                  Float.float16ToFloat(buffer.order(ByteOrder.LITTLE_ENDIAN).getShort())));
      case StringLogicalTypeAnnotation text when !Utf8.isWellFormed(bytes) ->
          throw NutException.invalidInput("the text is not UTF-8");
      case null, default ->
          NODES.textNode(
              Utf8.isWellFormed(bytes)
                  ? new String(bytes, UTF_8)
                  : Base64.getEncoder().encodeToString(bytes));
    };
  }

  private static ChronoUnit unitOf(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> ChronoUnit.MILLIS;
      case MICROS -> ChronoUnit.MICROS;
      case NANOS -> ChronoUnit.NANOS;
    };
  }
}
