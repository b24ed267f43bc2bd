// An ant whose machines bid for tasks. JavaBidder.java is its twin, and Auction.java describes the
// method. Machines bid one after another, and the lanes share the offers of the one whose turn it is.
// After a change here, run gpu-kernels/build-ptx.

#include "construction.cuh"
#include "knapsack.cuh"

constexpr int ONE = 1 << 16;
constexpr int HIGHEST_PRICE = 1 << 23;
constexpr int HIGHEST_INT = 0x7fffffff;
constexpr int REST = 64;
constexpr int DISTURBED = 0;
constexpr int LEAST_AMBITION = ONE / 100;
constexpr int MOST_AMBITION = ONE / 2;

struct AuctionOrders : Orders {
  i64 pairs, longest_group;
  i64 lowest, highest, unit, ambition;
  i64 low, high, growth, increment;
};

// The pairs, grouped by machine, as in Offers.java.
struct Offers {
  const int* first;
  const int* task;
  const int* time;
  const int* place;
  const int* pull;
  const int* first_price;  // Of each task.
};

struct AuctionScalars : Progress {
  i64 trial = 0, bonus = 0, steps = 0, sweep = 0, makespan = 0, highest = 0, ambition = 0;
};

class Bidder : public Builder<AuctionScalars> {
 public:
  using Scalars = AuctionScalars;

  // An ant's row of the results is its choices, and then its prices.
  __device__ Bidder(const Scalars& scalars, const AuctionOrders& orders, const Inputs& in, const Offers& offers,
                    i64* state, int* results)
      : Builder(scalars, orders, in, state, results + 2 * blockIdx.x * orders.tasks),
        orders(orders),
        offers(offers),
        load(state),
        tally(load + machines),
        next_bid(tally + machines),
        rate(reinterpret_cast<int*>(next_bid + machines)),
        shortfall(rate + machines),
        price(shortfall + machines),
        margin(price + tasks),
        holders(reinterpret_cast<short*>(margin + orders.longest_group)),
        held(reinterpret_cast<unsigned char*>(holders + tasks)) {}

  // Takes the ant with this number on by so much work. Returns its makespan, or PAUSED.
  __device__ i64 walk(i64 number, i64 work) {
    u64 key = bits(orders.seed, number);
    work_left = work;
    build(number, key);
    if (stage == START_SEARCH) start(bits(bits(key, 2), 0));
    if (stage == SEARCH) run(bits(key, 2));
    if (stage != FINISH) return PAUSED;
    if (sweep > 0 && makespan > orders.highest) collect();
    warp_copy(choice + tasks, price, tasks);
    return makespan;
  }

 private:
  const AuctionOrders& orders;
  const Offers& offers;
  i64* const load;   // Takes the place of the excess, once the first schedule is built.
  i64* const tally;  // A sum for each machine, which lasts for one function.
  i64* const next_bid;
  int* const rate;
  int* const shortfall;
  int* const price;
  int* const margin;
  short* const holders;
  unsigned char* const held;

  __device__ static void add(i64* sum, i64 value) { atomicAdd(reinterpret_cast<u64*>(sum), u64(value)); }

  __device__ i64 highest_of(const i64* loads) const {
    i64 found = 0;
    for (int machine = lane; machine < machines; machine += WARP) found = larger(found, loads[machine]);
    return -warp_min(-found);
  }

  __device__ void start(u64 random) {
    work_left -= (orders.pairs + 4 * tasks) / ELEMENTS_PER_WORK;
    __syncwarp();
    for (int offer = lane; offer < orders.pairs; offer += WARP) held[offer] = 0;
    for (int machine = lane; machine < machines; machine += WARP) {
      load[machine] += orders.target;
      tally[machine] = 0;
      next_bid[machine] = DISTURBED;
    }
    __syncwarp();
    for (int task = lane; task < tasks; task += WARP) {
      price[task] = offers.first_price[task];
      holders[task] = 1;
      held[offers.place[choice[task]]] = 1;
      add(tally + in.pairs[choice[task]].machine, price[task]);
    }
    __syncwarp();
    for (int machine = lane; machine < machines; machine += WARP) {
      rate[machine] = smaller(HIGHEST_INT, (tally[machine] << RATIO_BITS) / (load[machine] + 1));
    }
    bonus = orders.low + ((orders.high - orders.low) * i64(random & 0xffff) >> 16);
    makespan = highest_of(load);
    highest = smaller(orders.highest, makespan - orders.unit);
    aim(below(random >> 32, orders.ambition));
    stage++;
    __syncwarp();
  }

