package myrmex.etl.format.google;

import static myrmex.etl.format.google.GoogleGenerator.SECOND;
import static myrmex.etl.format.google.GoogleGenerator.START;
import static myrmex.etl.format.google.GoogleGenerator.WINDOW;

import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import myrmex.etl.format.google.GoogleLines.Event;
import myrmex.etl.synthetic.CurveShape;

/**
 * One block of a synthetic trace: a few machines, services that run on them throughout, and batch
 * jobs until the block has exactly its number of usage rows.
 */
final class SyntheticWorkload {
  private static final int MACHINES = 16;
  private static final int USERS = 40;
  private static final long FIRST_JOB_ID = 6_000_000_000L;
  private static final long JOB_IDS_PER_BLOCK = 100_000;
  private static final List<CurveShape> CURVES = List.of(CurveShape.values());
  private static final double[] REQUESTS = {0.00625, 0.0125, 0.025, 0.03125, 0.0625, 0.125, 0.25};

  private static final double SERVICE_SHARE = 0.7;
  private static final int LARGEST_SERVICE = 6;
  private static final int LARGEST_BATCH_JOB = 60;
  private static final double MEDIAN_RUN_SECONDS = 300;
  private static final long LONGEST_RUN = 3 * 3600 * SECOND;
  private static final double EVICT_CHANCE = 0.07;
  private static final double FAIL_CHANCE = 0.03;
  private static final double KILL_CHANCE = 0.04;

  /** What {@link #runBatchTask} gives for a task that outlives the trace. */
  private static final long NEVER = Long.MAX_VALUE;

  private final GoogleGenerator trace;
  private final int block;
  private final Random random;
  private final GoogleLines lines;
  private int rowsLeft;
  private int jobs;
  private int placements;

  SyntheticWorkload(GoogleGenerator trace, int block, int rows, Random random, GoogleLines lines) {
    this.trace = trace;
    this.block = block;
    this.rowsLeft = rows;
    this.random = random;
    this.lines = lines;
  }

  void write() throws IOException, InterruptedException {
    for (int i = 0; i < MACHINES; i++) {
      boolean large = i % 4 == 0;
      lines.machine(machineId(i), hash(large ? -1 : -2), large ? 1 : 0.5, large ? 1 : 0.5);
    }
    int serviceTasks = (int) (rowsLeft * SERVICE_SHARE / trace.windows());
    while (serviceTasks > 0) {
      int tasks = Math.min(serviceTasks, 2 + random.nextInt(LARGEST_SERVICE - 1));
      runService(tasks);
      serviceTasks -= tasks;
    }
    while (rowsLeft > 0) {
      runBatchJob();
    }
  }

  /** A service was scheduled before the trace begins, and still runs when it ends. */
  private void runService(int tasks) throws IOException, InterruptedException {
    SyntheticJob job = newJob(2 + random.nextInt(2), 9);
    lines.jobEvent(0, job, Event.SUBMIT);
    lines.jobEvent(0, job, Event.SCHEDULE);
    for (int task = 0; task < tasks; task++) {
      long machine = nextMachine();
      lines.taskEvent(0, job, task, GoogleLines.NO_MACHINE, Event.SUBMIT);
      lines.taskEvent(0, job, task, machine, Event.SCHEDULE);
      use(job, task, machine, START, trace.end());
    }
  }

  private void runBatchJob() throws IOException, InterruptedException {
    SyntheticJob job = newJob(random.nextInt(2), 2 * random.nextInt(3));
    long submit = START + (long) (random.nextDouble() * (trace.end() - START - WINDOW));
    long schedule = submit + waitMicros();
    int tasks = (int) StrictMath.pow(LARGEST_BATCH_JOB + 1, random.nextDouble());
    double medianSeconds = MEDIAN_RUN_SECONDS * logNormal(1);
    lines.jobEvent(submit, job, Event.SUBMIT);
    lines.jobEvent(schedule, job, Event.SCHEDULE);
    long lastEnd = 0;
    for (int task = 0; task < tasks && rowsLeft > 0; task++) {
      lines.taskEvent(submit, job, task, GoogleLines.NO_MACHINE, Event.SUBMIT);
      lastEnd = Math.max(lastEnd, runBatchTask(job, task, schedule, medianSeconds));
    }
    if (lastEnd != NEVER) {
      lines.jobEvent(lastEnd, job, Event.FINISH);
    }
  }

