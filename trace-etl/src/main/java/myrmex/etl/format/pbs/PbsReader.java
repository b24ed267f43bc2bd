package myrmex.etl.format.pbs;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.text.InputFile;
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
    return FirstLines.of(conf, file, longestLine(), PbsParser::new)
        .judge(DAY.matcher(file.stem()).matches(), "a PBS accounting log");
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(MachineRoom.MOST_RUNS, PbsGenerator::new));
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    PbsDerivation.derive(derivation);
  }
}
