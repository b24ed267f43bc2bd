package myrmex.gpu.shared;

import static myrmex.gpu.shared.Crew.ONE;
import static myrmex.gpu.shared.Crew.ONE_BITS;

/**
 * Fills a VM from the pool, instant by instant. Each list offers its first task that can still end
 * in time, and the VM starts the offer with the best score: what the task earns, plus an estimate
 * of what the room beside it will earn. Every refill draws its own weights.
 */
final class Refill {
  /** The score of a full VM. */
  private static final int FULL = 1 << 18;

  /** Spare room is thought to earn from this share of a full VM's rate up to a tenth more. */
  private static final int TRUST = 3500;

  private static final int TRUST_RANGE = 400;

  /** The most that a list's attraction is off by. */
  private static final int NOISE = 400;

  /** The most that a task gains for taking the whole horizon. */
  private static final int LENGTH = 1024;

  /** Half of the refills pass over up to so many offers in 256. */
  private static final int SKIP = 32;

  private final Crew crew;
  private final VmRun run;
  private final Pool pool;
  private final Draws draws;

  // For each slot: a list that had an offer when the refill began.
  private final int[] offer = new int[Crew.MOST_LISTS];
  private final int[] listEnd = new int[Crew.MOST_LISTS];
  private final int[] attraction = new int[Crew.MOST_LISTS];
  private final int[] cpu = new int[Crew.MOST_LISTS];
  private final int[] memory = new int[Crew.MOST_LISTS];

  /** Scores have the slot in their lowest eight bits, so that one maximum finds both. */
  private final int[] gain = new int[Crew.MOST_LISTS];

  private final int[] cpuScore = new int[Crew.MOST_LISTS];
  private final int[] memoryScore = new int[Crew.MOST_LISTS];
  private int slots;

  // Scores for a unit of a resource, times 2^32. Room earns its rent, and more where both
  // resources are left in the VM's own proportion.
  private long cpuRent;
  private long memoryRent;
  private long cpuBalance;
  private long memoryBalance;
  private int length;

  Refill(Crew crew, VmRun run, Pool pool, Draws draws) {
    this.crew = crew;
    this.run = run;
    this.pool = pool;
    this.draws = draws;
  }

  /** Fills the run's VM from its present time on, and returns the steps that took. */
  int fill() {
    drawWeights();
    int noise = draws.below(NOISE + 1);
    int skip = draws.chance(128) ? draws.below(SKIP + 1) : 0;
    slots = 0;
    int list = 0;
    for (int task = pool.from(0); task < crew.tasks(); task = pool.from(crew.lists[list + 1])) {
      while (crew.lists[list + 1] <= task) {
        list++;
      }
      listEnd[slots] = crew.lists[list + 1];
      attraction[slots] =
          crew.attraction[run.vm * crew.listCount() + list] + draws.below(2 * noise + 1) - noise;
      slots += offerFrom(slots, task) ? 1 : 0;
    }
    int steps = slots / 2;
    for (int offers = slots; offers > 0; ) {
      int slot = bestSlot();
      if (slot >= 0) {
        steps++;
        int task = offer[slot];
        if (run.isInTime(task) && !(skip > 0 && draws.chance(skip))) {
          pool.remove(task);
          run.start(task);
        }
        offers -= offerFrom(slot, task + 1) ? 0 : 1;
      } else if (!run.waitForEnd()) {
        break;
      }
    }
    return steps;
  }

  private void drawWeights() {
    long room = (long) (FULL >> ONE_BITS) * (TRUST + draws.below(TRUST_RANGE + 1));
    long balanced = (room * draws.below(ONE + 1)) >> ONE_BITS;
    long forCpu = ((room - balanced) * crew.cpuPart[run.vm]) >> ONE_BITS;
    cpuRent = (forCpu << 32) / crew.vmCpu[run.vm];
    memoryRent = ((room - balanced - forCpu) << 32) / crew.vmMemory[run.vm];
    cpuBalance = (balanced << 32) / crew.vmCpu[run.vm];
    memoryBalance = (balanced << 32) / crew.vmMemory[run.vm];
    length = draws.below(LENGTH + 1);
  }

  /** Of the offers that have room; -1 if none has. It has no branch, so Java makes it vectors. */
  private int bestSlot() {
    int freeCpu = run.freeCpu;
    int freeMemory = run.freeMemory;
    int cpuLeft = score(freeCpu * cpuBalance);
    int memoryLeft = score(freeMemory * memoryBalance);
    int best = -1;
    for (int slot = 0; slot < slots; slot++) {
      int misfit = ((freeCpu - cpu[slot]) | (freeMemory - memory[slot])) >> 31;
      int balanced = Math.min(cpuLeft - cpuScore[slot], memoryLeft - memoryScore[slot]);
      best = Math.max(best, (gain[slot] + balanced) | misfit);
    }
    return best < 0 ? -1 : best & 255;
  }

  private static int score(long fine) {
    return (int) (fine >> 32) << 8;
  }

  /** Makes the list's next offer; false if it has none. */
  private boolean offerFrom(int slot, int from) {
    int task = pool.from(from);
    while (task < listEnd[slot] && !run.isInTime(task)) {
      task = pool.from(task + 1);
    }
    if (task >= listEnd[slot]) {
      cpu[slot] = Crew.WHOLE;
      return false;
    }
    int time = run.time(task);
    long pace = crew.pace[run.vm];
    long earns = Math.min(8 * pace, pool.value(task) / time) * FULL / pace;
    earns = (earns * (attraction[slot] + (long) length * time / crew.horizon[run.vm])) >> ONE_BITS;
    offer[slot] = task;
    cpu[slot] = run.cpu(task);
    memory[slot] = run.memory(task);
    gain[slot] =
        ((((int) earns + FULL) << 8) - score(cpu[slot] * cpuRent + memory[slot] * memoryRent))
            | slot;
    cpuScore[slot] = score(cpu[slot] * cpuBalance);
    memoryScore[slot] = score(memory[slot] * memoryBalance);
    return true;
  }
}
