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
public record JobLog(List<Request> training, List<Request> test) {
  private static final long DAY_SECONDS = 86_400;
  private static final double LONGEST_SECONDS = 366.0 * DAY_SECONDS;
  private static final double TEST_SHARE = 0.2;

  /** How much of its weight a user's job keeps with each later one. */
  private static final double KEPT = 0.95;

  /** One run as the log has it. The utilisation is from 0 to 1. */
  public record Entry(
      String user, double submitS, double endS, double durationS, int cores, double utilisation) {}

  /** Runs that are alike: those of one user, or of one size to a power of two, or both. */
  private record Kind(@Nullable String user, int size) {
    /** From the widest to the narrowest. */
    static List<Kind> of(Entry run) {
      int size = Integer.highestOneBit(run.cores());
      return List.of(new Kind(null, size), new Kind(run.user(), 0), new Kind(run.user(), size));
    }
  }

  /** A mean that weighs runs by their length, and forgets old ones. */
  private static final class Habit {
    private double sum;
    private double weight;

    void add(Entry run, double kept) {
      sum = kept * sum + run.durationS() * run.utilisation();
      weight = kept * weight + run.durationS();
    }

    /** An hour of the prior is mixed in. */
    double mean(double prior) {
      return (sum + 3600 * prior) / (weight + 3600);
    }
  }

  /**
   * Divides a log. A job's utilisation is expected from runs of its user and size that had ended
   * when it was submitted.
   *
   * @param name how messages name the log
   * @throws BadInputException if the jobs are of fewer than two days
   */
  public static JobLog of(List<Entry> entries, String name) {
    Deque<Entry> toEnd =
        new ArrayDeque<>(entries.stream().sorted(Comparator.comparingDouble(Entry::endS)).toList());
    Map<Kind, Habit> habits = new HashMap<>();
    Habit all = new Habit();
    List<Request> requests = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparingDouble(Entry::submitS)).toList()) {
      while (!toEnd.isEmpty() && toEnd.getFirst().endS() < entry.submitS()) {
        Entry ended = toEnd.removeFirst();
        Kind.of(ended)
            .forEach(kind -> habits.computeIfAbsent(kind, unused -> new Habit()).add(ended, KEPT));
        all.add(ended, 1);
      }
      double expected = all.mean(0.5);
      for (Kind kind : Kind.of(entry)) {
        expected = habits.getOrDefault(kind, new Habit()).mean(expected);
      }
      long submit = (long) entry.submitS();
      requests.add(
          new Request(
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
  private static long firstTestDay(List<Request> requests) {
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