  /** Runs a task, again after each eviction or failure, and returns the time of its last event. */
  private long runBatchTask(SyntheticJob job, int task, long firstStart, double medianSeconds)
      throws IOException, InterruptedException {
    long start = firstStart;
    while (start < trace.end()) {
      long machine = nextMachine();
      long duration = SECOND + (long) (medianSeconds * logNormal(0.5) * SECOND);
      long planned = start + Math.min(LONGEST_RUN, duration);
      lines.taskEvent(start, job, task, machine, Event.SCHEDULE);
      long end = use(job, task, machine, start, Math.min(planned, trace.end()));
      if (end == trace.end() && rowsLeft > 0) {
        return NEVER;
      }
      // The run that takes the block's last row finishes there, so even one row gives a batch.
      Event ending = rowsLeft == 0 ? Event.FINISH : drawEnding();
      lines.taskEvent(end, job, task, machine, ending);
      if (ending == Event.FINISH || ending == Event.KILL) {
        return end;
      }
      lines.taskEvent(end, job, task, GoogleLines.NO_MACHINE, Event.SUBMIT);
      start = end + waitMicros();
    }
    return NEVER;
  }

  private Event drawEnding() {
    double draw = random.nextDouble();
    if (draw < EVICT_CHANCE + FAIL_CHANCE) {
      return draw < EVICT_CHANCE ? Event.EVICT : Event.FAIL;
    }
    return draw < 1 - KILL_CHANCE ? Event.FINISH : Event.KILL;
  }

  /** Writes a run's usage while rows are left, and returns the time that it reached. */
  private long use(SyntheticJob job, int task, long machine, long start, long end)
      throws IOException, InterruptedException {
    double scale = logNormal(0.1);
    double drift = 0;
    long from = start;
    for (; from < end && rowsLeft > 0; rowsLeft--) {
      long window = from / WINDOW;
      long to = Math.min(end, (window + 1) * WINDOW);
      double progress = (double) (from - start) / (end - start);
      drift = 0.7 * drift + 0.025 * random.nextGaussian();
      double level = scale * job.curve().level(window, progress, job.curveSeed()) + drift;
      lines.usage(from, to, job, task, machine, Math.max(0.01, level), random);
      from = to;
    }
    return from;
  }

  private SyntheticJob newJob(int schedulingClass, int priority) {
    long id = FIRST_JOB_ID + block * JOB_IDS_PER_BLOCK + jobs;
    CurveShape curve = CURVES.get((block + jobs) % CURVES.size());
    jobs++;
    return new SyntheticJob(
        id,
        hash(random.nextInt(USERS)),
        hash(id),
        schedulingClass,
        priority,
        request(),
        request(),
        request() / 100,
        curve,
        random.nextLong());
  }

  /** Small requests are the commonest. */
  private double request() {
    return REQUESTS[Math.min(random.nextInt(REQUESTS.length), random.nextInt(REQUESTS.length))];
  }

  private long waitMicros() {
    return SECOND + random.nextInt((int) (20 * SECOND));
  }

  private double logNormal(double sigma) {
    return StrictMath.exp(sigma * random.nextGaussian());
  }

  private long nextMachine() {
    return machineId(placements++ % MACHINES);
  }

  private long machineId(int index) {
    return 1 + (long) block * MACHINES + index;
  }

  /** Looks like the trace's obfuscated names. */
  private static String hash(long key) {
    byte[] bytes = new byte[32];
    new SplittableRandom(key).nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }
}
