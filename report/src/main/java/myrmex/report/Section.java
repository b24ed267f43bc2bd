package myrmex.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a report says of one result: a finding for the top of the page, and the details. */
public final class Section {
  record Table(String caption, List<String> header, List<List<String>> rows) {}

  /**
   * Something that the reader should act on.
   *
   * @param headline what it is, with its figure
   * @param part the title of the part that has the evidence
   */
  public record Advice(String headline, String detail, String action, String part) {}

  private final String title;
  private String adviceHeading = "Findings, the costliest first";
  private final List<Advice> advice = new ArrayList<>();
  private final List<Section> parts = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> sentences = new ArrayList<>();
  private final List<Chart> charts = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();

  public Section(String title) {
    this.title = title;
  }

  /** Adds to the finding. The form is that of {@link String#format}. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the libraries.
  public Section say(String form, Object... values) {
    sentences.add(String.format(Locale.ROOT, form, values));
    return this;
  }

  /** Adds to the list with which the page opens. */
  public Section advise(Advice next) {
    advice.add(next);
    return this;
  }

  /** Gives that list another heading. */
  public Section adviseUnder(String heading) {
    adviceHeading = heading;
    return this;
  }

  /** Adds a section on the same result, which follows this one. */
  public Section then(Section part) {
    parts.add(part);
    return this;
  }

  /** Adds a paragraph above the charts, on how to read them. */
  public Section note(String paragraph) {
    notes.add(paragraph);
    return this;
  }

  public Section draw(Chart chart) {
    charts.add(chart);
    return this;
  }

  public Section list(String caption, List<String> header, List<List<String>> rows) {
    tables.add(new Table(caption, header, rows));
    return this;
  }

  String title() {
    return title;
  }

  String finding() {
    return String.join(" ", sentences);
  }

  String adviceHeading() {
    return adviceHeading;
  }

  List<Advice> advice() {
    return advice;
  }

  List<Section> parts() {
    return parts;
  }

  List<String> notes() {
    return notes;
  }

  List<Chart> charts() {
    return charts;
  }

  List<Table> tables() {
    return tables;
  }
}
