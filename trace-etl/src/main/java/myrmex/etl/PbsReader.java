package myrmex.etl;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** The accounting logs of PBS Professional, OpenPBS and Torque. */
final class PbsReader implements FormatReader {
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
    List<RowInput.Part> records =
        RowInput.partsOf(derivation.tables(), PbsParser.TABLE.name(), PbsRuns.COLUMNS);
    derivation.run(derivation.job(JobRuns.NAME, records, PbsRuns.ByJob.class, PbsRuns.class));
    NodeSeries.derive(derivation);
  }
}
