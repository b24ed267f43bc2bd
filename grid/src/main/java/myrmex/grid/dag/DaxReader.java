package myrmex.grid.dag;

import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import myrmex.core.BadInputException;
import myrmex.core.dag.DagBuilder;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads Pegasus DAX 2 and 3. */
final class DaxReader extends DefaultHandler {
  private final DagBuilder dag;
  private final QuantityParser quantities;
  private final FileDependencies files = new FileDependencies();
  private final Deque<String> open = new ArrayDeque<>();
  private final StringBuilder profile = new StringBuilder();
  private boolean inRunTime;
  private String task = "";
  private @Nullable String runTime;

  private DaxReader(DagBuilder dag, QuantityParser quantities) {
    this.dag = dag;
    this.quantities = quantities;
  }

  /** It takes bytes, since an XML file declares its own encoding, which the parser obeys. */
  static void read(InputStream in, String file, DagBuilder dag, QuantityParser quantities)
      throws IOException {
    try {
      SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      parsers.newSAXParser().parse(in, new DaxReader(dag, quantities));
    } catch (SAXParseException e) {
      throw BadInputException.at(
          file,
          Math.max(1, e.getLineNumber()),
          "it is not the XML of a DAX file: " + e.getMessage());
    } catch (UnsupportedEncodingException e) {
      throw new BadInputException(file + " declares an unknown encoding; save it as UTF-8.", e);
    } catch (SAXException | ParserConfigurationException e) {
      throw new IllegalStateException("Java's XML parser cannot be set up", e);
    }
  }

  @Override
  public void startElement(String uri, String element, String qualified, Attributes has) {
    switch (Objects.requireNonNullElse(open.peek(), "") + "/" + element) {
      case "/adag" -> {
        String version = has.getValue("version");
        if (version != null && !version.matches("[23](\\..*)?")) {
          throw dag.fault("its DAX version is %s; versions 2 and 3 are known.", version);
        }
      }
      case "adag/job" -> {
        task = required(has, "id", element);
        runTime = has.getValue("runtime");
      }
      case "adag/dax", "adag/dag" ->
          throw dag.fault(
              "%s is a sub-workflow; put its jobs in its place.", required(has, "id", element));
      case "job/profile" -> inRunTime = "runtime".equals(has.getValue("key"));
      case "job/uses" -> uses(has);
      case "adag/child" -> task = required(has, "ref", element);
      case "child/parent" -> files.dependency(required(has, "ref", element), task);
      default -> {
        if (open.isEmpty()) {
          throw dag.fault("its root element is %s, and that of a DAX file is adag.", element);
        }
      }
    }
    open.push(element);
  }

  private void uses(Attributes has) {
    String file = required(has, has.getValue("file") != null ? "file" : "name", "uses");
    String link = Objects.requireNonNullElse(has.getValue("link"), "");
    double bytes =
        quantities.of(
            Objects.requireNonNullElse(has.getValue("size"), "0"), "the size of file", file);
    if (link.equals("input") || link.equals("inout")) {
      files.reads(task, file);
    }
    if (link.equals("output") || link.equals("inout")) {
      files.writes(task, file, bytes);
    }
  }

  private String required(Attributes has, String attribute, String element) {
    String value = has.getValue(attribute);
    if (value == null) {
      throw dag.fault("a %s element has no %s.", element, attribute);
    }
    return value.strip();
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (inRunTime) {
      profile.append(text, start, length);
    }
  }

  @Override
  public void endElement(String uri, String element, String qualified) {
    open.pop();
    if (inRunTime) {
      runTime = profile.toString();
      profile.setLength(0);
      inRunTime = false;
    } else if (element.equals("job") && open.size() == 1) {
      dag.task(task, quantities.of(runTime, "the run time of task", task));
    } else if (open.isEmpty()) {
      files.addTo(dag);
    }
  }
}
