package io.nut.core.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.nut.core.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Names such as {@code author.name}, which reach into nested objects and through lists of them. A
 * key that itself holds dots is found too.
 */
public final class DottedNames {
  private DottedNames() {}

  /** What a name reaches: one value, a list if it went through one, or a missing node. */
  public static JsonNode find(JsonNode json, String name) {
    if (json.isArray()) {
      ArrayNode all = Json.MAPPER.createArrayNode();
      for (JsonNode element : json) {
        JsonNode found = find(element, name);
        if (found instanceof ArrayNode list) {
          all.addAll(list);
        } else if (!found.isMissingNode()) {
          all.add(found);
        }
      }
      return all.isEmpty() ? MissingNode.getInstance() : all;
    }
    JsonNode found = json.path(name);
    for (int dot = name.indexOf('.');
        dot >= 0 && found.isMissingNode();
        dot = name.indexOf('.', dot + 1)) {
      JsonNode inner = json.path(name.substring(0, dot));
      found = inner.isContainerNode() ? find(inner, name.substring(dot + 1)) : found;
    }
    return found;
  }

  /** A copy with only what the names reach, in the document's own shape and order. */
  public static JsonNode select(JsonNode json, Collection<String> names) {
    if (json.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(
              json.valueStream()
                  .filter(JsonNode::isContainerNode)
                  .map(element -> select(element, names))
                  .toList());
    }
    ObjectNode selected = Json.MAPPER.createObjectNode();
    for (Map.Entry<String, JsonNode> property : json.properties()) {
      String prefix = property.getKey() + ".";
      List<String> inner =
          names.stream()
              .filter(name -> name.startsWith(prefix))
              .map(name -> name.substring(prefix.length()))
              .toList();
      if (names.contains(property.getKey())) {
        selected.set(property.getKey(), property.getValue());
      } else if (!inner.isEmpty() && property.getValue().isContainerNode()) {
        selected.set(property.getKey(), select(property.getValue(), inner));
      }
    }
    return selected;
  }
}
