package myrmex.grid.study;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;

/**
 * All repetitions of a study, and their statistics.
 *
 * @param repetitions one for each seed, in order
 */
public record StudyResults(Study study, List<Repetition> repetitions) {
  /** The runs on one seed. */
  public record Repetition(long seed, List<Measurement> runs) implements Serializable {}

  private record RepetitionTask(Study study, long firstSeed) implements IndexedTask<Repetition> {
    @Override
    public Repetition run(int index, int cores) {
      return new Repetition(firstSeed + index, study.repeat(firstSeed + index));
    }
  }

  /** Runs one task for each seed from {@code firstSeed} on. */
  public static StudyResults of(Study study, long firstSeed, TaskGroup seeds, TaskRunner runner)
      throws IOException, InterruptedException {
    return new StudyResults(study, runner.map(seeds, new RepetitionTask(study, firstSeed)));
  }

  private List<Measurement> runs() {
    return repetitions.stream().flatMap(repetition -> repetition.runs().stream()).toList();
  }

  /** The names of what the study varies. */
  public List<String> conditions() {
    return runs().stream().flatMap(run -> run.conditions().keySet().stream()).distinct().toList();
  }

  /** Those for which any run has a value. */
  public List<Metric> metrics() {
    return Aggregate.metricsOf(runs());
  }

  public List<Aggregate> aggregates() {
    return Aggregate.of(runs());
  }

  public List<Verdict> verdicts() {
    return study.hypothesis().verdictsOn(runs());
  }

  /** For each condition, the values that {@link #overall} averages over. */
  public Map<String, List<String>> typicalConditions() {
    List<Map<String, String>> typical =
        runs().stream().map(Measurement::conditions).filter(study::isTypical).toList();
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String name : conditions()) {
      values.put(
          name, typical.stream().map(under -> under.getOrDefault(name, "")).distinct().toList());
    }
    return values;
  }

  /**
   * One for each policy. Its samples are its means over the typical conditions, one for each seed.
   */
  public List<Aggregate> overall() {
    List<Metric> metrics = metrics();
    List<Measurement> bySeed = new ArrayList<>();
    for (Repetition repetition : repetitions) {
      List<Measurement> typical =
          repetition.runs().stream()
              .filter(run -> study.isTypical(run.conditions()))
              .map(run -> new Measurement(run.policy(), Map.of(), run.values()))
              .toList();
      for (Aggregate policy : Aggregate.of(typical)) {
        Measurement means = Measurement.of(policy.policy());
        for (Metric metric : metrics) {
          means = means.with(metric, policy.get(metric).mean());
        }
        bySeed.add(means);
      }
    }
    return Aggregate.of(bySeed);
  }
}
