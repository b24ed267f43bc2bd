package myrmex.etl.format.pbs;

import myrmex.etl.format.FormatContract;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new PbsReader());
  }
}
