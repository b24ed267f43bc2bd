package myrmex.etl.format.slurm;

import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import myrmex.etl.derive.Derivation;
import myrmex.etl.format.FormatReader;
import myrmex.etl.format.ReadOptions;
import myrmex.etl.format.slurm.sacct.SacctLayouts;
import myrmex.etl.synthetic.Generator;
import myrmex.etl.text.InputFile;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Slurm's accounting, as {@code sacct} prints it for people, scripts or Open XDMoD. */
public final class SlurmReader implements FormatReader {
  private final @Nullable ZoneId zone;

  public SlurmReader(ReadOptions options) {
    zone = options.zone().orElse(null);
  }

  @Override
  public int longestLine() {
    return SacctLayouts.LONGEST_LINE;
  }

  @Override
  public String expectedInput() {
    return "what sacct prints with -P, -p or --json";
  }

  @Override
  public boolean takesZone() {
    return true;
  }

  @Override
  public boolean claims(List<String> head) {
    return head.stream().anyMatch(SacctLayouts::namesColumns);
  }

  @Override
  public Optional<Generator> generator() {
    return Optional.of(new Generator(SlurmGenerator.MOST_ROWS, SlurmGenerator::new));
  }

  @Override
  public Recognition recognize(InputFile file, Configuration conf) throws IOException {
    return SacctLayouts.recognize(file, conf, zone);
  }

  @Override
  public void derive(Derivation derivation) throws IOException, InterruptedException {
    SlurmDerivation.derive(derivation);
  }
}
