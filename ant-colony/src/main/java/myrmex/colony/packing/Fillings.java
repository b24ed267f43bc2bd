package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.gpu.packing.Weights;

/**
 * Lists the ways to fill one host, where hosts are of one type and hold few bundles each. It leaves
 * out a filling that wastes more than all hosts together have to spare.
 */
final class Fillings {
  private static final int PROBES = 256;

  /** Three dimensions share a long. The top bit of each stays set unless a subtraction passes 0. */
  private static final int BITS = 21;

  private static final long GUARDS = (1L << (BITS - 1)) * (1 + (1L << BITS) + (1L << (2 * BITS)));

  /** As many comparisons take as long as it does to visit a filling. */
  private static final int WORK_OF_VISIT = 12;

  private final Weights weights;
  private final int longest;
  private final long hostVolume;
  private final int words;
  private final long[] packed;
  private final long[] volume;
  private final long[] spare;

  /** The least that any bundle needs in each dimension. */
  private final long[] smallest;

  /**
   * At each depth: the room that is left, the bundles that fit it from the largest, and the one
   * that was taken.
   */
  private final long[][] room;

  private final int[][] fitting;
  private final int[] taken;

  private final List<int[]> kept = new ArrayList<>();
  private long[] keptVolumes = {};
  private long leastVolume;
  private long work;
  private int[] mostValuable = {};
  private double highestValue;

  /** For a placement on so many hosts, of which none holds more than {@code longest} bundles. */
  Fillings(Weights weights, int hosts, int longest) {
    this.longest = longest;
    this.weights = weights;
    int series = weights.series();
    int[] capacity = weights.capacities().get(0);
    words = (capacity.length + 2) / 3;
    packed = new long[series * words];
    volume = new long[series];
    long[] left = Arrays.stream(capacity).mapToLong(size -> (long) size * hosts).toArray();
    int[] least = capacity.clone();
    for (int one = 0; one < series; one++) {
      int[] own = weights.ofSeries().get(one);
      System.arraycopy(pack(own, 0), 0, packed, one * words, words);
      for (int d = 0; d < own.length; d++) {
        volume[one] += own[d];
        left[d] -= own[d];
        least[d] = Math.min(least[d], own[d]);
      }
    }
    smallest = pack(least, 0);
    spare =
        pack(
            Arrays.stream(left)
                .mapToInt(all -> (int) Math.max(0, Math.min(all, Weights.LARGEST_CAPACITY)))
                .toArray(),
            GUARDS);
    room = new long[series + 1][];
    fitting = new int[series + 1][];
    taken = new int[series];
    room[0] = pack(capacity, GUARDS);
    fitting[0] = QuantisedDemands.descendingOrder(Arrays.stream(volume).asDoubleStream().toArray());
    hostVolume = Arrays.stream(capacity).asLongStream().sum();
    leastVolume = hostVolume - Arrays.stream(left).sum();
  }

  private long[] pack(int[] values, long guards) {
    long[] all = new long[words];
    Arrays.fill(all, guards);
    for (int d = 0; d < values.length; d++) {
      all[d / 3] += (long) values[d] << (d % 3 * BITS);
    }
    return all;
  }

  /** The comparisons that {@link #list} takes, by Knuth's estimate from random paths. */
  double expectedWork(SplittableRandom random) {
    double sum = 0;
    for (int probe = 0; probe < PROBES; probe++) {
      double paths = 1;
      int count = fitting[0].length;
      long filled = 0;
      for (int depth = 0; count > 0; depth++) {
        int large = largeEnough(depth, count, filled);
        if (large == 0) {
          break;
        }
        paths *= large;
        long before = work;
        count = take(depth, random.nextInt(large), count, filled);
        filled += volume[taken[depth]];
        sum += paths * (work - before);
      }
    }
    return sum / PROBES;
  }

  /**
   * It stops early if it has made so many comparisons.
   *
   * @param mostKept whenever it has so many, it keeps the fuller half
   */
  List<int[]> list(long mostWork, int mostKept) {
    keptVolumes = new long[mostKept];
    work = 0;
    visit(0, fitting[0].length, 0, mostWork);
    return kept;
  }

  /** Whether all hosts together have under a tenth of one to spare. */
  boolean isTight() {
    return leastVolume > 0.9 * hostVolume;
  }

  long work() {
    return work;
  }

  private void visit(int depth, int count, long filled, long mostWork) {
    int large = largeEnough(depth, count, filled);
    for (int place = 0; place < large && work < mostWork; place++) {
      int next = take(depth, place, count, filled);
      long fuller = filled + volume[taken[depth]];
      if (next > 0) {
        visit(depth + 1, next, fuller, mostWork);
      } else if (fuller >= leastVolume && wastesLittle(room[depth + 1])) {
        keep(Arrays.copyOf(taken, depth + 1), fuller);
      }
    }
  }

