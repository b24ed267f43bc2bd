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

/** Builds the tags of a file, and refuses by name what the embedded runner does not support. */
final class TagReader extends DefaultHandler2 {
  /** Oozie's own pattern for this takes exponential time on a long name with a bad letter. */
  private static final Pattern IDENTIFIER = Pattern.compile("[a-zA-Z_][-_a-zA-Z0-9]{0,127}");

  private static final List<String> IDENTIFYING = List.of("name", "to", "start");

  private record Open(Tag tag, StringBuilder text) {}

  private final Dialect dialect;
  private final String file;
  private final Deque<Open> open = new ArrayDeque<>();
  private final List<Tag> roots = new ArrayList<>();
  private Locator locator = new LocatorImpl();
  private String namespace = "";

  TagReader(Dialect dialect, String file) {
    this.dialect = dialect;
    this.file = file;
  }

  Tag root() {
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
    Tag tag =
        new Tag(name, file + " line " + locator.getLineNumber(), attributes, "", new ArrayList<>());
    if (open.isEmpty()) {
      namespace = uri;
      if (!name.equals(dialect.root())) {
        throw tag.fault(
            "it starts with <%s>, where <%s> is expected.".formatted(name, dialect.root()));
      }
    } else {
      requireSupported(tag, open.getFirst().tag().name());
    }
    open.push(new Open(tag, new StringBuilder()));
  }

  private void requireSupported(Tag tag, String parent) {
    List<String> supported = dialect.childrenOf(parent);
    if (!supported.contains(tag.name())) {
      throw tag.fault(
          "<%s> is not supported in <%s>, which may hold %s."
              .formatted(
                  tag.name(),
                  parent,
                  supported.isEmpty() ? "no element" : String.join(", ", supported)));
    }
    if (tag.attributes().containsKey("cred")) {
      throw tag.fault("the attribute cred is not supported.");
    }
    tag.attributes()
        .forEach(
            (key, value) -> {
              if (IDENTIFYING.contains(key) && !IDENTIFIER.matcher(value).matches()) {
                throw tag.fault(
                    BadInputException.quote(value)
                        + " cannot be a name; use up to 128 letters, digits, - and _, and start with a letter.");
              }
            });
  }

  @Override
  public void characters(char[] letters, int start, int length) {
    open.getFirst().text().append(letters, start, length);
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    Open done = open.pop();
    Tag tag = done.tag();
    if (!name.equals("description")) {
      (open.isEmpty() ? roots : open.getFirst().tag().children())
          .add(
              new Tag(
                  name,
                  tag.place(),
                  tag.attributes(),
                  done.text().toString().strip(),
                  List.copyOf(tag.children())));
    }
  }
}
