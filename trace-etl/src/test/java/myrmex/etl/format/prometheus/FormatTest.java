package myrmex.etl.format.prometheus;

import java.util.List;
import java.util.Random;
import myrmex.etl.format.FormatContract;
import myrmex.etl.format.ReadOptions;

class FormatTest extends FormatContract {
  private static final String ANSWER =
      "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[{\"metric\":{\"instance\":\"n\u00f6%d\"},\"values\":[[1700000000,\"%<d\"]]}]}}";

  FormatTest() {
    super(new PrometheusReader(ReadOptions.NONE));
  }

  @Override
  protected boolean parsesLines() {
    return false;
  }

  @Override
  protected List<Sample> samples(long seed) {
    List<String> answers = new Random(seed).ints(5, 0, 100).mapToObj(ANSWER::formatted).toList();
    return List.of(new Sample("samples", "cpu.json", List.of(), answers));
  }
}
