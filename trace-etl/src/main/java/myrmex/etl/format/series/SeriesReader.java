package myrmex.etl.format.series;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleSeries;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** CSV of curves and telemetry, in Myrmex's own layout or as monitoring tools export it. */
public final class SeriesReader implements FormatReader {
  private static final int START_BYTES = 1024;

  private final ReadOptions options;

  /** Whether other files of the input have Myrmex's own header. */
  private final boolean besideOwn;

  public SeriesReader(ReadOptions options) {
    this(options, false);
  }

  private SeriesReader(ReadOptions options, boolean besideOwn) {
    this.options = options;
    this.besideOwn = besideOwn;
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

  /** Beside telemetry in Myrmex's own layout, any other table with a time is likely a stray. */
  @Override
  public FormatReader among(List<InputFile> files, Configuration conf) throws IOException {
    if (options.shape() == ReadOptions.Shape.AUTO) {
      for (InputFile file : files) {
        if (headerOf(file, conf).filter(SeriesHeader::own).isPresent()) {
          return new SeriesReader(options, true);
        }
      }
    }
    return this;
  }

  private Optional<SeriesHeader> headerOf(InputFile file, Configuration conf) throws IOException {
    return isCompactJson(Lines.startOf(conf, file, START_BYTES))
        ? Optional.empty()
        : SeriesHeader.find(conf, file, options);
  }

  /** It may be one endless line. */
  private static boolean isCompactJson(String start) {
    return start.stripLeading().startsWith("{\"");
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    SeriesHeader header = headerOf(file, conf).orElse(null);
    if (header == null) {
      return withoutHeader(file, conf);
    }
    if (besideOwn && !header.own()) {
      return new Unrelated(
          "the other files have the columns time and series (or node), and this has not; --append it on its own, or give --layout");
    }
    FirstRows rows = new FirstRows(conf, file, header, options.times());
    if (!header.own()
        && IntStream.range(0, header.roles().size())
            .noneMatch(
                field ->
                    SeriesLayout.isMetric(header.roles().get(field)) && rows.holdsNumbers(field))) {
      return new Unrelated("it has a time, but no rows of numbers", true);
    }
    return layoutOf(file, header, rows, new ColumnChoice(file, header, rows, options).choose());
  }

  private SeriesLayout layoutOf(
      InputFile file, SeriesHeader header, FirstRows rows, Columns columns) {
    boolean fromGrafana =
        !columns.hosts().isEmpty()
            || FileNames.isOfGrafana(file.stem())
            || (columns.roles().contains(SampleTable.NAME) && !columns.fromFileName().isEmpty());
    return new SeriesLayout(
        header.separator(),
        header.line(),
        IntStream.range(0, header.cells().size()).mapToObj(header::name).toList(),
        columns,
        rows.times(fromGrafana),
        options.zone().orElse(ZoneOffset.UTC),
        options.comma(),
        rows.witness(columns),
        rows.units(columns));
  }

  /** No line of the file names a time. */
  private Recognition withoutHeader(InputFile file, Configuration conf) throws IOException {
    String start = Lines.startOf(conf, file, START_BYTES);
    Optional<String> advice = CloudWatchJson.advice(start);
    if (advice.isPresent()) {
      return new Unrelated(advice.get(), true);
    }
    CloudWatchHeader console =
        isCompactJson(start) ? null : CloudWatchHeader.find(conf, file).orElse(null);
    if (console != null) {
      Columns columns = console.columns(file, options);
      SeriesHeader header = console.header(options);
      FirstRows rows = new FirstRows(conf, file, header, options.times());
      return !rows.valuesOf(0).isEmpty()
          ? layoutOf(file, header, rows, columns)
          : new Unrelated("it has CloudWatch's header, but no rows", true);
    }
    Optional<PlanetLabLayout> planetLab = PlanetLabLayout.of(file, conf);
    if (planetLab.isPresent() && !besideOwn) {
      return planetLab.get();
    }
    return new Unrelated(
        start.indexOf('\0') >= 0
            ? LineParser.Rejected.NOT_UTF_8
            : "no header with a column time, and rows below it; --column maps other names",
        file.stem().matches("(?i).*\\.[ct]sv"));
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
