package myrmex.etl.synthetic;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;

/** One day of batch jobs in a machine room of NSCC's shape, served first come, first served. */
public final class MachineRoom {
  public static final int RACKS = 16;
  public static final int SERVERS_PER_RACK = 72;
  public static final int SERVERS = RACKS * SERVERS_PER_RACK;
  public static final int CORES = 24;

  /** 2024-01-01 00:00 UTC. */
  public static final long START = 1_704_067_200;

  public static final int DAY = 86_400;

  public static final long MOST_RUNS = 10_000_000;

  private static final int RUNS_PER_DAY = 4000;

  /** Small jobs share these servers, each in a lane of a few cores. */
  private static final int SHARED_SERVERS = 2 * SERVERS_PER_RACK;

  private static final int LANE_CORES = 4;
  private static final int LANES = CORES / LANE_CORES;
  private static final int USERS = 60;
  private static final double SMALL_SHARE = 0.4;
  private static final double RERUN_CHANCE = 0.02;
  private static final double MEDIAN_SECONDS = 2400;
  private static final int LONGEST_SECONDS = 12 * 3600;

  /** How an attempt ended. */
  public enum Ending {
    FINISH,
    FAIL,
    KILL,
    RERUN
  }

  /**
   * One attempt of a job, which counts from 1.
   *
   * @param lane tells it from the other jobs on a shared server
   */
  public record Run(
      long job,
      int attempt,
      int user,
      long submit,
      long start,
      long end,
      int[] servers,
      int lane,
      int coresEach,
      long cpuSeconds,
      Ending ending) {
    public int cores() {
      return servers.length * coresEach;
    }

    public boolean isSmall() {
      return coresEach < CORES;
    }
  }

  private final Random random;
  private final long opens;
  private final long[] serverFree = new long[SERVERS - SHARED_SERVERS];
  private final long[] laneFree = new long[SHARED_SERVERS * LANES];

  private MachineRoom(long seed, int day) {
    this.random = Seeds.of(seed, day);
    this.opens = START + (long) day * DAY + DAY / 2;
  }

  public static int daysFor(long runs) {
    return Math.toIntExact(1 + (runs - 1) / RUNS_PER_DAY);
  }

  /** Such as 20240101. */
  public static String dateOf(int day) {
    return LocalDate.ofEpochDay(START / DAY + day).format(DateTimeFormatter.BASIC_ISO_DATE);
  }

  /** Such as {@code r03n17}. */
  public static String nameOf(int server) {
    return String.format(Locale.ROOT, "%sn%02d", rackOf(server), 1 + server % SERVERS_PER_RACK);
  }

  public static String rackOf(int server) {
    return String.format(Locale.ROOT, "r%02d", 1 + server / SERVERS_PER_RACK);
  }

  /**
   * One day's share of all the runs. A day lasts from noon to noon, so that runs cross midnight but
   * days know nothing of each other.
   */
  public static List<Run> runsOf(long seed, int day, long allRuns) {
    long before = (long) day * RUNS_PER_DAY;
    return new MachineRoom(seed, day)
        .simulate(before, (int) Math.min(RUNS_PER_DAY, allRuns - before));
  }

  private List<Run> simulate(long before, int count) {
    List<Run> runs = new ArrayList<>();
    long[] submits =
        LongStream.generate(() -> opens + random.nextInt(DAY - 3600))
            .limit(count)
            .sorted()
            .toArray();
    for (int job = 0; runs.size() < count; job++) {
      int user = Math.min(random.nextInt(USERS), random.nextInt(USERS));
      boolean small = random.nextDouble() < SMALL_SHARE;
      int servers =
          small ? 1 : 1 << Math.min(5, (int) (-StrictMath.log(1 - random.nextDouble()) * 1.4));
      boolean rerun = runs.size() + 1 < count && random.nextDouble() < RERUN_CHANCE;
      long ready = submits[job];
      for (int attempt = 1; attempt <= (rerun ? 2 : 1); attempt++) {
        Ending ending = rerun && attempt == 1 ? Ending.RERUN : drawEnding();
        Run run =
            place(1 + before + job, attempt, user, submits[job], ready, small, servers, ending);
        runs.add(run);
        ready = run.end();
      }
    }
    return runs;
  }

  private Run place(
      long job,
      int attempt,
      int user,
      long submit,
      long ready,
      boolean small,
      int count,
      Ending ending) {
    long[] free = small ? laneFree : serverFree;
    int[] taken = soonestFree(free, count);
    long closes = opens + DAY;
    long start = Math.min(closes, Math.max(ready + 1 + random.nextInt(30), free[taken[count - 1]]));
    long length =
        (long)
            Math.min(LONGEST_SECONDS, MEDIAN_SECONDS * StrictMath.exp(1.4 * random.nextGaussian()));
    long end = Math.min(closes, start + length);
    Arrays.stream(taken).forEach(place -> free[place] = end);

    int[] servers =
        Arrays.stream(taken)
            .map(place -> small ? place / LANES : SHARED_SERVERS + place)
            .sorted()
            .toArray();
    int coresEach = small ? 1 + random.nextInt(LANE_CORES) : CORES;
    double utilisation = 1 - 0.12 * (user % 7) * random.nextDouble();
    long cpuSeconds = (long) (utilisation * (end - start) * coresEach * count);
    int lane = small ? taken[0] % LANES : 0;
    return new Run(
        job, attempt, user, submit, start, end, servers, lane, coresEach, cpuSeconds, ending);
  }

  /** The places that are free first, in that order. */
  private static int[] soonestFree(long[] free, int count) {
    int[] taken = new int[count];
    BitSet gone = new BitSet();
    for (int i = 0; i < count; i++) {
      taken[i] = gone.nextClearBit(0);
      for (int place = 0; place < free.length; place++) {
        taken[i] = free[place] < free[taken[i]] && !gone.get(place) ? place : taken[i];
      }
      gone.set(taken[i]);
    }
    return taken;
  }

  private Ending drawEnding() {
    double draw = random.nextDouble();
    return draw < 0.08 ? Ending.FAIL : draw < 0.13 ? Ending.KILL : Ending.FINISH;
  }
}
