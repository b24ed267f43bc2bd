package myrmex.etl.format.series;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TypedTime;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleSeries;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.text.CsvFields;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** Myrmex's own CSV for curves and telemetry: a row for each thing and time. */
public final class SeriesReader implements FormatReader {
  private static final int ROWS_LOOKED_AT = 1000;
  private static final Set<String> NAMES_A_METRIC = Set.of("metric", "__name__");

  private final ReadOptions options;

  public SeriesReader(ReadOptions options) {
    this.options = options;
  }

  @Override
  public int longestLine() {
    return SeriesParser.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "CSV files with a header such as series,time,cpu_pct";
  }

  @Override
  public boolean takesOptions() {
    return true;
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    SeriesHeader header = new SeriesHeader(file, options);
    Optional<SeriesLayout> layout = header.find(conf);
    return layout.isEmpty() ? new Unrelated(header.whyNone()) : settle(layout.get(), file, conf);
  }

  /** Learns what the first rows show of the columns, and reads on until a date shows its order. */
  private SeriesLayout settle(SeriesLayout layout, InputFile file, Configuration conf)
      throws IOException {
    CsvFields fields = SeriesParser.fieldsFor(layout.separator());
    int time = layout.roles().indexOf(SeriesLayout.TIME);
    List<List<String>> sample = new ArrayList<>();
    TypedTime.Style times = layout.times();
    Optional<BadInputException> open = Optional.empty();
    try (Lines lines = new Lines(conf, file, longestLine())) {
      while ((sample.size() < ROWS_LOOKED_AT || (open.isPresent() && times == TypedTime.Style.AUTO))
          && lines.next()) {
        List<String> cells = fields.cells(lines.line().getBytes(), lines.line().getLength());
        if (lines.number() <= layout.headerLine() || cells.size() <= time) {
          continue;
        }
        if (sample.size() < ROWS_LOOKED_AT) {
          sample.add(cells);
        }
        if (times == TypedTime.Style.AUTO && TypedTime.needsOrder(cells.get(time))) {
          times = TypedTime.orderShownBy(cells.get(time));
          open = open.or(() -> Optional.of(noOrder(file, lines.number(), cells.get(time))));
        }
      }
    }
    if (open.isPresent() && times == TypedTime.Style.AUTO) {
      throw open.get();
    }
    if (times == TypedTime.Style.AUTO) {
      requireSeconds(valuesOf(sample, time), file);
    }
    List<String> roles = new ArrayList<>(layout.roles());
    String witness = "";
    for (int field = 0; field < roles.size(); field++) {
      if (!SeriesLayout.isMetric(roles.get(field))) {
        continue;
      }
      List<String> values = valuesOf(sample, field);
      boolean text = !values.isEmpty() && values.stream().noneMatch(CellNumbers::looksLikeOne);
      if (text
          && NAMES_A_METRIC.contains(roles.get(field))
          && !roles.contains(SampleTable.METRIC)) {
        roles.set(field, SampleTable.METRIC);
      } else if (text && values.size() > 1) {
        throw notNumbers(values.get(0), layout.header().get(field), file);
      }
      witness =
          Stream.concat(Stream.of(witness), values.stream().filter(CellNumbers::looksLikeOne))
              .max(Comparator.comparingInt(CellNumbers::evidenceIn))
              .orElseThrow();
    }
    if (roles.stream().noneMatch(SeriesLayout::isMetric)) {
      throw BadInputException.at(
          file.name(),
          layout.headerLine(),
          "the rows name a metric, but no column holds its values.");
    }
    return layout.with(roles, times, witness);
  }

  private static void requireSeconds(List<String> times, InputFile file) {
    boolean days = TypedTime.maybeSpreadsheetDays(times);
    if (days || TypedTime.maybeDigitsOfDates(times)) {
      throw new BadInputException(
          "%s: times such as %s may be dates, or seconds. Give --time-format %s or epoch-s."
              .formatted(file.name(), times.get(0), days ? "spreadsheet" : "year-first"));
    }
  }

  private static BadInputException noOrder(InputFile file, long line, String date) {
    return BadInputException.at(
        file.name(),
        line,
        "no date shows whether the day in %s comes first. Give --time-format day-first, month-first or year-first."
            .formatted(BadInputException.quote(date)));
  }

  private static List<String> valuesOf(List<List<String>> sample, int field) {
    return sample.stream()
        .filter(cells -> field < cells.size())
        .map(cells -> cells.get(field))
        .filter(cell -> !SeriesParser.isMissing(cell))
        .toList();
  }

  /** A column of text would get every line rejected, for a cause that is in the header. */
  private static BadInputException notNumbers(String value, String column, InputFile file) {
    return new BadInputException(
        "%s: the column %s holds %s, and a metric must be a plain number.\nIf it says what each row measures, give --column metric=NAME. Otherwise mend it, make it a label with --column group=NAME, or leave it out with --ignore-column NAME."
            .formatted(
                file.name(), BadInputException.quote(column), BadInputException.quote(value)));
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(TelemetryGenerator.MOST_ROWS, TelemetryGenerator::new));
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    SampleSeries.derive(derivation, options);
  }
}
