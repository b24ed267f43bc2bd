package myrmex.workflows.xml;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import myrmex.core.BadInputException;
import org.apache.hadoop.fs.Path;

/**
 * An immutable XML element. Unlike a DOM node, it can be shared by the threads of a fork.
 *
 * @param location its file and line, for messages
 * @param text without the space around it
 */
public record XmlElement(
    String name,
    String location,
    Map<String, String> attributes,
    String text,
    List<XmlElement> children) {
  public List<XmlElement> all(String childName) {
    return children.stream().filter(child -> child.name.equals(childName)).toList();
  }

  /** The elements at the end of a path of names. */
  public List<XmlElement> under(String... path) {
    List<XmlElement> found = List.of(this);
    for (String step : path) {
      found = found.stream().flatMap(element -> element.all(step).stream()).toList();
    }
    return found;
  }

  /** The first element at the end of a path of names. */
  public Optional<XmlElement> find(String... path) {
    return under(path).stream().findFirst();
  }

  /** The same for a required element. */
  public XmlElement child(String... path) {
    return find(path)
        .orElseThrow(() -> fault("<%s> needs a <%s>.".formatted(name, String.join("><", path))));
  }

  /** Empty if it is absent. */
  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  /** The names and values of its {@code property} elements. One without a value is left out. */
  public Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    for (XmlElement property : all("property")) {
      property
          .find("value")
          .ifPresent(value -> properties.put(property.child("name").text, value.text));
    }
    return properties;
  }

  /** Those of its {@code configuration}, if it has one. */
  public Map<String, String> configuration() {
    return find("configuration").map(XmlElement::properties).orElse(Map.of());
  }

  /** A copy in which every text and attribute has been replaced, given its element. */
  public XmlElement map(BiFunction<XmlElement, String, String> change) {
    Map<String, String> changed = new LinkedHashMap<>(attributes);
    changed.replaceAll((key, value) -> change.apply(this, value));
    return new XmlElement(
        name,
        location,
        changed,
        change.apply(this, text),
        children.stream().map(child -> child.map(change)).toList());
  }

  /** A whole number that this element gives for {@code what}. */
  public int number(String what, String typed, int least) {
    if (!typed.strip().matches("-?[0-9]{1,9}") || Integer.parseInt(typed.strip()) < least) {
      throw fault(
          "%s is %s; it must be a whole number from %d up."
              .formatted(what, BadInputException.quote(typed), least));
    }
    return Integer.parseInt(typed.strip());
  }

  /** A path that this element gives. */
  public Path path(String typed) {
    try {
      return new Path(typed);
    } catch (IllegalArgumentException e) {
      throw fault(BadInputException.quote(typed) + " is not a path.");
    }
  }

  public BadInputException fault(String problem) {
    return new BadInputException(location + ": " + problem);
  }
}
