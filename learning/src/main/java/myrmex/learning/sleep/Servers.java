package myrmex.learning.sleep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The servers of a room at one instant: what they hold, and whether they sleep. A server that holds
 * nothing is idle, waking or asleep. The sets that this returns are for reading.
 */
public final class Servers {
  private static final int DAY_S = 86_400;

  private final Site site;
  private final Heat heat;
  private final int cores;
  private final int[] free;
  private final int[] readyS;
  private final int[] emptySinceS;
  private final int[] cycles;
  private final int[][] latestSleepsS;
  private final List<List<Run.Part>> parts = new ArrayList<>();
  private final BitSet idle = new BitSet();
  private final BitSet waking = new BitSet();
  private final BitSet asleep = new BitSet();
  private final BitSet[] withFreeCores;
  private int nowS;
  private int nextReadyS = Integer.MAX_VALUE;
  private int freeCores;
  private int spares;

  /** All of them are idle, with the supply so far above that of the telemetry. */
  public Servers(Site site, int nowS, double offsetC) {
    this.site = site;
    this.heat = new Heat(site, offsetC);
    this.cores = site.coresPerServer();
    this.nowS = nowS;
    this.free = filled(cores);
    this.readyS = filled(nowS);
    this.emptySinceS = filled(nowS);
    this.cycles = filled(0);
    this.latestSleepsS = new int[site.servers()][site.assumed().cyclesPerDay()];
    this.withFreeCores =
        IntStream.range(0, cores).mapToObj(left -> new BitSet()).toArray(BitSet[]::new);
    this.freeCores = cores * site.servers();
    this.spares = site.servers();
    idle.set(0, site.servers());
    IntStream.range(0, site.servers()).forEach(server -> parts.add(new ArrayList<>(2)));
  }

  private int[] filled(int value) {
    int[] values = new int[site.servers()];
    Arrays.fill(values, value);
    return values;
  }

  public Site site() {
    return site;
  }

  public Heat heat() {
    return heat;
  }

  public int nowS() {
    return nowS;
  }

  public BitSet idle() {
    return idle;
  }

  public BitSet waking() {
    return waking;
  }

  public BitSet asleep() {
    return asleep;
  }

  /** The servers that hold a job and have exactly so many cores left. */
  public BitSet withFreeCores(int left) {
    return withFreeCores[left];
  }

  /** How many are idle or waking. */
  public int spares() {
    return spares;
  }

  /** The share of the servers that hold a job. */
  public double fullness() {
    return 1 - (double) (spares + asleep.cardinality()) / free.length;
  }

  public int freeCores(int server) {
    return free[server];
  }

  /** Those of sleeping servers too. */
  public int freeCores() {
    return freeCores;
  }

  public boolean isEmpty(int server) {
    return free[server] == cores;
  }

  public int mostFreeCores() {
    if (spares > 0 || !asleep.isEmpty()) {
      return cores;
    }
    int most = cores - 1;
    while (most > 0 && withFreeCores[most].isEmpty()) {
      most--;
    }
    return most;
  }

  public List<Run.Part> parts(int server) {
    return parts.get(server);
  }

  /** When an empty server's last job ended, or else when it became ready. */
  public int emptySinceS(int server) {
    return emptySinceS[server];
  }

  /** How often it has gone to sleep. */
  public int cycles(int server) {
    return cycles[server];
  }

  /**
   * When it could start a job that it is given now. One that would pass the limit on CPU
   * temperature at the present supply also waits for colder air.
   */
  public int readyS(int server) {
    if (!asleep.get(server)) {
      return Math.max(nowS, readyS[server]);
    }
    int booted = Math.max(nowS, readyS[server]) + site.assumed().wakeS();
    double tooWarmC = heat.offsetC() - heat.steady().ceilingC(server);
    if (tooWarmC <= 0) {
      return booted;
    }
    int steps = (int) Math.ceil(tooWarmC / site.assumed().supplyStepC());
    return Math.max(booted, (Math.floorDiv(nowS, Heat.STEP_S) + steps) * Heat.STEP_S);
  }

