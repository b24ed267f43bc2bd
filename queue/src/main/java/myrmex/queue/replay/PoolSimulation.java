package myrmex.queue.replay;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.function.IntFunction;
import myrmex.core.BadInputException;
import myrmex.queue.policy.Cluster;
import myrmex.queue.policy.Job;
import myrmex.queue.policy.Policy;
import myrmex.queue.policy.RunningJob;

/** Runs the jobs of one pool. The policy decides once all that happens at a time has happened. */
final class PoolSimulation implements Cluster {
  /** A policy that asks for so many calls in a row, with nothing running or to come, is stuck. */
  private static final int MOST_IDLE_CALLS = 1_000_000;

  private record End(double timeS, RunningJob running) {}

  private final Policy policy;
  private final Calendar calendar;
  private final WaitingJobs waiting;
  private final double cycleS;
  private final double[] runS;
  private final double[] startS;
  private final PriorityQueue<End> ends =
      new PriorityQueue<>(
          Comparator.comparingDouble(End::timeS).thenComparing(end -> end.running().job()));

  private final TreeSet<RunningJob> running = new TreeSet<>();
  private final Collection<RunningJob> runningView = Collections.unmodifiableCollection(running);
  private Calendar.State state = new Calendar.State(new Room(0, 0), 0, 0, Double.NEGATIVE_INFINITY);
  private double nowS;
  private double wakeS = Double.POSITIVE_INFINITY;
  private long busy;
  private int started;

  /** The run times are by the jobs' numbers. */
  PoolSimulation(Pool pool, Calendar calendar, double cycleS, Policy policy, double[] runS) {
    this.policy = policy;
    this.calendar = calendar;
    this.waiting = new WaitingJobs(policy, pool.limits());
    this.cycleS = cycleS;
    this.runS = runS;
    this.startS = new double[runS.length];
  }

  /** The start of each job. */
  double[] run(IntFunction<Job> jobs) throws InterruptedException {
    int arrived = 0;
    Job next = jobs.apply(0);
    int idleCalls = 0;
    for (nowS = cycleAt(next.arrivalS()); started < runS.length; ) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      if (nowS >= state.untilS()) {
        state = calendar.at(nowS);
      }
      while (!ends.isEmpty() && ends.element().timeS() <= nowS) {
        end(ends.remove().running());
      }
      waiting.allow(state.room(), state.longestAt(nowS));
      while (arrived < runS.length && next.arrivalS() <= nowS) {
        waiting.add(next);
        next = ++arrived < runS.length ? jobs.apply(arrived) : next;
      }
      wakeS = Double.POSITIVE_INFINITY;
      if (!waiting.shown().isEmpty()) {
        policy.schedule(this);
      }
      double eventS =
          Math.min(
              ends.isEmpty() ? Double.POSITIVE_INFINITY : ends.element().timeS(),
              arrived < runS.length ? next.arrivalS() : Double.POSITIVE_INFINITY);
      idleCalls = Double.isInfinite(eventS) ? idleCalls + 1 : 0;
      nowS = cycleAt(Math.min(eventS, Math.min(wakeS, state.untilS())));
      if (Double.isInfinite(nowS) || idleCalls > MOST_IDLE_CALLS) {
        throw new BadInputException(
            "the policy %s leaves the cluster idle for good, although jobs wait."
                .formatted(policy.getClass().getName()));
      }
    }
    return startS;
  }

  /** When the scheduler next acts, at or after a time. */
  private double cycleAt(double timeS) {
    return cycleS > 0 ? Math.max(timeS, Math.ceil(timeS / cycleS) * cycleS) : timeS;
  }

  private void end(RunningJob ended) {
    Job job = ended.job();
    running.remove(ended);
    busy -= job.cores();
    policy.ended(job, runS[job.number()]);
    waiting.ended(job);
  }

  @Override
  public double nowS() {
    return nowS;
  }

  @Override
  public double cycleS() {
    return cycleS;
  }

  @Override
  public long cores() {
    return waiting.cores();
  }

  @Override
  public long freeCores() {
    return waiting.cores() - busy;
  }

  @Override
  public NavigableSet<Job> waiting() {
    return waiting.shown();
  }

  @Override
  public Collection<RunningJob> running() {
    return runningView;
  }

  @Override
  public void start(Job job) {
    if (job.cores() > freeCores()) {
      throw new IllegalArgumentException(
          "a job of %s cores cannot start while %s are free".formatted(job.cores(), freeCores()));
    }
    if (!waiting.start(job)) {
      throw new IllegalArgumentException("a job that does not wait cannot start");
    }
    RunningJob now = new RunningJob(job, nowS);
    running.add(now);
    ends.add(new End(nowS + runS[job.number()], now));
    busy += job.cores();
    startS[job.number()] = nowS;
    started++;
  }

  @Override
  public void wakeAt(double timeS) {
    if (!(timeS > nowS)) {
      throw new IllegalArgumentException("a policy can only ask to be called at a later time");
    }
    wakeS = Math.min(wakeS, timeS);
  }
}
