package myrmex.etl.format.telemetry;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import myrmex.etl.format.ReadOptions;

/**
 * What the user says of labels and metrics, all in lower case.
 *
 * @param names the role that a label gets, or the new name of a metric
 * @param ignored labels that are left out of a series' name
 */
public record LabelNaming(Map<String, String> names, Set<String> ignored) implements Serializable {
  public static LabelNaming of(ReadOptions options) {
    return new LabelNaming(Map.copyOf(options.names()), Set.copyOf(options.ignored()));
  }
}