  /** For how long its daily limit on cycles would keep it awake. */
  public int sleeplessS(int server) {
    int[] latest = latestSleepsS[server];
    if (latest.length == 0) {
      return DAY_S;
    }
    return cycles[server] < latest.length
        ? 0
        : Math.max(0, latest[cycles[server] % latest.length] + DAY_S - nowS);
  }

  /** Whether it is idle, and within its daily limit on cycles. */
  public boolean maySleep(int server) {
    return idle.get(server) && sleeplessS(server) == 0;
  }

  /** Puts a server to sleep, if it {@link #maySleep}. */
  public void sleep(int server) {
    if (!maySleep(server)) {
      return;
    }
    latestSleepsS[server][cycles[server]++ % latestSleepsS[server].length] = nowS;
    idle.clear(server);
    asleep.set(server);
    spares--;
    readyS[server] = nowS + site.assumed().suspendS();
    heat.spend(
        server, (heat.powerW(server) - site.assumed().asleepW()) * site.assumed().suspendS());
    heat.setAsleep(server, true);
  }

  /** Starts to wake a server that sleeps. */
  public void wake(int server) {
    if (!asleep.get(server)) {
      throw new IllegalStateException("server " + server + " is awake");
    }
    int suspendingS = Math.max(0, readyS[server] - nowS);
    readyS[server] = readyS(server);
    asleep.clear(server);
    waking.set(server);
    spares++;
    nextReadyS = Math.min(nextReadyS, readyS[server]);
    heat.setAsleep(server, false);
    // The rest of a suspension has been paid for.
    double paidJ = (heat.powerW(server) - site.assumed().asleepW()) * suspendingS;
    heat.spend(server, 3600 * site.assumed().cycleWh() - paidJ);
  }

  /** Gives a run some cores of a server, which is woken if need be. */
  public void allocate(Run run, int server, int taken) {
    if (server < 0
        || server >= free.length
        || taken < 1
        || taken > Math.min(free[server], run.coresLeft())) {
      throw new IllegalStateException(
          "the policy chose server %d, which has no room for %d cores".formatted(server, taken));
    }
    if (asleep.get(server)) {
      wake(server);
    }
    parts.get(server).add(run.add(server, taken, readyS[server]));
    changeFree(server, -taken);
  }

  /** Sets the load that a run puts on its servers. */
  public void load(Run run, double utilisation) {
    run.setUtilisation(utilisation);
    run.parts().forEach(part -> updateLoad(part.server()));
  }

  void release(Run run) {
    for (Run.Part part : run.parts()) {
      parts.get(part.server()).remove(part);
      changeFree(part.server(), part.cores());
      updateLoad(part.server());
    }
  }

  private void updateLoad(int server) {
    double busyCores = 0;
    for (Run.Part part : parts.get(server)) {
      busyCores += part.cores() * part.run().utilisation();
    }
    heat.setLoad(server, busyCores / cores);
  }

  private void changeFree(int server, int change) {
    if (isEmpty(server)) {
      idle.clear(server);
      waking.clear(server);
      spares--;
    } else {
      withFreeCores[free[server]].clear(server);
    }
    free[server] += change;
    freeCores += change;
    if (isEmpty(server)) {
      idle.set(server);
      emptySinceS[server] = nowS;
      spares++;
    } else {
      withFreeCores[free[server]].set(server);
    }
  }

  /** Lets time pass. */
  public void advanceTo(int timeS) {
    heat.pass(timeS - nowS);
    nowS = timeS;
    if (nowS < nextReadyS) {
      return;
    }
    nextReadyS = Integer.MAX_VALUE;
    for (int server = waking.nextSetBit(0); server >= 0; server = waking.nextSetBit(server + 1)) {
      if (readyS[server] <= nowS) {
        waking.clear(server);
        idle.set(server);
        emptySinceS[server] = readyS[server];
      } else {
        nextReadyS = Math.min(nextReadyS, readyS[server]);
      }
    }
  }
}
