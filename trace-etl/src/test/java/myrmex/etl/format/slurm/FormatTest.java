package myrmex.etl.format.slurm;

import myrmex.etl.format.FormatContract;
import myrmex.etl.format.ReadOptions;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new SlurmReader(ReadOptions.NONE));
  }
}