  /**
   * The best filling with the first of these bundles, which are from the largest, that it meets in
   * so many comparisons.
   */
  int[] mostValuable(IntList bundles, double[] value, long comparisons) {
    bundles.getElements(0, fitting[0], 0, bundles.size());
    highestValue = -1;
    seek(0, 0, bundles.size(), 0, 0, value, work + comparisons);
    return mostValuable;
  }

  private void seek(
      int depth, int place, int count, long filled, double worth, double[] value, long mostWork) {
    int next = take(depth, place, count, filled);
    double more = worth + value[taken[depth]];
    if (more > highestValue) {
      highestValue = more;
      mostValuable = Arrays.copyOf(taken, depth + 1);
    }
    for (int other = 0; other < next && (other == 0 || work < mostWork); other++) {
      seek(depth + 1, other, next, filled + volume[taken[depth]], more, value, mostWork);
    }
  }

  /** How many of the fitting bundles can lead to a filling that is full enough. */
  private int largeEnough(int depth, int count, long filled) {
    return firstUnder(fitting[depth], 0, count, (leastVolume - filled) / (longest - depth));
  }

  private int firstUnder(int[] bundles, int first, int end, long bound) {
    int low = first;
    for (int high = end; low < high; ) {
      int middle = (low + high) >>> 1;
      if (volume[bundles[middle]] < bound) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** Takes one of the fitting bundles. Returns how many of those after it still fit. */
  private int take(int depth, int place, int count, long filled) {
    if (room[depth + 1] == null) {
      room[depth + 1] = new long[words];
      fitting[depth + 1] = new int[taken.length];
    }
    int[] from = fitting[depth];
    long[] left = room[depth + 1];
    taken[depth] = from[place];
    long open = GUARDS;
    for (int word = 0; word < words; word++) {
      left[word] = room[depth][word] - packed[from[place] * words + word];
      open &= left[word] - smallest[word];
    }
    work += WORK_OF_VISIT + words;
    if (open != GUARDS || depth + 1 == longest) {
      return 0;
    }
    long fuller = filled + volume[from[place]];
    int first = firstUnder(from, place + 1, count, hostVolume - fuller + 1);
    int end = depth + 2 == longest ? firstUnder(from, first, count, leastVolume - fuller) : count;
    work += WORK_OF_VISIT + end - first;
    int[] to = fitting[depth + 1];
    int found = sift(from, first, end, to, left[0], 0);
    for (int word = 1; word < words && found > 0; word++) {
      work += found;
      found = sift(to, 0, found, to, left[word], word);
    }
    return weights.most().length == 0 ? found : withinLimits(to, found, depth + 1);
  }

  /** Without a branch, since none could be predicted. */
  private int sift(int[] from, int first, int end, int[] to, long left, int word) {
    int found = 0;
    for (int place = first; place < end; place++) {
      int one = from[place];
      to[found] = one;
      found += (int) (((~(left - packed[one * words + word]) & GUARDS) - 1) >>> 63);
    }
    return found;
  }

  private int withinLimits(int[] bundles, int count, int depth) {
    int found = 0;
    for (int place = 0; place < count; place++) {
      boolean within = true;
      for (int limit : weights.limitsOf().get(bundles[place])) {
        int times = weights.timesUnder(limit, bundles[place]);
        for (int before = 0; before < depth; before++) {
          times += weights.timesUnder(limit, taken[before]);
        }
        within &= times <= weights.most()[limit];
        work += WORK_OF_VISIT;
      }
      bundles[found] = bundles[place];
      found += within ? 1 : 0;
    }
    return found;
  }

  private boolean wastesLittle(long[] left) {
    long open = GUARDS;
    for (int word = 0; word < words; word++) {
      open &= spare[word] - (left[word] & ~GUARDS);
    }
    return open == GUARDS;
  }

  private void keep(int[] filling, long filled) {
    keptVolumes[kept.size()] = filled;
    kept.add(filling);
    if (kept.size() == keptVolumes.length) {
      keepFullerHalf();
    }
  }

  /** By the median of a sample. Ties stay too, as long as a quarter of the room is freed. */
  private void keepFullerHalf() {
    long[] sample = new long[PROBES];
    Arrays.setAll(sample, place -> keptVolumes[place * keptVolumes.length / PROBES]);
    Arrays.sort(sample);
    long median = sample[PROBES / 2];
    leastVolume = median + 1;
    int count = 0;
    for (int place = 0; place < keptVolumes.length && count < keptVolumes.length * 3 / 4; place++) {
      if (keptVolumes[place] >= median) {
        keptVolumes[count] = keptVolumes[place];
        kept.set(count++, kept.get(place));
      }
    }
    kept.subList(count, kept.size()).clear();
  }
}
