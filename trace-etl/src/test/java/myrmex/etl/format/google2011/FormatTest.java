package myrmex.etl.format.google2011;

import myrmex.etl.format.FormatContract;

class FormatTest extends FormatContract {
  FormatTest() {
    super(new Google2011Reader());
  }
}
