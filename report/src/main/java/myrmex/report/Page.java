package myrmex.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/** {@code report.html}: one file, with its charts' library inside, that needs no network. */
public final class Page {
  /** The name of its file. */
  public static final String FILE = "report.html";

  /** Every report has this line. */
  public static final String MARK = "<meta name=\"generator\" content=\"Myrmex\">";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final String name;
  private final List<Map<String, Object>> sections = new ArrayList<>();
  private final List<Map<String, Object>> advice = new ArrayList<>();
  private boolean anySynthetic;

  /** An empty page about the folder of this name. */
  public Page(String name) {
    this.name = name;
  }

  /**
   * Adds a section. The template escapes every text, and a chart's data too, which goes into an
   * attribute.
   *
   * @param folder of its result, below the page's own
   */
  public void add(Section section, String folder, boolean synthetic, boolean simulated)
      throws IOException {
    addOwn(section, folder, synthetic, simulated);
    Map<String, Integer> numbers = new HashMap<>();
    for (Section part : section.parts()) {
      addOwn(part, folder, synthetic, simulated);
      numbers.put(part.title(), sections.size());
    }
    List<Map<String, Object>> items =
        section.advice().stream()
            .map(
                item ->
                    Map.<String, Object>of(
                        "advice", JSON.convertValue(item, Object.class),
                        "number", Objects.requireNonNull(numbers.get(item.part()))))
            .toList();
    if (!items.isEmpty()) {
      advice.add(
          Map.of(
              "heading",
              section.adviceHeading(),
              "items",
              items,
              "folder",
              folder,
              "synthetic",
              synthetic));
    }
  }

  private void addOwn(Section section, String folder, boolean synthetic, boolean simulated)
      throws IOException {
    List<Map<String, Object>> charts = new ArrayList<>();
    for (Chart chart : section.charts()) {
      charts.add(
          Map.ofEntries(
              Map.entry("title", chart.title()),
              Map.entry("caption", chart.caption()),
              Map.entry("small", chart.small()),
              Map.entry("data", JSON.writeValueAsString(chart))));
    }
    anySynthetic |= synthetic;
    sections.add(
        Map.ofEntries(
            Map.entry("number", sections.size() + 1),
            Map.entry("title", section.title()),
            Map.entry("folder", folder),
            Map.entry("finding", section.finding()),
            Map.entry("synthetic", synthetic),
            Map.entry("simulated", simulated),
            Map.entry("detailed", !charts.isEmpty() || !section.tables().isEmpty()),
            Map.entry("notes", section.notes()),
            Map.entry("charts", charts),
            Map.entry("tables", JSON.convertValue(section.tables(), Object.class))));
  }

  public byte[] html() throws IOException {
    String now =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
            .format(Instant.now().atZone(ZoneOffset.UTC));
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .compile(resource("report.mustache"))
        .execute(
            Map.ofEntries(
                Map.entry("name", name),
                Map.entry("made", now),
                Map.entry("ranked", advice),
                Map.entry("advises", !advice.isEmpty()),
                Map.entry("sections", sections),
                Map.entry("synthetic", anySynthetic),
                Map.entry("style", resource("report.css")),
                Map.entry("library", resource("echarts/echarts.min.js")),
                Map.entry("script", resource("report.js"))))
        .getBytes(UTF_8);
  }

  private static String resource(String name) throws IOException {
    return IOUtils.toString(Objects.requireNonNull(Page.class.getResource(name)), UTF_8);
  }
}
