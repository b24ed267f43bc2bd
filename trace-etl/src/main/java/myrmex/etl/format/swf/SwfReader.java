package myrmex.etl.format.swf;

import java.io.IOException;
import java.util.Locale;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FirstLines;
import myrmex.etl.format.FormatReader;
import myrmex.etl.text.InputFile;
import myrmex.etl.text.LineParser;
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
    return FirstLines.of(conf, file, longestLine(), new SwfParser())
        .judge(file, promised, "an SWF log", Layout.of(SwfParser.TABLE));
  }

  @Override
  public LineParser parser(Layout layout) {
    return new SwfParser();
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    SwfDerivation.derive(derivation);
  }
}
