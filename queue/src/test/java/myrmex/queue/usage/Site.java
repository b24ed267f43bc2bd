package myrmex.queue.usage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.queue.JobLog;
import myrmex.queue.Run;
import myrmex.queue.Unstarted;

/** A log in memory, whose curves begin at time 0. */
record Site(List<Job> jobs) implements JobLog {
  private static final long STEP = 300;

  /** Hosts of 4 cores, each of which runs one job an hour, of any of 8 users. */
  static Site healthy(int hosts, int hours, long seed) {
    Random random = new Random(seed);
    List<Job> jobs = new ArrayList<>();
    for (int hour = 0; hour < hours; hour++) {
      for (int host = 0; host < hosts; host++) {
        Job job = new Job();
        job.user = "user" + random.nextInt(8);
        job.start = 3600.0 * hour;
        job.hosts = List.of("n" + host);
        jobs.add(job);
      }
    }
    return new Site(jobs);
  }

  Site change(Consumer<Job> change) {
    jobs.forEach(change);
    return this;
  }

  Site change(String user, Consumer<Job> change) {
    jobs.stream().filter(job -> job.user.equals(user)).forEach(change);
    return this;
  }

  Usage usage() {
    return usage(OptionalLong.empty(), false);
  }

  Usage usage(OptionalLong cores, boolean anonymous) {
    try {
      return Usage.of(this, cores, anonymous);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public TimeRange range() {
    return TimeRange.ALL;
  }

  @Override
  public OptionalLong statedCores() {
    return OptionalLong.empty();
  }

  @Override
  public Set<String> owners() {
    return jobs.stream().flatMap(job -> Stream.of(job.user, job.account)).collect(toSet());
  }

  @Override
  public void scanEnded(Consumer<Run> sink) {
    jobs.stream().map(Job::run).forEach(sink);
  }

  @Override
  public void scanRunning(Consumer<Run> sink) {}

  @Override
  public Unstarted unstarted() {
    return new Unstarted(0, 0);
  }

  @Override
  public void scanLoads(Consumer<Curve> sink) {
    sink.accept(loadOf("cluster", jobs));
    jobs.stream()
        .collect(groupingBy(job -> job.queue))
        .forEach((queue, own) -> sink.accept(loadOf(queue, own)));
  }

  private static Curve loadOf(String name, List<Job> jobs) {
    double end = jobs.stream().mapToDouble(job -> job.start + job.duration).max().orElseThrow();
    int slots = (int) Math.ceil(end / STEP);
    double[][] values = new double[2][slots];
    for (Job job : jobs) {
      spread(values[0], job.start, job.start + job.duration, job.cores);
      spread(values[1], job.start - job.wait + job.held, job.start, job.cores);
    }
    long[] times = LongStream.range(0, slots).map(slot -> slot * STEP).toArray();
    return new Curve(name, "queue", Map.of(), STEP, times, values);
  }

  private static void spread(double[] slots, double from, double to, long cores) {
    for (int slot = (int) Math.max(0, from / STEP); slot * STEP < to; slot++) {
      double seconds = Math.min(to, (slot + 1.0) * STEP) - Math.max(from, (double) slot * STEP);
      slots[slot] += cores * seconds / STEP;
    }
  }
}
