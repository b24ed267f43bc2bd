package myrmex.learning.room;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of a log, divided by day: the last days that hold a fifth of the jobs and a fifth of the
 * work are for the test.
 *
 * @param training in order of submission, like {@code test}
 */
public record JobLog(List<JobRequest> training, List<JobRequest> test) {
  private static final long DAY_SECONDS = 86_400;
  private static final double LONGEST_SECONDS = 366.0 * DAY_SECONDS;
  private static final double TEST_SHARE = 0.2;

  /** With each new run of a group, the weights of its earlier runs are multiplied by this. */
  private static final double DECAY = 0.95;

  /** One run as the log has it. The utilisation is from 0 to 1. */
  record Entry(
      String user, double submitS, double endS, double durationS, int cores, double utilisation) {}

  /** Similar runs: those of one user, or of one size to a power of two, or both. */
  private record Group(@Nullable String user, int size) {
    /** From the widest to the narrowest. */
    static List<Group> of(Entry run) {
      int size = Integer.highestOneBit(run.cores());
      return List.of(new Group(null, size), new Group(run.user(), 0), new Group(run.user(), size));
    }
  }

  /** An exponentially decaying mean of utilisation, with runs weighted by their length. */
  private static final class RunningMean {
    private double sum;
    private double weight;

    void add(Entry run, double decay) {
      sum = decay * sum + run.durationS() * run.utilisation();
      weight = decay * weight + run.durationS();
    }

    /** Shrunk toward the prior, which has the weight of a run of one hour. */
    double mean(double prior) {
      return (sum + 3600 * prior) / (weight + 3600);
    }
  }

  /**
   * Splits a log. A job's expected utilisation is estimated from runs of its user and size that had
   * ended when it was submitted.
   *
   * @param name how messages name the log
   * @throws BadInputException if the jobs are of fewer than two days
   */
  static JobLog of(List<Entry> entries, String name) {
    Deque<Entry> byEnd =
        new ArrayDeque<>(entries.stream().sorted(Comparator.comparingDouble(Entry::endS)).toList());
    Map<Group, RunningMean> means = new HashMap<>();
    RunningMean all = new RunningMean();
    List<JobRequest> requests = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparingDouble(Entry::submitS)).toList()) {
      while (!byEnd.isEmpty() && byEnd.getFirst().endS() < entry.submitS()) {
        Entry ended = byEnd.removeFirst();
        Group.of(ended)
            .forEach(
                group ->
                    means.computeIfAbsent(group, unused -> new RunningMean()).add(ended, DECAY));
        all.add(ended, 1);
      }
      double expected = all.mean(0.5);
      for (Group group : Group.of(entry)) {
        expected = means.getOrDefault(group, new RunningMean()).mean(expected);
      }
      long submit = (long) entry.submitS();
      requests.add(
          new JobRequest(
              Math.floorDiv(submit, DAY_SECONDS),
              (int) (Math.floorMod(submit, DAY_SECONDS) / Room.STEP_SECONDS),
              (int)
                  Math.max(
                      1,
                      Math.round(Math.min(LONGEST_SECONDS, entry.durationS()) / Room.STEP_SECONDS)),
              entry.cores(),
              (float) entry.utilisation(),
              (float) expected));
    }
    if (requests.isEmpty() || requests.get(0).day() == requests.get(requests.size() - 1).day()) {
      throw new BadInputException(
          name
              + " needs jobs submitted on at least two days: one to train on, and one to test on. Ingest more of the log.");
    }
    long firstTestDay = firstTestDay(requests);
    return new JobLog(
        requests.stream().filter(job -> job.day() < firstTestDay).toList(),
        requests.stream().filter(job -> job.day() >= firstTestDay).toList());
  }

  /** The first day always stays for training. */
  private static long firstTestDay(List<JobRequest> requests) {
    double work = requests.stream().mapToDouble(job -> (double) job.cores() * job.steps()).sum();
    double taken = 0;
    int first = requests.size();
    while (requests.get(first - 1).day() > requests.get(0).day()
        && (taken < TEST_SHARE * work || requests.size() - first < TEST_SHARE * requests.size())) {
      first--;
      taken += (double) requests.get(first).cores() * requests.get(first).steps();
    }
    return requests.get(first).day();
  }
}