  __device__ void aim(i64 fraction) {
    ambition = larger(LEAST_AMBITION, fraction);
    trial = highest - ((highest - orders.lowest) / orders.unit * ambition >> 16) * orders.unit;
  }

  // The position is the machine whose turn it is.
  __device__ void run(u64 key) {
    for (; work_left > 0; work_left--) {
      if (position == 0 && (steps >= orders.steps || makespan <= orders.lowest)) {
        stage++;
        return;
      }
      if (next_bid[position] <= sweep || load[position] > trial) bid(position);
      if (++position == machines) {
        position = 0;
        end_sweep(key);
      }
    }
  }

  __device__ void end_sweep(u64 key) {
    bool all_held = move_prices(bits(key, ++sweep));
    bonus += bonus * orders.growth >> 16;
    if (all_held) {
      collect();
      highest = makespan - orders.unit;
      aim(smaller(MOST_AMBITION, ambition * 3 / 2));
      bonus = larger(orders.low, smaller(orders.high, bonus - bonus / 8));
    } else if (bonus > orders.high) {
      aim(ambition * 3 / 8);
      bonus = orders.low;
    }
  }

  __device__ int worth(int offer) const {
    int task = offers.task[offer];
    int whole = bonus >> 16;
    return price[task] + offers.pull[offer] + (holders[task] == held[offer] ? whole : -whole);
  }

  __device__ void bid(int machine) {
    __shared__ KnapsackArrays core;
    i64 steps_before = steps;
    int first = offers.first[machine];
    int count = offers.first[machine + 1] - first;
    i64 its_load = load[machine];
    i64 its_rate = rate[machine];
    while (its_load > trial) {
      int offer = cheapest_held(first, count);
      __syncwarp();
      if (lane == 0) flip(offer);
      __syncwarp();
      its_load -= offers.time[offer];
    }
    int gap = smaller(HIGHEST_INT, weigh(first, count, its_rate) + ((trial - its_load) * its_rate >> RATIO_BITS));
    int items = choose_core(core, first, count, gap);
    u64 before = 0;
    i64 freed = 0;
    for (int item = lane; item < items; item += WARP) {
      int offer = core.offer[item];
      core.time[item] = offers.time[offer];
      core.worth[item] = larger(0, worth(offer));
      before |= u64(held[offer]) << item;
      freed += held[offer] ? offers.time[offer] : 0;
    }
    before = warp_sum(before);
    __syncwarp();
    Knapsack knapsack(core, items);
    u64 after = knapsack.solve(trial - its_load + warp_sum(freed), before);
    i64 added = 0;
    for (int item = lane; item < items; item += WARP) {
      if ((before ^ after) >> item & 1) added += flip(core.offer[item]) * i64(core.time[item]);
    }
    its_load += warp_sum(added);
    if (lane == 0) {
      load[machine] = its_load;
      shortfall[machine] = gap;
      rate[machine] = knapsack.rate > 0 ? knapsack.rate : its_rate - (its_rate >> 5);
      next_bid[machine] = sweep + REST;
    }
    __syncwarp();
    steps += 4 + count / 8 + items + knapsack.states_seen / 3;
    work_left -= steps - steps_before;
  }

  __device__ int cheapest_held(int first, int count) {
    i64 lowest = LARGEST;
    for (int offer = first + lane; offer < first + count; offer += WARP) {
      if (held[offer]) lowest = smaller(lowest, worth(offer) * (1LL << 32) + offer);
    }
    steps += count / 16;
    return int(warp_min(lowest) & HIGHEST_INT);
  }

  __device__ i64 weigh(int first, int count, i64 its_rate) {
    i64 gains = 0;
    for (int i = lane; i < count; i += WARP) {
      int offer = first + i;
      int surplus = worth(offer) - smaller(1 << 30, its_rate * offers.time[offer] >> RATIO_BITS);
      margin[i] = offers.time[offer] > trial ? HIGHEST_INT : held[offer] ? surplus : -surplus;
      gains -= smaller(0, margin[i]);
    }
    return warp_sum(gains);
  }

