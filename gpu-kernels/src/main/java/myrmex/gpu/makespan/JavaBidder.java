package myrmex.gpu.makespan;

import static myrmex.gpu.makespan.CoreKnapsack.MOST_ITEMS;
import static myrmex.gpu.makespan.CoreKnapsack.RATIO_BITS;

import java.util.Arrays;
import myrmex.gpu.ant.CounterRandom;

/** One ant's {@link Auction} on the CPU: the twin of {@code auction.cu}, function for function. */
final class JavaBidder implements JavaAnts.Walker {
  /** A machine that nothing has disturbed bids again after this many sweeps. */
  private static final int REST = 64;

  private static final int DISTURBED = 0;
  private static final int LEAST_AMBITION = Generation.ONE / 100;
  private static final int MOST_AMBITION = Generation.ONE / 2;

  private final JavaConstruction ant;
  private final Pairs pairs;
  private final Offers offers;
  private final Auction auction;
  private final CoreKnapsack knapsack = new CoreKnapsack();

  /** Of each offer. */
  private final int[] trailBias;

  private final int[] price;

  /** How many machines hold each task. */
  private final int[] holders;

  /** For each offer, 1 if the machine holds the task. */
  private final byte[] held;

  /** What a unit of each machine's time is worth, as a ratio of the knapsack. */
  private final int[] rate;

  /** How far each machine's set falls short of the best that its rate allows. */
  private final int[] shortfall;

  /** The sweep in which each machine bids next. */
  private final long[] nextBid;

  private final long[] load;
  private final int[] margin;
  private final int[] core;
  private long trial;
  private long bonus;
  private long steps;
  private long sweep;
  private long makespan;
  private long highest;
  private long ambition;

  JavaBidder(JavaConstruction ant, Pairs pairs, Offers offers, int[] trailBias, Auction auction) {
    this.ant = ant;
    this.trailBias = trailBias;
    this.pairs = pairs;
    this.offers = offers;
    this.auction = auction;
    this.price = new int[pairs.tasks()];
    this.holders = new int[pairs.tasks()];
    this.held = new byte[pairs.count()];
    this.rate = new int[pairs.machines()];
    this.shortfall = new int[pairs.machines()];
    this.nextBid = new long[pairs.machines()];
    this.load = new long[pairs.machines()];
    this.margin = new int[offers.longestGroup() + 1];
    this.core = new int[offers.longestGroup() + 1];
  }

  @Override
  public int[] result() {
    int[] row = Arrays.copyOf(ant.choice, 2 * price.length);
    System.arraycopy(price, 0, row, price.length, price.length);
    return row;
  }

  @Override
  public long walk(int number, long key) {
    ant.build(number, key);
    long searchKey = CounterRandom.bits(key, 2);
    start(ant.choice, CounterRandom.bits(searchKey, 0));
    while (steps < auction.steps()
        && makespan > auction.trials().lowest()
        && !Thread.currentThread().isInterrupted()) {
      for (int machine = 0; machine < load.length; machine++) {
        if (nextBid[machine] <= sweep || load[machine] > trial) {
          bid(machine);
        }
      }
      endSweep(searchKey);
    }
    if (sweep > 0 && makespan > auction.trials().highest()) {
      collect();
    }
    return makespan;
  }

  private void endSweep(long key) {
    boolean allHeld = movePrices(CounterRandom.bits(key, ++sweep));
    bonus += (bonus * auction.bonus().growth()) >> 16;
    if (allHeld) {
      collect();
      highest = makespan - auction.trials().unit();
      aim(Math.min(MOST_AMBITION, ambition * 3 / 2));
      bonus = Math.max(auction.bonus().low(), Math.min(auction.bonus().high(), bonus - bonus / 8));
    } else if (bonus > auction.bonus().high()) {
      aim(ambition * 3 / 8);
      bonus = auction.bonus().low();
    }
  }

  private void start(int[] choice, long random) {
    System.arraycopy(auction.price(), 0, price, 0, price.length);
    Arrays.fill(holders, 1);
    Arrays.fill(held, (byte) 0);
    Arrays.fill(load, 0);
    Arrays.fill(nextBid, DISTURBED);
    long[] worth = new long[load.length];
    for (int task = 0; task < choice.length; task++) {
      int pair = choice[task];
      held[offers.place()[pair]] = 1;
      load[pairs.machine()[pair]] += pairs.time()[pair];
      worth[pairs.machine()[pair]] += price[task];
    }
    for (int machine = 0; machine < load.length; machine++) {
      rate[machine] =
          (int) Math.min(Integer.MAX_VALUE, (worth[machine] << RATIO_BITS) / (load[machine] + 1));
    }
    Auction.Bonus range = auction.bonus();
    bonus = range.low() + (((range.high() - range.low()) * (random & 0xFFFF)) >> 16);
    makespan = pairs.makespan(choice);
    highest = Math.min(auction.trials().highest(), makespan - auction.trials().unit());
    aim(CounterRandom.below(random >>> 32, auction.trials().ambition()));
    steps = 0;
    sweep = 0;
  }

  /** Sets the trial this fraction of the way from the highest to the lowest, in whole units. */
  private void aim(long fraction) {
    long unit = auction.trials().unit();
    ambition = Math.max(LEAST_AMBITION, fraction);
    trial = highest - (((highest - auction.trials().lowest()) / unit * ambition) >> 16) * unit;
  }

  private int worth(int offer) {
    int task = offers.task()[offer];
    int whole = (int) (bonus >> 16);
    return price[task] + trailBias[offer] + (holders[task] == held[offer] ? whole : -whole);
  }

