// A machine's choice among its few undecided tasks, by one warp. CoreKnapsack.java is its twin, and
// describes the method. Where that merges two lists in one pass, each lane here finds a state's
// place by bisection, and a scan then drops the same states.
#pragma once

#include "common.cuh"

constexpr int MOST_ITEMS = 64;
constexpr int MOST_STATES = 64;
constexpr int RATIO_BITS = 24;
constexpr i64 HIGHEST_RATIO = 0x7fffffff;
constexpr int ITEM_BITS = 6;
constexpr int LACK_BITS = 31;
constexpr i64 FULL = 1 << 30;

// In shared memory. Nothing in it outlasts one bid.
struct KnapsackArrays {
  int offer[MOST_ITEMS], time[MOST_ITEMS], worth[MOST_ITEMS];
  i64 order[MOST_ITEMS + 1];
  i64 states[2 * MOST_STATES], merged[2 * MOST_STATES];
  u64 sets[2 * MOST_STATES], merged_sets[2 * MOST_STATES];
};

class Knapsack {
 public:
  i64 rate = 0;
  int states_seen = 0;

  __device__ Knapsack(KnapsackArrays& arrays, int items) : arrays(arrays), items(items), lane(threadIdx.x) {}

  __device__ u64 solve(i64 capacity, u64 held) {
    sort();
    i64 held_worth = 0;
    for (int item = lane; item < items; item += WARP) held_worth += held >> item & 1 ? arrays.worth[item] : 0;
    least_lack = FULL - warp_sum(held_worth);
    best = held;
    i64 over = -capacity;
    i64 lack = FULL;
    u64 set = 0;
    int split = 0;
    for (int base = 0; split == base && base < items; base += WARP) {
      int item = base + lane < items ? item_at(base + lane) : -1;
      i64 weight = item < 0 ? 0 : arrays.time[item];
      for (int distance = 1; distance < WARP; distance *= 2) {
        i64 before = __shfl_up_sync(ALL_LANES, weight, distance);
        weight += lane >= distance ? before : 0;
      }
      bool fits = item >= 0 && over + weight <= 0;
      split += __popc(__ballot_sync(ALL_LANES, fits));
      over += warp_sum<i64>(fits ? arrays.time[item] : 0);
      lack -= warp_sum(fits ? arrays.worth[item] : 0);
      set += warp_sum<u64>(fits ? 1ULL << item : 0);
    }
    rate = ratio_at(split);
    if (lack < least_lack) {
      least_lack = lack;
      best = set;
    }
    if (lane == 0) {
      arrays.states[0] = over * (1LL << LACK_BITS) + lack;
      arrays.sets[0] = set;
    }
    __syncwarp();
    expand(split, lack + (over * rate >> RATIO_BITS));
    return best;
  }

 private:
  KnapsackArrays& arrays;
  const int items, lane;
  int count = 1;
  i64 least_lack = 0;
  u64 best = 0;

  __device__ int item_at(int place) const { return arrays.order[place] & ((1 << ITEM_BITS) - 1); }
  __device__ i64 ratio_at(int place) const { return arrays.order[place] >> ITEM_BITS; }

  // No two keys are equal, so an item's place is the number of higher keys.
  __device__ void sort() {
    i64* keys = arrays.merged;
    for (int item = lane; item < items; item += WARP) {
      i64 ratio = (u64(arrays.worth[item]) << RATIO_BITS) / u64(larger(1, arrays.time[item]));
      keys[item] = smaller(HIGHEST_RATIO, ratio) << ITEM_BITS | item;
    }
    __syncwarp();
    for (int item = lane; item < items; item += WARP) {
      int place = 0;
      for (int other = 0; other < items; other++) place += keys[other] > keys[item];
      arrays.order[place] = keys[item];
    }
    if (lane == 0) arrays.order[items] = 0;
    __syncwarp();
  }

  __device__ void expand(int split, i64 lack_if_divisible) {
    int in = split - 1;
    int out = split;
    for (int turn = 0; turn < items && count > 0 && count <= MOST_STATES; turn++) {
      bool adds = in < 0 || (out < items && turn % 2 == 0);
      int item = item_at(adds ? out++ : in--);
      i64 margin = arrays.worth[item] - (rate * arrays.time[item] >> RATIO_BITS);
      if (lack_if_divisible + larger(margin, -margin) < least_lack) {
        i64 change = (i64(arrays.time[item]) << LACK_BITS) - arrays.worth[item];
        states_seen += count;
        merge(adds ? change : -change, 1ULL << item);
        prune(ratio_at(out), in < 0 ? HIGHEST_RATIO : ratio_at(in));
      }
    }
  }

  __device__ int states_under(i64 limit) const {
    int low = 0;
    for (int high = count; low < high;) {
      int middle = (low + high) / 2;
      if (arrays.states[middle] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  // In a tie, the unchanged state comes first.
  __device__ void merge(i64 change, u64 bit) {
    for (int i = lane; i < 2 * count; i += WARP) {
      int from = i / 2;
      bool changed = i % 2;
      i64 state = arrays.states[from] + (changed ? change : 0);
      int place = from + states_under(changed ? state + 1 : state - change);
      arrays.merged[place] = state;
      arrays.merged_sets[place] = arrays.sets[from] ^ (changed ? bit : 0);
    }
    __syncwarp();
  }

  // The states that fit come first, so each of the others has to beat the best of them all.
  __device__ void prune(i64 gain, i64 loss) {
    int lowest = 0x7fffffff;
    int kept = 0;
    for (int base = 0; base < 2 * count; base += WARP) {
      bool exists = base + lane < 2 * count;
      i64 state = exists ? arrays.merged[base + lane] : FULL << LACK_BITS | FULL;
      i64 over = state >> LACK_BITS;
      int lack = state & 0x7fffffff;
      int so_far = smaller(lowest, lack);
      for (int distance = 1; distance < WARP; distance *= 2) {
        so_far = smaller(so_far, __shfl_up_sync(ALL_LANES, so_far, distance));
      }
      int before = __shfl_up_sync(ALL_LANES, so_far, 1);
      before = lane == 0 ? lowest : before;
      lowest = __shfl_sync(ALL_LANES, so_far, WARP - 1);
      i64 to_beat = smaller(least_lack, before);
      unsigned better = __ballot_sync(ALL_LANES, over <= 0 && lack < to_beat);
      if (better) {
        int last = WARP - 1 - __clz(better);
        least_lack = __shfl_sync(ALL_LANES, lack, last);
        best = arrays.merged_sets[base + last];
      }
      i64 hope = lack + (over * (over <= 0 ? gain : loss) >> RATIO_BITS);
      bool stays = lack < before && hope < (over <= 0 ? to_beat : least_lack) && over < FULL;
      unsigned staying = __ballot_sync(ALL_LANES, stays);
      if (stays) {
        arrays.states[kept + rank_in(staying)] = state;
        arrays.sets[kept + rank_in(staying)] = arrays.merged_sets[base + lane];
      }
      kept += __popc(staying);
    }
    count = kept;
    __syncwarp();
  }
};
