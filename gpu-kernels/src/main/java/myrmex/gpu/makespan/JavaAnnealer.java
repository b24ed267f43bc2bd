package myrmex.gpu.makespan;

import static myrmex.gpu.makespan.JavaConstruction.overload;
import static myrmex.gpu.makespan.PairRecords.COST;
import static myrmex.gpu.makespan.PairRecords.MACHINE;
import static myrmex.gpu.makespan.PairRecords.SIZE;
import static myrmex.gpu.makespan.PairRecords.TASK;
import static myrmex.gpu.makespan.PairRecords.TIME;

import java.util.Arrays;
import myrmex.gpu.ant.CounterRandom;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Costs;

/**
 * One ant's annealing on the CPU: the twin of {@code annealing.cu}, function for function. Where a
 * warp weighs 32 proposals and applies the first that is accepted, this weighs the same ones in
 * order.
 */
final class JavaAnnealer implements JavaAnts.Walker {
  /** Copying the best schedule costs a pass over the tasks, so copies are spaced out. */
  private static final int TASKS_PER_STEP_OF_COPY = 16;

  private static final int REFILL_BITS = 3;
  private static final int REJECTED = -1;

  private final JavaConstruction ant;

  /** The records of the proposals, in their order. */
  private final int[] offers;

  private final int costShift;
  private final Costs costs;
  private final Annealing annealing;

  private final int[] choice;
  private final int[] held;
  private final long[] excess;
  private final long[] surcharge;
  private final int[] bestChoice;
  private long bestScore;

  /** The largest excess that a better schedule can have. */
  private long limit;

  private int machinesOverLimit;

  /** The sum of rate times load; 0 if the score is the makespan. */
  private long spent;

  private long nextCopyStep;

  JavaAnnealer(JavaConstruction ant, int[] offers, Costs costs, Annealing annealing) {
    this.ant = ant;
    this.offers = offers;
    this.costShift = costs.costShift();
    this.costs = costs;
    this.annealing = annealing;
    this.choice = ant.choice;
    this.held = ant.held;
    this.excess = ant.excess;
    this.bestChoice = new int[choice.length];
    this.surcharge = new long[excess.length];
  }

  @Override
  public long walk(int number, long key) {
    ant.build(number, key);
    Arrays.setAll(surcharge, machine -> costs.surcharge()[machine]);
    rememberBest(0);
    anneal(CounterRandom.bits(key, 2));
    return bestScore;
  }

  @Override
  public int[] result() {
    return bestChoice.clone();
  }

  private void anneal(long key) {
    long temperature = annealing.temperature();
    for (long step = 0; step < annealing.steps(); ) {
      int length = (int) Math.min(annealing.sweep(), annealing.steps() - step);
      sweep(key, step, length, temperature);
      step += length;
      temperature = (temperature * annealing.cooling()) >> 30;
      adjustSurcharges();
    }
    if (beatsBest()) {
      rememberBest(annealing.steps());
    }
  }

  private void sweep(long key, long start, int length, long temperature) {
    for (int i = 0; i < length; i++) {
      long bits = CounterRandom.bits(key, start + i);
      int move = SIZE * CounterRandom.below(bits >>> 32, offers.length / SIZE);
      int middle = held[SIZE * offers[move + TASK] + MACHINE];
      if (middle != offers[move + MACHINE]) {
        int draw = CounterRandom.EXPONENTIAL[(int) bits & (CounterRandom.LEVELS - 1)];
        int refill = weigh(move, middle, bits, CounterRandom.scaled(temperature, draw));
        if (refill != REJECTED) {
          accept(move, refill, start + i);
        }
      }
    }
  }

