package myrmex.etl.format.series;

import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.series.resample.SampleTable;
import myrmex.etl.format.telemetry.FileNames;
import myrmex.etl.schema.SeriesGrid;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.text.BadLineException;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import myrmex.etl.text.TextParser;
import org.apache.hadoop.conf.Configuration;

/**
 * A file of CloudSim's PlanetLab trace: one VM's CPU percentages for the day that its folder names.
 * It has no header and no times, so only a file of exactly that shape is taken for one.
 */
record PlanetLabLayout(String series, long epochDay) implements FormatReader.Layout {
  private static final int STEP_SECONDS = 300;
  private static final int STEPS = 288;
  private static final int LONGEST_LINE = 16;
  private static final String PERCENTAGE = "[0-9]{1,2}|100";

  static Optional<PlanetLabLayout> of(InputFile file, Configuration conf) throws IOException {
    LocalDate day;
    try {
      day = LocalDate.parse(file.folder().getName(), DateTimeFormatter.BASIC_ISO_DATE);
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
    List<String> lines =
        Lines.startOf(conf, file, STEPS * LONGEST_LINE).stripTrailing().lines().toList();
    return lines.size() == STEPS
            && lines.stream().allMatch(line -> line.strip().matches(PERCENTAGE))
        ? Optional.of(new PlanetLabLayout(FileNames.seriesOf(file.stem()), day.toEpochDay()))
        : Optional.empty();
  }

  @Override
  public LineParser parser() {
    return new TextParser(SampleTable.of(false, List.of("cpu_pct")), LONGEST_LINE) {
      private long steps;

      @Override
      protected Verdict parse(String line) throws BadLineException {
        if (!line.matches(PERCENTAGE)) {
          throw BadLineException.of("the line", line, "a whole percentage");
        }
        long second = (epochDay * STEPS + steps++) * STEP_SECONDS;
        row.setText(SampleTable.NAME_AT, series);
        row.setLong(SampleTable.TIME_AT, second * SeriesGrid.SECOND);
        row.setDouble(table().indexOf("cpu_pct"), Integer.parseInt(line));
        row.setLong(table().indexOf(SampleTable.LINE), steps);
        return new Parsed(row);
      }

      @Override
      public Map<String, String> footer() {
        return Map.of(DatasetManifest.NAMED_KEY, series + " " + LocalDate.ofEpochDay(epochDay));
      }
    };
  }
}
