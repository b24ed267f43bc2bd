package myrmex.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a report says of one result: a finding for the top of the page, and the details. */
public final class Section {
  record Table(String caption, List<String> header, List<List<String>> rows) {}

  private final String title;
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

  List<Chart> charts() {
    return charts;
  }

  List<Table> tables() {
    return tables;
  }
}
