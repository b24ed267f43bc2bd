package myrmex.learning.thermal;

import java.io.Serializable;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;

/**
 * What the whole span of the telemetry shows, besides the model. It has a file of its own, since
 * policies hold the model's fingerprint.
 */
public record Findings(InletEstimate inlet, Inspection inspection) implements Serializable {
  /** How it is stored. */
  public static final ModelFile<Findings> FILE =
      new ModelFile<>(Findings.class, FormatVersion.THERMAL_FINDINGS, "thermal fit");
}
