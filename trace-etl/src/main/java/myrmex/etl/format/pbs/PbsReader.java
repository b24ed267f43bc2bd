package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.regex.Pattern;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
import org.apache.hadoop.conf.Configuration;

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
    PbsDerivation.derive(derivation);
  }
}