  // Each lane reads only the margins that it wrote.
  __device__ int choose_core(KnapsackArrays& core, int first, int count, int limit) {
    while (true) {
      int items = 0;
      for (int base = 0; base < count; base += WARP) {
        bool chosen = base + lane < count && margin[base + lane] < limit;
        unsigned ballot = __ballot_sync(ALL_LANES, chosen);
        int item = items + rank_in(ballot);
        if (chosen && item < MOST_ITEMS) core.offer[item] = first + base + lane;
        items += __popc(ballot);
      }
      __syncwarp();
      if (items <= MOST_ITEMS || limit <= 0) return smaller(items, MOST_ITEMS);
      limit -= (limit >> 2) + 1;
      work_left -= count / WARP;
    }
  }

  // Takes the task or lets it go, and returns 1 or -1 for that.
  __device__ int flip(int offer) {
    int change = held[offer] ? -1 : 1;
    held[offer] += change;
    holders[offers.task[offer]] += change;
    return change;
  }

  __device__ bool move_prices(u64 key) {
    work_left -= tasks / WARP;
    __syncwarp();
    bool all_held = true;
    i64 most = (bonus >> 16) * orders.increment >> 16;
    for (int task = lane; task < tasks; task += WARP) {
      if (holders[task] != 1) {
        i64 move = 1 + below(bits(key, task) >> 32, most);
        price[task] = larger(1, smaller(HIGHEST_PRICE, price[task] + move * (1 - holders[task])));
        all_held &= holders[task] > 0;
        disturb(task);
      }
    }
    __syncwarp();
    steps += 4 + tasks / 32;
    return __all_sync(ALL_LANES, all_held);
  }

  __device__ void disturb(int task) {
    i64 its_worth = price[task] + (bonus >> 16);
    for (int index = in.first[task]; index < in.first[task + 1]; index++) {
      Pair pair = in.pairs[index];
      int offer = offers.place[index];
      i64 cost = i64(rate[pair.machine]) * pair.time >> RATIO_BITS;
      if (holders[task] == 0 ? cost - its_worth - offers.pull[offer] < shortfall[pair.machine] : held[offer]) {
        atomicMin(reinterpret_cast<u64*>(next_bid + pair.machine), DISTURBED);
      }
    }
  }

  __device__ void collect() {
    work_left -= orders.pairs / WARP;
    for (int machine = lane; machine < machines; machine += WARP) tally[machine] = 0;
    __syncwarp();
    for (int task = lane; task < tasks; task += WARP) {
      i64 soonest = LARGEST;
      int chosen = 0;
      for (int index = in.first[task]; index < in.first[task + 1] && soonest >= 0; index++) {
        i64 end = held[offers.place[index]] ? -1 : load[in.pairs[index].machine] + in.pairs[index].time;
        if (end < soonest) {
          soonest = end;
          chosen = index;
        }
      }
      choice[task] = chosen;
      add(tally + in.pairs[chosen].machine, in.pairs[chosen].time);
    }
    __syncwarp();
    steps += orders.pairs / 16;
    makespan = highest_of(tally);
  }
};

// CudaAnts plans for 16 ants on each multiprocessor.
extern "C" __global__ void __launch_bounds__(WARP, 16)
    walk_bidders(const AuctionOrders orders, const Slice slice, const int* __restrict__ first,
                 const Pair* __restrict__ pairs, const int* __restrict__ pull, const int* __restrict__ guides,
                 const int* __restrict__ surcharge, const int* __restrict__ gumbel, i64* workspace,
                 const int* __restrict__ first_offer, const int* __restrict__ task, const int* __restrict__ time,
                 const int* __restrict__ place, const int* __restrict__ offer_pull, const int* __restrict__ price,
                 Saved* saved, int* results, i64* scores) {
  const Inputs in = {first, pairs, pull, guides, surcharge, gumbel};
  const Offers offers = {first_offer, task, time, place, offer_pull, price};
  walk_slice<Bidder>(orders, slice, in, offers, workspace, saved, results, scores);
}
