package myrmex.jobs.schedule;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import myrmex.colony.Algorithm;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.colony.Scheduler;
import myrmex.gpu.Device;

/** How a schedule is searched for, with every default filled in. */
record SearchSettings(
    Algorithm algorithm,
    Budget budget,
    long seed,
    Device device,
    Set<Mechanism> without,
    boolean antsOnly,
    Aims aims) {

  Scheduler scheduler() {
    Scheduler scheduler =
        new Scheduler().algorithm(algorithm).budget(budget).seed(seed).device(device);
    without.forEach(scheduler::without);
    if (antsOnly) {
      scheduler.withoutExactSearch();
    }
    aims.applyTo(scheduler);
    return scheduler;
  }

  /** For the summary. */
  Map<String, Object> describe() {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("algorithm", algorithm.toString());
    aims.describe(settings);
    if (algorithm.usesIslands()) {
      settings.put(
          "mechanisms",
          Arrays.stream(Mechanism.values())
              .filter(m -> !without.contains(m))
              .map(Mechanism::toString)
              .toList());
      if (antsOnly) {
        settings.put("ants_only", true);
      }
      settings.put("device", device.toString());
    }
    if (algorithm.searches()) {
      BudgetOptions.describe(budget, settings);
    }
    return settings;
  }
}
