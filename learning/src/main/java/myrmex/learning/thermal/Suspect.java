package myrmex.learning.thermal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.Serializable;
import java.util.Locale;

/**
 * One reason to inspect a server. A server may have several.
 *
 * @param difference from its peers, or from its own earlier readings, in the sensor's unit
 * @param limit the largest difference that would have passed
 * @param cpuPct the load at which it was compared
 */
public record Suspect(String server, Reason reason, double difference, double limit, double cpuPct)
    implements Serializable {
  /** What stands out. */
  public enum Reason {
    @JsonProperty("hotter")
    HOTTER,
    @JsonProperty("draws_more")
    DRAWS_MORE,
    @JsonProperty("temp_drift")
    TEMP_DRIFT,
    @JsonProperty("power_drift")
    POWER_DRIFT;

    /** Whether its figures are watts, and not degrees. */
    public boolean isOfPower() {
      return this == DRAWS_MORE || this == POWER_DRIFT;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The finding as a phrase, with degrees written as given. */
  public String inWords(String degrees) {
    String form =
        switch (reason) {
          case HOTTER -> "runs %.1f %s hotter than its peers at %.0f%% load";
          case DRAWS_MORE -> "draws %.0f %s more than its peers at %.0f%% load";
          case TEMP_DRIFT -> "its CPU temperature drifted by %+.1f %s at %.0f%% load";
          case POWER_DRIFT -> "its power drifted by %+.0f %s at %.0f%% load";
        };
    return String.format(Locale.ROOT, form, difference, reason.isOfPower() ? "W" : degrees, cpuPct);
  }
}
