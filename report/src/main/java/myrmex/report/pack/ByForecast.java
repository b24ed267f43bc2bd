package myrmex.report.pack;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import myrmex.core.TypedNumber;
import myrmex.learning.demand.ExpectedLoads;
import org.jspecify.annotations.Nullable;

/**
 * What was packed in place of the known curves.
 *
 * @param capped how many series' headroom was cut off at a whole host
 */
public record ByForecast(ExpectedLoads loads, double risk, long capped) {
  String basis() {
    return String.format(
        Locale.ROOT,
        "the forecast up to %d s ahead, with a risk of %s for each series and step",
        loads.secondsAhead(),
        TypedNumber.format(risk));
  }

  @Nullable String unforecast() {
    List<String> lacking = new ArrayList<>(loads.metricsAtPastPeak());
    if (loads.seriesAtPastPeak() > 0) {
      lacking.add(loads.seriesAtPastPeak() + " series without a forecast");
    }
    return lacking.isEmpty()
        ? null
        : "the past peak stands in for " + String.join(" and ", lacking);
  }

  @Nullable String headroom() {
    return capped == 0 ? null : "that of " + capped + " series is cut off at a whole host";
  }
}
