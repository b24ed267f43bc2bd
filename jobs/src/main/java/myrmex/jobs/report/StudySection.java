package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** What the report says of every grid study: the verdict, and the tables. */
final class StudySection {
  private static final String PLUS_MINUS = "\u00a0±\u00a0";

  private static final Pattern SHARE = Pattern.compile("\\{(.*?)}");

  private StudySection() {}

  /**
   * The finding opens with the {@code headline}, in which {@code {policy/figure}} is a share in the
   * summary.
   */
  static Section start(String title, String headline, StoredResult result) throws IOException {
    Section section = new Section(title);
    Matcher shares = SHARE.matcher(headline);
    if (!headline.isEmpty()
        && shares
            .results()
            .allMatch(share -> result.at("/policies/" + share.group(1)).isNumber())) {
      section.say(
          "%s",
          shares.replaceAll(
              share -> Words.percent(result.at("/policies/" + share.group(1)).asDouble())));
    }
    section.say(
        "The simulation ran on %s; ± and whiskers are 95%% confidence intervals.",
        Words.count(result.at("/seeds").asLong(), "seed"));
    for (String key : List.of("/verdict", "/data")) {
      if (result.at(key).isTextual()) {
        section.say("%s", Words.sentence(result.at(key).asText()));
      }
    }
    listPolicies(result, section);
    listVerdicts(result, section);
    return section;
  }

  private static void listPolicies(StoredResult result, Section section) {
    List<String> figures =
        StreamSupport.stream(result.at("/policies").spliterator(), false)
            .flatMap(policy -> keysOf(policy).stream())
            .distinct()
            .toList();
    List<List<String>> rows = new ArrayList<>();
    for (String policy : keysOf(result.at("/policies"))) {
      rows.add(
          Stream.concat(
                  Stream.of(policy),
                  figures.stream()
                      .map(
                          figure ->
                              estimate(
                                  result
                                      .at("/policies")
                                      .path(policy)
                                      .path(figure)
                                      .asDouble(Double.NaN),
                                  result
                                      .at("/margins")
                                      .path(policy)
                                      .path(figure)
                                      .asDouble(Double.NaN))))
              .toList());
    }
    String over =
        result.at("/conditions").properties().stream()
            .map(
                entry ->
                    entry.getKey()
                        + " "
                        + String.join(
                            ", ",
                            StreamSupport.stream(entry.getValue().spliterator(), false)
                                .map(JsonNode::asText)
                                .toList()))
            .collect(Collectors.joining("; "));
    section.list(
        "Each policy's means" + (over.isEmpty() ? "" : ", over " + over),
        headerOf(Stream.concat(Stream.of("policy"), figures.stream())),
        rows);
  }

  private static void listVerdicts(StoredResult result, Section section) throws IOException {
    List<String> conditions = keysOf(result.at("/conditions"));
    List<List<String>> rows = new ArrayList<>();
    result.read(
        "verdicts.csv",
        row ->
            rows.add(
                Stream.concat(
                        conditions.stream().map(row::text),
                        Stream.of(
                            row.text("policy"),
                            Words.figure(row.number("value")),
                            row.text("rival"),
                            Words.figure(row.number("rival_value")),
                            estimate(row.number("lead"), row.number("lead_margin")),
                            row.text("outcome")))
                    .toList()));
    if (rows.size() > 1) {
      section.list(
          "Where it wins and loses, against the best rival",
          headerOf(
              Stream.concat(
                  conditions.stream(),
                  Stream.of("policy", "value", "best rival", "its value", "lead", "outcome"))),
          rows);
    }
  }

  private static String estimate(double mean, double margin) {
    if (Double.isNaN(mean)) {
      return "";
    }
    return Words.figure(mean)
        + (margin > 1e-9 * Math.abs(mean)
            ? PLUS_MINUS + Words.figure(new BigDecimal(margin, new MathContext(2)).doubleValue())
            : "");
  }

  private static List<String> headerOf(Stream<String> columns) {
    return columns
        .map(column -> StringUtils.capitalize(column.replaceFirst("_s$", ", s").replace('_', ' ')))
        .toList();
  }

  private static List<String> keysOf(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }
}
