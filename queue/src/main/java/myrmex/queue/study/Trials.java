package myrmex.queue.study;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import myrmex.core.task.IndexedTask;
import myrmex.core.task.TaskGroup;
import myrmex.core.task.TaskRunner;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;

/**
 * Runs replays of one log side by side, each as a task.
 *
 * @param policies by their names
 */
record Trials(Scorer scorer, Site site, Map<String, PolicyChoice> policies)
    implements Serializable {
  /** A job with its id and hosts, and the arrays of a replay. */
  private static final long BYTES_PER_JOB = 600;

  /** What a task returns of its waits. */
  interface Measure<O extends Serializable> extends Serializable {
    O of(Scorer scorer, Trial trial, Replay replay, double[] waits);
  }

  private record Task<O extends Serializable>(Trials trials, List<Trial> order, Measure<O> measure)
      implements IndexedTask<O> {
    @Override
    public O run(int index, int cores) throws InterruptedException {
      Trial trial = order.get(index);
      Replay replay = trials.replayOn(trial.cores(), trial.load());
      return measure.of(trials.scorer, trial, replay, trials.policyOf(trial).waitsIn(replay));
    }
  }

  Replay replayOn(long cores, double load) {
    return new Replay(scorer.jobs(), cores == site.cores() ? site : site.resized(cores), load);
  }

  PolicyChoice policyOf(Trial trial) {
    return Objects.requireNonNull(policies.get(trial.policy()));
  }

  TaskGroup groupOf(int tasks) {
    return TaskGroup.searching("replay", tasks, false, BYTES_PER_JOB * scorer.jobs().size());
  }

  /** The slowest start first: the costly policies, and the small sizes with their long queues. */
  <O extends Serializable> Map<Trial, O> run(
      Collection<Trial> trials, Measure<O> measure, TaskRunner runner)
      throws IOException, InterruptedException {
    List<Trial> order = new ArrayList<>(trials.stream().distinct().toList());
    order.sort(
        Comparator.comparingInt((Trial trial) -> -policyOf(trial).effort())
            .thenComparingLong(Trial::cores));
    List<O> results = runner.map(groupOf(order.size()), new Task<>(this, order, measure));
    Map<Trial, O> byTrial = new HashMap<>();
    for (int index = 0; index < order.size(); index++) {
      byTrial.put(order.get(index), results.get(index));
    }
    return byTrial;
  }
}
