package io.nut.gateway;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.nut.core.Json;
import io.nut.core.Messages;
import io.nut.core.NutException;
import io.nut.core.document.RowParser;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Reads the bodies that are one JSON object. */
final class JsonBodies {
  private JsonBodies() {}

  /** The parameters of a URL and of a body together. */
  static Map<String, List<String>> merge(Map<String, List<String>> query, byte[] body) {
    ListMultimap<String, String> parameters = ArrayListMultimap.create();
    query.forEach(parameters::putAll);
    JsonNode json = parse(body);
    if (!json.isObject() && !json.isMissingNode()) {
      throw NutException.invalidRequest(
          "the body must be a JSON object, such as {\"q\": \"words\"}");
    }
    for (Map.Entry<String, JsonNode> property : json.properties()) {
      for (JsonNode value :
          property.getValue().isArray() ? property.getValue() : List.of(property.getValue())) {
        if (value.isContainerNode()) {
          throw NutException.invalidRequest(
              Messages.quote(property.getKey())
                  + " takes a string, number or boolean, or a list of them");
        }
        parameters.put(property.getKey(), value.isNull() ? "" : value.asText());
      }
    }
    return Multimaps.asMap(parameters);
  }

  static JsonNode parse(byte[] body) {
    try (JsonParser parser = Json.MAPPER.createParser(body)) {
      JsonNode json = RowParser.readTree(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the value");
      }
      return json;
    } catch (StreamConstraintsException e) {
      throw NutException.invalidRequest(
          "the body is past a limit: " + e.getOriginalMessage().replaceFirst(", from `.*", ")"));
    } catch (IOException | NumberFormatException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw NutException.invalidRequest("the body is malformed JSON" + where);
    }
  }
}
