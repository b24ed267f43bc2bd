package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.mapreduce.RowInput;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Table;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** The Standard Workload Format of the Parallel Workloads Archive. */
public final class SwfReader implements FormatReader {
  @Override
  public int longestLine() {
    return SwfParser.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "files with a job of 18 numbers on each line";
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    boolean promised = file.stem().toLowerCase(Locale.ROOT).endsWith(".swf");
    return FirstLines.of(conf, file, longestLine(), new SwfParser())
        .judge(file, promised, "an SWF log", Layout.of(SwfParser.TABLE));
  }

  @Override
  public LineParser parser(Layout layout) {
    return new SwfParser();
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    Table raw = SwfParser.TABLE;
    List<RowInput.Part> jobs = RowInput.partsOf(derivation.tables(), raw.name(), raw.columnNames());
    Job runs = derivation.job(JobRuns.NAME, jobs, SwfRuns.ByJob.class, SwfRuns.class);
    SwfLogStarts.store(jobs, runs.getConfiguration());
    derivation.run(runs);
  }
}
