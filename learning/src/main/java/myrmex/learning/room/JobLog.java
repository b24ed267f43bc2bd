package myrmex.learning.room;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;

/**
 * The jobs of a log, divided by day: the last days that hold a fifth of the jobs and a fifth of the
 * work are for the test.
 *
 * @param training in order of submission, like {@code test}
 * @param timed the jobs of both, to the second
 */
public record JobLog(List<JobRequest> training, List<JobRequest> test, List<TimedJob> timed) {
  private static final long DAY_SECONDS = 86_400;
  private static final double LONGEST_SECONDS = 366.0 * DAY_SECONDS;
  private static final double TEST_SHARE = 0.2;

  /** One run as the log has it. The utilisation is from 0 to 1, and the limit may be NaN. */
  record Entry(
      String user,
      double submitS,
      double endS,
      double durationS,
      int cores,
      double utilisation,
      double limitS) {}

  /** The jobs of the days that these are from. */
  public List<TimedJob> onDaysOf(List<JobRequest> jobs) {
    Set<Long> days = jobs.stream().map(JobRequest::day).collect(Collectors.toSet());
    return timed.stream().filter(job -> days.contains(job.request().day())).toList();
  }

  /**
   * Splits a log.
   *
   * @param name how messages name the log
   * @throws BadInputException if the jobs are of fewer than two days
   */
  static JobLog of(List<Entry> entries, String name) {
    Expectations expect = new Expectations(entries);
    List<TimedJob> timed = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparingDouble(Entry::submitS)).toList()) {
      long submit = (long) entry.submitS();
      int second = (int) Math.floorMod(submit, DAY_SECONDS);
      double seconds = Math.min(LONGEST_SECONDS, entry.durationS());
      JobRequest request =
          new JobRequest(
              Math.floorDiv(submit, DAY_SECONDS),
              second / Room.STEP_SECONDS,
              (int) Math.max(1, Math.round(seconds / Room.STEP_SECONDS)),
              entry.cores(),
              (float) entry.utilisation(),
              (float) expect.utilisationByEnded(entry));
      timed.add(
          new TimedJob(
              request,
              second,
              (int) Math.ceil(seconds),
              (int) Math.ceil(Math.min(LONGEST_SECONDS, expect.seconds(entry))),
              (float) expect.utilisationByStarted(entry)));
    }
    List<JobRequest> requests = timed.stream().map(TimedJob::request).toList();
    if (requests.isEmpty() || requests.get(0).day() == requests.get(requests.size() - 1).day()) {
      throw new BadInputException(
          name
              + " needs jobs submitted on at least two days: one to train on, and one to test on. Ingest more of the log.");
    }
    long firstTestDay = firstTestDay(requests);
    return new JobLog(
        requests.stream().filter(job -> job.day() < firstTestDay).toList(),
        requests.stream().filter(job -> job.day() >= firstTestDay).toList(),
        timed);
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
