package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.List;
import myrmex.etl.derive.Derivation;
import myrmex.etl.derive.LogCoverage;
import myrmex.etl.derive.NodeSeries;
import myrmex.etl.mapreduce.Count;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.table.Dataset;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Builds the job runs and the node series from the records of a PBS log. */
final class PbsDerivation {
  private PbsDerivation() {}

  static void derive(Derivation derivation) throws IOException, InterruptedException {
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
