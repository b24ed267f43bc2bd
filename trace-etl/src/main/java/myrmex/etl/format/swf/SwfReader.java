package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.synthetic.MachineRoom;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.conf.Configuration;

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
    return FirstLines.of(conf, file, longestLine(), SwfParser::new).judge(promised, "an SWF log");
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(MachineRoom.MOST_RUNS, SwfGenerator::new));
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    SwfDerivation.derive(derivation);
  }
}
