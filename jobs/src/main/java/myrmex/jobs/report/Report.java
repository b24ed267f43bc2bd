package myrmex.jobs.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.samskivert.mustache.Mustache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Makes {@code report.html}: one file, with its charts' library inside, that needs no network. */
public final class Report {
  /** The name of its file. */
  public static final String FILE = "report.html";

  /** Every report has this line. */
  static final String MARK = "<meta name=\"generator\" content=\"Myrmex\">";

  private static final ObjectMapper JSON = new ObjectMapper();

  @FunctionalInterface
  private interface Chapter {
    Section of(StoredResult result) throws IOException;
  }

  /** By command, in the order of the page. A new stage adds its own. */
  private static final List<Map.Entry<String, Chapter>> CHAPTERS =
      List.of(
          Map.entry(
              "generate",
              result ->
                  new Section("The synthetic log")
                      .say(
                          "Myrmex made up %s of %s. No figure that comes from it describes a real system.",
                          Words.count(result.at("/rows").asLong(), "row"),
                          result.at("/settings/format").asText())),
          Map.entry("ingest", IngestChapter::of),
          Map.entry("cluster", ClusterChapter::of),
          Map.entry("forecast", ForecastChapter::ofForecast),
          Map.entry("predict", ForecastChapter::ofPredict),
          Map.entry("schedule", ScheduleChapter::of),
          Map.entry("pack", PackChapter::ofPlacement),
          Map.entry("pack backtest", PackChapter::ofBacktest),
          Map.entry("thermal fit", ThermalChapter::ofFit),
          Map.entry("thermal train", ThermalChapter::ofTrain),
          Map.entry("thermal evaluate", ThermalChapter::ofEvaluate),
          Map.entry("grid dag", DagChapter::of),
          Map.entry("grid compete", CompeteChapter::of),
          Map.entry("grid auction", SharingChapters::ofAuction),
          Map.entry("grid economy", SharingChapters::ofEconomy),
          Map.entry("grid discover", SharingChapters::ofDiscovery),
          Map.entry("grid qos", SharingChapters::ofQos),
          Map.entry("", Report::unfinished));

  private Report() {}

  /** Adds the report to a command's output, once its stages have run. */
  public static Summary addTo(Summary summary, Workspace workspace) throws IOException {
    return add(
        pageOf(workspace.folder(), workspace.nameOf(workspace.folder()), workspace.conf()),
        summary,
        workspace);
  }

  /** The same for a single stage, which has written all its other files. */
  public static Summary addOwnTo(Summary summary, Workspace workspace) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    summary.writeTo(json);
    StoredResult own =
        new StoredResult(
            "", workspace.folder(), JSON.readTree(json.toByteArray()), true, workspace.conf());
    return add(pageOf(List.of(own), workspace.nameOf(workspace.folder())), summary, workspace);
  }

  private static Summary add(byte[] page, Summary summary, Workspace workspace) throws IOException {
    try (OutputStream out = workspace.fileSystem().create(new Path(workspace.folder(), FILE))) {
      out.write(page);
    }
    return summary.show("report", workspace.nameOf(workspace.folder()) + "/" + FILE);
  }

  static byte[] pageOf(Path folder, String name, Configuration conf) throws IOException {
    List<StoredResult> results =
        StoredResult.under(
            folder,
            command ->
                !command.isEmpty()
                    && CHAPTERS.stream().anyMatch(chapter -> chapter.getKey().equals(command)),
            conf);
    if (results.isEmpty()) {
      throw new BadInputException(
          name
              + " holds no finished result of Myrmex; give the folder that was a command's --out.");
    }
    results.sort(Comparator.comparing(StoredResult::name));
    return pageOf(results, name);
  }

  private static byte[] pageOf(List<StoredResult> results, String name) throws IOException {
    List<Map<String, Object>> sections = new ArrayList<>();
    for (Map.Entry<String, Chapter> chapter : CHAPTERS) {
      for (StoredResult result : results) {
        if (result.command().equals(chapter.getKey())) {
          sections.add(view(sectionOf(result, chapter.getValue()), result, sections.size() + 1));
        }
      }
    }
    Map<String, Object> page =
        Map.of(
            "name",
            name,
            "made",
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
                .format(Instant.now().atZone(ZoneOffset.UTC)),
            "sections",
            sections,
            "synthetic",
            results.stream().anyMatch(result -> result.at("/synthetic").asBoolean()),
            "style",
            resource("report.css"),
            "library",
            resource("echarts/echarts.min.js"),
            "script",
            resource("report.js"));
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .compile(resource("report.mustache"))
        .execute(page)
        .getBytes(UTF_8);
  }

  private static Section unfinished(StoredResult result) {
    return new Section(result.folder().getName() + "/")
        .say("It has not finished. Run it again with --resume.");
  }

  private static Section sectionOf(StoredResult result, Chapter chapter) throws IOException {
    if (!result.finished()) {
      return unfinished(result);
    }
    if (result.at("/skipped").isTextual()) {
      return new Section(StringUtils.capitalize(result.command()))
          .say("It was skipped: %s.", result.at("/skipped").asText());
    }
    return chapter.of(result);
  }

  /** The template escapes every text, and a chart's data too, which goes into an attribute. */
  private static Map<String, Object> view(Section section, StoredResult result, int number)
      throws IOException {
    List<Map<String, Object>> charts = new ArrayList<>();
    for (Chart chart : section.charts()) {
      charts.add(
          Map.of(
              "title",
              chart.title(),
              "caption",
              chart.caption(),
              "small",
              chart.small(),
              "data",
              JSON.writeValueAsString(chart)));
    }
    return Map.of(
        "number",
        number,
        "title",
        section.title(),
        "folder",
        result.name(),
        "finding",
        section.finding(),
        "synthetic",
        result.at("/synthetic").asBoolean(),
        "simulated",
        result.at("/simulated").asBoolean(),
        "detailed",
        !charts.isEmpty() || !section.tables().isEmpty(),
        "charts",
        charts,
        "tables",
        JSON.convertValue(section.tables(), Object.class));
  }

  private static String resource(String name) throws IOException {
    return IOUtils.toString(Objects.requireNonNull(Report.class.getResource(name)), UTF_8);
  }
}
