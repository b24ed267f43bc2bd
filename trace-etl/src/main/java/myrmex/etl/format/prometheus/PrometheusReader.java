package myrmex.etl.format.prometheus;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import myrmex.core.BadInputException;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.series.resample.SampleSeries;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.format.telemetry.LabelNaming;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;

/** Saved answers of Prometheus's {@code /api/v1/query_range}. */
public final class PrometheusReader implements FormatReader {
  private static final int START_BYTES = 8192;

  /** How a series starts, by its labels or its first point. */
  private static final String SERIES = "\\{'(metric':\\{|(values?|histograms?)':\\[+[0-9.]+,['{])";

  /** Without white space, and with the keys in any order. */
  private static final Pattern ANSWER =
      Pattern.compile(
          ("\\{[^{]*('data':\\{('resultType':'(matrix|vector|scalar|string)'"
                  + "|'result':\\[(],'resultType'|"
                  + SERIES
                  + "))"
                  + "|'errorType':'(bad_data|execution|timeout|canceled|internal|unavailable|not_found|[0-9]{3})')")
              .replace('\'', '"'));

  /** What the query found, or why it failed. */
  private static final Set<String> PARTS = Set.of("/data/result", "/error");

  private record Answer(String fileMetric, LabelNaming naming, boolean mayMerge) implements Layout {
    @Override
    public LineParser parser() {
      return new PrometheusParser(fileMetric, naming, mayMerge);
    }

    @Override
    public Lines lines(Configuration conf, InputFile file, int longestLine) throws IOException {
      return Lines.ofJson(conf, file, longestLine, PARTS);
    }
  }

  private final ReadOptions options;

  public PrometheusReader(ReadOptions options) {
    this.options = options;
  }

  @Override
  public int longestLine() {
    return PrometheusParser.LONGEST_SERIES;
  }

  @Override
  public String expectedInput() {
    return "the JSON that Prometheus's /api/v1/query_range answers";
  }

  @Override
  public boolean takesOptions() {
    return true;
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    String start = Lines.startOf(conf, file, START_BYTES);
    if (start.indexOf('\0') >= 0) {
      return new Unrelated(LineParser.Rejected.NOT_UTF_8);
    }
    if (!ANSWER.matcher(start.replaceAll("\\s", "")).lookingAt()) {
      return new Unrelated("not an answer of Prometheus, which has data.resultType");
    }
    Answer answer =
        new Answer(
            FileNames.metricOf(file.stem(), options),
            LabelNaming.of(options),
            options.duplicates().isPresent());
    try (Lines lines = answer.lines(conf, file, longestLine())) {
      if (!lines.next()) {
        return new Unrelated("the query matched no series; check it, and its start and end", true);
      }
      try {
        lines.parseWith(answer.parser());
      } catch (BadInputException e) {
        throw new BadInputException(file.name() + " " + e.getMessage(), e);
      }
    }
    return answer;
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    // The times are epochs, so no hour of them can be a local one that occurs twice.
    SampleSeries.derive(
        derivation, options.orEarlier(Optional.of(ZoneOffset.UTC), Optional.empty()));
  }
}