  private void bid(int machine) {
    int first = offers.first()[machine];
    int count = offers.first()[machine + 1] - first;
    while (load[machine] > trial) {
      set(cheapestHeld(first, count), machine, 0);
    }
    long itsRate = rate[machine];
    long gap = weigh(first, count, itsRate) + (((trial - load[machine]) * itsRate) >> RATIO_BITS);
    shortfall[machine] = (int) Math.min(Integer.MAX_VALUE, gap);
    int items = chooseCore(count, shortfall[machine]);
    long before = 0;
    long capacity = trial - load[machine];
    for (int item = 0; item < items; item++) {
      int offer = first + core[item];
      knapsack.time[item] = offers.time()[offer];
      knapsack.worth[item] = Math.max(0, worth(offer));
      before |= (long) held[offer] << item;
      capacity += offers.time()[offer] & -held[offer];
    }
    long after = knapsack.solve(items, capacity, before);
    for (long changed = before ^ after; changed != 0; changed &= changed - 1) {
      int item = Long.numberOfTrailingZeros(changed);
      set(first + core[item], machine, (int) (after >> item & 1));
    }
    rate[machine] = (int) (knapsack.rate > 0 ? knapsack.rate : itsRate - (itsRate >> 5));
    nextBid[machine] = sweep + REST;
    steps += 4 + count / 8 + items + knapsack.statesSeen / 3;
  }

  /** The first of the held offers of the least worth. */
  private int cheapestHeld(int first, int count) {
    long lowest = Long.MAX_VALUE;
    for (int offer = first; offer < first + count; offer++) {
      if (held[offer] == 1) {
        lowest = Math.min(lowest, (long) worth(offer) << 32 | offer);
      }
    }
    steps += count / 16;
    return (int) lowest;
  }

  /**
   * Works out what the machine would lose, at its rate, by dropping each task that it holds or
   * taking each other one. That margin is negative where it would gain, and the sum of those gains
   * is returned.
   */
  private long weigh(int first, int count, long itsRate) {
    int[] task = offers.task();
    int[] time = offers.time();
    int whole = (int) (bonus >> 16);
    long gains = 0;
    for (int i = 0; i < count; i++) {
      int offer = first + i;
      int mine = held[offer];
      int contested = (mine - holders[task[offer]]) >> 31;
      long cost = (itsRate * time[offer]) >> RATIO_BITS;
      int surplus =
          price[task[offer]]
              + trailBias[offer]
              + whole
              - (2 * whole & contested)
              - (int) Math.min(1 << 30, cost);
      int its = time[offer] > trial ? Integer.MAX_VALUE : (surplus ^ (mine - 1)) + 1 - mine;
      margin[i] = its;
      gains -= its & its >> 31;
    }
    return gains;
  }

  /** Lists the offers with a margin under the limit, which falls until they are few enough. */
  private int chooseCore(int count, int limit) {
    while (true) {
      int items = 0;
      // Marking first and listing afterwards keeps each load independent of the store before it.
      for (int base = 0; base < count; base += Long.SIZE) {
        long marks = 0;
        for (int i = Math.min(count, base + Long.SIZE) - 1; i >= base; i--) {
          marks = 2 * marks + (((long) margin[i] - limit) >>> 63);
        }
        for (; marks != 0; marks &= marks - 1) {
          core[items++] = base + Long.numberOfTrailingZeros(marks);
        }
      }
      if (items <= MOST_ITEMS || limit <= 0) {
        return Math.min(items, MOST_ITEMS);
      }
      limit -= (limit >> 2) + 1;
    }
  }

  private void set(int offer, int machine, int holds) {
    int task = offers.task()[offer];
    int change = 2 * holds - 1;
    held[offer] = (byte) holds;
    load[machine] += (long) change * offers.time()[offer];
    holders[task] += change;
  }

  /** Tells whether every task is held. */
  private boolean movePrices(long key) {
    boolean allHeld = true;
    long most = ((bonus >> 16) * auction.bonus().increment()) >> 16;
    for (int task = 0; task < price.length; task++) {
      if (holders[task] != 1) {
        long move = 1L + CounterRandom.below(CounterRandom.bits(key, task) >>> 32, (int) most);
        long moved = price[task] + move * (1 - holders[task]);
        price[task] = (int) Math.max(1, Math.min(Auction.HIGHEST_PRICE, moved));
        allHeld &= holders[task] > 0;
        disturb(task);
      }
    }
    steps += 4 + price.length / 32;
    return allHeld;
  }

  /** Makes the machines bid again that might now take the task, or drop it. */
  private void disturb(int task) {
    long worth = price[task] + (bonus >> 16);
    for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
      int machine = pairs.machine()[pair];
      long cost = ((long) rate[machine] * pairs.time()[pair]) >> RATIO_BITS;
      if (holders[task] == 0
          ? cost - worth - trailBias[offers.place()[pair]] < shortfall[machine]
          : held[offers.place()[pair]] == 1) {
        nextBid[machine] = DISTURBED;
      }
    }
  }

  /**
   * Makes the ant's schedule from the machines' sets. A task goes to the first machine that holds
   * it, and if none does, to the first where it would end soonest.
   */
  private void collect() {
    for (int task = 0; task < price.length; task++) {
      long soonest = Long.MAX_VALUE;
      for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1] && soonest >= 0; pair++) {
        long end =
            held[offers.place()[pair]] == 1 ? -1 : load[pairs.machine()[pair]] + pairs.time()[pair];
        if (end < soonest) {
          soonest = end;
          ant.choice[task] = pair;
        }
      }
    }
    steps += pairs.count() / 16;
    makespan = pairs.makespan(ant.choice);
  }
}