  /**
   * The hot loop. It weighs a move alone, and with each of a few refills of the machine that the
   * task leaves. Masks stand in for branches that no processor could predict.
   *
   * @return the best refill; the move itself if it is best alone; or {@link #REJECTED}
   */
  private int weigh(int move, int middle, long bits, long allowance) {
    int[] offers = this.offers;
    int[] held = this.held;
    int task = SIZE * offers[move + TASK];
    int to = offers[move + MACHINE];
    int arrives = offers[move + TIME];
    long middleExcess = excess[middle] - held[task + TIME];
    long middleSurcharge = surcharge[middle];
    long alone =
        ((offers[move + COST] - allowance - held[task + COST]) << costShift)
            + surcharge[to] * overload(excess[to], arrives)
            - middleSurcharge * overload(middleExcess, held[task + TIME]);

    int group = annealing.firstProposal()[middle];
    int starts = annealing.firstProposal()[middle + 1] - group - Annealing.REFILLS + 1;
    int window = SIZE * (group + CounterRandom.below(bits & 0xFFFFFFFFL, starts));
    long lowest = 0; // An energy, with the refill's number from 1 in its low bits.
    for (int i = 0; i < Annealing.REFILLS; i++) {
      int refill = window + SIZE * i;
      int other = SIZE * offers[refill + TASK];
      int source = held[other + MACHINE];
      int leaves = held[other + TIME];
      long sourceExcess = excess[source] + (arrives & ~differ(source, to)) - leaves;
      long energy =
          ((long) (offers[refill + COST] - held[other + COST]) << costShift)
              + middleSurcharge * overload(middleExcess, offers[refill + TIME])
              - surcharge[source] * overload(sourceExcess, leaves);
      long rise = (energy << REFILL_BITS) + i + 1 - lowest;
      lowest += rise & (rise >> 63) & differ(source, middle);
    }
    if (alone + (lowest >> REFILL_BITS) >= 0) {
      return REJECTED;
    }
    int number = (int) lowest & ((1 << REFILL_BITS) - 1);
    return number == 0 ? move : window + SIZE * (number - 1);
  }

  private void accept(int move, int refill, long step) {
    moveTo(move);
    if (refill != move) {
      moveTo(refill);
    }
    if (beatsBest() && step >= nextCopyStep) {
      rememberBest(step);
    }
  }

  /** All ones if two machines differ, and zero if they are the same. */
  private static int differ(int machine, int other) {
    return -(machine ^ other) >> 31;
  }

  private void moveTo(int offer) {
    int task = offers[offer + TASK];
    addLoad(held[SIZE * task + MACHINE], -held[SIZE * task + TIME]);
    addLoad(offers[offer + MACHINE], offers[offer + TIME]);
    System.arraycopy(offers, offer, held, SIZE * task, SIZE);
    choice[task] = annealing.proposals()[offer / SIZE];
  }

  private void addLoad(int machine, int time) {
    machinesOverLimit -= excess[machine] > limit ? 1 : 0;
    excess[machine] += time;
    machinesOverLimit += excess[machine] > limit ? 1 : 0;
    if (costs.rate().length > 0) {
      spent += (long) costs.rate()[machine] * time;
    }
  }

  private boolean beatsBest() {
    return machinesOverLimit == 0 && spent < bestScore;
  }

  private void rememberBest(long step) {
    System.arraycopy(choice, 0, bestChoice, 0, choice.length);
    long highest = Long.MIN_VALUE;
    for (long machineExcess : excess) {
      highest = Math.max(highest, machineExcess);
    }
    boolean priced = costs.rate().length > 0;
    boolean onTime = priced && highest <= 0;
    limit = onTime ? 0 : highest - 1;
    machinesOverLimit = 0;
    spent = 0;
    for (int machine = 0; machine < excess.length; machine++) {
      machinesOverLimit += excess[machine] > limit ? 1 : 0;
      spent += priced ? costs.rate()[machine] * (excess[machine] + costs.target()) : 0;
    }
    bestScore = onTime ? spent : (priced ? Costs.LATE : 0) + highest + costs.target();
    nextCopyStep = step + choice.length / TASKS_PER_STEP_OF_COPY;
  }

  private void adjustSurcharges() {
    for (int machine = 0; machine < excess.length; machine++) {
      long now = surcharge[machine];
      surcharge[machine] =
          excess[machine] > 0
              ? Math.min(Costs.HIGHEST_SURCHARGE, now + ((now * costs.rise()) >> 16))
              : Math.max(costs.surcharge()[machine] >> 3, now - ((now * costs.fall()) >> 16));
    }
  }
}
