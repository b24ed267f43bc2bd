package myrmex.jobs.forecast;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import myrmex.learning.forecast.CurveSplitter;

/** The times of each curve that an earlier model was trained on, by kind and name. */
record SeenTimes(Map<List<String>, Times> byCurve) implements Serializable {
  static final SeenTimes NONE = new SeenTimes(Map.of());

  /** Whether any lies in this curve's test part, which then cannot be scored. */
  boolean reachTestOf(CurveSplitter.Split split) {
    Times trained = byCurve.get(List.of(split.curve().kind(), split.curve().name()));
    return trained != null && Times.ofTest(split).filter(trained::overlaps).isPresent();
  }
}
