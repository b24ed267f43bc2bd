package myrmex.workflows.xml;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** Builds the elements of a file, and refuses by name what the embedded runner does not support. */
final class ElementReader extends DefaultHandler2 {
  /** Oozie's own pattern for this takes exponential time on a long name with a bad letter. */
  private static final Pattern IDENTIFIER = Pattern.compile("[a-zA-Z_][-_a-zA-Z0-9]{0,127}");

  private static final List<String> IDENTIFYING = List.of("name", "to", "start");

  private record OpenElement(XmlElement element, StringBuilder text) {}

  private final DocumentType type;
  private final String file;
  private final Deque<OpenElement> open = new ArrayDeque<>();
  private final List<XmlElement> roots = new ArrayList<>();
  private Locator locator = new LocatorImpl();
  private String namespace = "";

  ElementReader(DocumentType type, String file) {
    this.type = type;
    this.file = file;
  }

  XmlElement root() {
    return roots.get(0);
  }

  String namespace() {
    return namespace;
  }

  @Override
  public void setDocumentLocator(Locator given) {
    locator = given;
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    throw BadInputException.at(
        file,
        locator.getLineNumber(),
        "a DOCTYPE is not allowed, since its entities could read other files; take it out.");
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes given) {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < given.getLength(); i++) {
      attributes.put(given.getQName(i), given.getValue(i));
    }
    XmlElement element =
        new XmlElement(
            name, file + " line " + locator.getLineNumber(), attributes, "", new ArrayList<>());
    if (open.isEmpty()) {
      namespace = uri;
      if (!name.equals(type.root())) {
        throw element.fault(
            "it starts with <%s>, where <%s> is expected.".formatted(name, type.root()));
      }
    } else {
      requireSupported(element, open.getFirst().element().name());
    }
    open.push(new OpenElement(element, new StringBuilder()));
  }

  private void requireSupported(XmlElement element, String parent) {
    List<String> supported = type.childrenOf(parent);
    if (!supported.contains(element.name())) {
      throw element.fault(
          "<%s> is not supported in <%s>, which may hold %s."
              .formatted(
                  element.name(),
                  parent,
                  supported.isEmpty() ? "no element" : String.join(", ", supported)));
    }
    if (element.attributes().containsKey("cred")) {
      throw element.fault("the attribute cred is not supported.");
    }
    element
        .attributes()
        .forEach(
            (key, value) -> {
              if (IDENTIFYING.contains(key) && !IDENTIFIER.matcher(value).matches()) {
                throw element.fault(
                    BadInputException.quote(value)
                        + " cannot be a name; use up to 128 letters, digits, - and _, and start with a letter.");
              }
            });
  }

  @Override
  public void characters(char[] text, int start, int length) {
    open.getFirst().text().append(text, start, length);
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    OpenElement done = open.pop();
    XmlElement element = done.element();
    if (!name.equals("description")) {
      (open.isEmpty() ? roots : open.getFirst().element().children())
          .add(
              new XmlElement(
                  name,
                  element.location(),
                  element.attributes(),
                  done.text().toString().strip(),
                  List.copyOf(element.children())));
    }
  }
}
