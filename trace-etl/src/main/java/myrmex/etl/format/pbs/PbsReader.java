package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.derive.NodeSeries;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.ingest.LineCounts;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The accounting logs of PBS Professional, OpenPBS and Torque. */
public final class PbsReader implements FormatReader {
  private static final Pattern DAY = Pattern.compile("[12][0-9]{3}[01][0-9][0-3][0-9]");

  @Override
  public int longestLine() {
    return PbsParser.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "the daily files of server_priv/accounting";
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    return FirstLines.of(conf, file, longestLine(), new PbsParser())
        .judge(
            file,
            DAY.matcher(file.stem()).matches(),
            "a PBS accounting log",
            Layout.of(PbsParser.TABLE));
  }

  @Override
  public LineParser parser(Layout layout) {
    return new PbsParser();
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    Dataset tables = derivation.tables();
    PbsClock clock = PbsClock.of(tables);
    LogCoverage coverage = coverageOf(tables, clock);
    List<RowInput.Part> records =
        RowInput.partsOf(tables, PbsParser.TABLE.name(), PbsRecord.COLUMN_NAMES);
    Job runs = derivation.job(JobRuns.NAME, records, PbsRuns.ByJob.class, PbsRuns.class);
    clock.storeIn(runs.getConfiguration());
    derivation.run(runs);

    Dataset handedOver = new Dataset(tables.conf(), FileOutputFormat.getOutputPath(runs));
    long stale = new PbsOpenStarts(handedOver, coverage).write(tables, runs.getNumReduceTasks());
    derivation.counts().put(Count.STALE_STARTS.key(), stale);
    derivation
        .counts()
        .put(
            Count.UNFINISHED_LINES.key(),
            records.stream().filter(part -> LineCounts.endsUnfinished(part.file())).count());
    NodeSeries.derive(derivation, coverage);
  }

  private static LogCoverage coverageOf(Dataset tables, PbsClock clock) throws IOException {
    LogCoverage.Builder coverage = new LogCoverage.Builder();
    long[] place = {0};
    tables.scan(
        PbsClock.COLUMNS,
        record -> {
          double time = clock.timeOf(record, place[0]++);
          if (time > 0) {
            // A job that starts in the log's last second runs in that second.
            coverage.add((long) time + (record.getString(PbsRecord.TYPE).equals("S") ? 1 : 0));
          }
        });
    return coverage.build();
  }
}
