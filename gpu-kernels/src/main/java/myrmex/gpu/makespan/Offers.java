package myrmex.gpu.makespan;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The {@link Pairs} as the machines see them in an {@link Auction}: grouped by machine.
 *
 * @param first where each machine's group starts
 * @param task of each offer
 * @param time of each offer
 * @param place the offer that each pair is
 */
record Offers(int[] first, int[] task, int[] time, int[] place) {
  static Offers of(Pairs pairs) {
    int[] first = new int[pairs.machines() + 1];
    for (int machine : pairs.machine()) {
      first[machine + 1]++;
    }
    Arrays.parallelPrefix(first, Integer::sum);
    Offers offers =
        new Offers(first, new int[pairs.count()], new int[pairs.count()], new int[pairs.count()]);
    int[] next = first.clone();
    for (int task = 0; task < pairs.tasks(); task++) {
      for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
        int offer = next[pairs.machine()[pair]]++;
        offers.task[offer] = task;
        offers.time[offer] = pairs.time()[pair];
        offers.place[pair] = offer;
      }
    }
    return offers;
  }

  /** A value for each pair, in the order of the offers. */
  int[] arrange(int[] ofPair) {
    int[] ofOffer = new int[ofPair.length];
    for (int pair = 0; pair < ofPair.length; pair++) {
      ofOffer[place[pair]] = ofPair[pair];
    }
    return ofOffer;
  }

  int longestGroup() {
    return IntStream.range(1, first.length).map(j -> first[j] - first[j - 1]).max().orElseThrow();
  }
}
