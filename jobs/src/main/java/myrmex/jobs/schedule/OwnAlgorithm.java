package myrmex.jobs.schedule;

import java.util.Map;
import myrmex.colony.SchedulingAlgorithm;
import myrmex.colony.Timeline;
import myrmex.colony.batch.Batch;
import myrmex.core.UserClass;

/** A user's class, named by {@code --algorithm}. It runs in the driver. */
record OwnAlgorithm(UserClass<SchedulingAlgorithm> source, SchedulingAlgorithm algorithm) {
  static OwnAlgorithm load(String name, Map<String, byte[]> classes) {
    UserClass<SchedulingAlgorithm> source =
        new UserClass<>("algorithm", name, SchedulingAlgorithm.class, classes);
    return new OwnAlgorithm(source, source.create(source.constructor()));
  }

  /** The algorithm, with faults in the names that the batch's tasks and machines have. */
  SchedulingAlgorithm on(Batch batch) {
    return (workload, goal, seed, time) -> {
      Timeline timeline;
      try {
        timeline = algorithm.schedule(workload, goal, seed, time);
      } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
        throw source.failure(e);
      }
      if (timeline == null) {
        throw source.refusal("returned null, and not a timeline");
      }
      CheckedFile.requireValid(batch, workload, timeline, 0, "the timeline of " + source.name());
      return timeline;
    };
  }
}
