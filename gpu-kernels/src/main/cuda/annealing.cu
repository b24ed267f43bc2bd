// An ant that anneals. JavaAnnealer.java is its twin.
// After a change here, run gpu-kernels/build-ptx.

#include "construction.cuh"

constexpr int REFILLS = 4;
constexpr int REFILL_BITS = 3;
constexpr int REJECTED = -1;
constexpr int TASKS_PER_STEP_OF_COPY = 16;
constexpr int WORK_OF_WEIGHING = 4;
constexpr i64 HIGHEST_SURCHARGE = 1 << 26;
constexpr i64 LATE = 1LL << 62;

struct AnnealingOrders : Orders {
  i64 rise, fall, rates;
  i64 proposals, sweep, temperature, cooling;
};

struct Moves {
  const int* rate;
  const int* proposals;
  const Pair* offers;  // The pairs of the proposals, in their order.
  const int* first_proposal;
  const int* exponential;
};

struct AnnealingScalars : Progress {
  i64 temperature = 0;
  i64 sweep_end = 0;
  i64 best_score = 0;
  i64 limit = 0;  // The largest excess that a better schedule can have.
  i64 spent = 0;  // The sum of rate times load; 0 if the score is the makespan.
  i64 next_copy_step = 0;
  int machines_over_limit = 0;
};

class Annealer : public Builder<AnnealingScalars> {
 public:
  using Scalars = AnnealingScalars;

  __device__ Annealer(const Scalars& scalars, const AnnealingOrders& orders, const Inputs& in, const Moves& moves,
                      i64* state, int* results)
      : Builder(scalars, orders, in, state, reinterpret_cast<int*>(state + 2 * orders.machines)),
        orders(orders),
        moves(moves),
        surcharge(state + orders.machines),
        best_choice(results + blockIdx.x * orders.tasks) {}

  // Takes the ant with this number on by so much work. Returns its best score, or PAUSED.
  __device__ i64 walk(i64 number, i64 work) {
    u64 key = bits(orders.seed, number);
    work_left = work;
    build(number, key);
    if (stage == START_SEARCH) start_annealing();
    if (stage == SEARCH) anneal(bits(key, 2));
    if (stage != FINISH) return PAUSED;
    if (beats_best()) remember_best(orders.steps);
    return best_score;
  }

 private:
  const AnnealingOrders& orders;
  const Moves& moves;
  i64* const surcharge;
  int* const best_choice;

  __device__ void start_annealing() {
    for (int machine = lane; machine < machines; machine += WARP) surcharge[machine] = in.surcharge[machine];
    remember_best(0);
    temperature = orders.temperature;
    sweep_end = smaller(orders.sweep, orders.steps);
    stage++;
  }

  // The position is the number of the next step.
  __device__ void anneal(u64 key) {
    for (; goes_on(orders.steps); work_left -= WORK_OF_WEIGHING) {
      position += take_steps(key, position, sweep_end);
      if (position >= sweep_end) {
        position = sweep_end;
        sweep_end = smaller(sweep_end + orders.sweep, orders.steps);
        temperature = temperature * orders.cooling >> 30;
        adjust_surcharges();
      }
    }
  }

  // The lanes weigh the next 32 steps. The first that is accepted is applied, and those after it
  // are weighed again, so the result is that of taking the steps one by one. Returns how many are
  // done with.
  __device__ int take_steps(u64 key, i64 step, i64 end) {
    u64 random = bits(key, step + lane);
    int move = below(random >> 32, orders.proposals);
    int draw = moves.exponential[random & (LEVELS - 1)];
    int refill = step + lane < end ? weigh(move, random, temperature * draw >> TO_COST) : REJECTED;
    unsigned accepted = __ballot_sync(ALL_LANES, refill != REJECTED);
    if (!accepted) return WARP;
    int winner = __ffs(accepted) - 1;
    accept(__shfl_sync(ALL_LANES, move, winner), __shfl_sync(ALL_LANES, refill, winner), step + winner);
    return winner + 1;
  }

  // Weighs a move alone, and with each of a few refills of the machine that the task leaves.
  // Returns the best refill; the move itself if it is best alone; or REJECTED.
  __device__ int weigh(int move, u64 random, i64 allowance) const {
    Pair to = moves.offers[move];
    Pair middle = in.pairs[choice[to.task]];
    if (middle.machine == to.machine) return REJECTED;
    i64 middle_excess = excess[middle.machine] - middle.time;
    i64 middle_surcharge = surcharge[middle.machine];
    i64 alone = ((to.cost - allowance - middle.cost) << cost_shift) +
                surcharge[to.machine] * overload(excess[to.machine], to.time) -
                middle_surcharge * overload(middle_excess, middle.time);

    int group = moves.first_proposal[middle.machine];
    int window = group + below(random, moves.first_proposal[middle.machine + 1] - group - REFILLS + 1);
    i64 lowest = 0;  // An energy, with the refill's number from 1 in its low bits.
    for (int i = 0; i < REFILLS; i++) {
      Pair refill = moves.offers[window + i];
      Pair source = in.pairs[choice[refill.task]];
      i64 source_excess =
          excess[source.machine] + (source.machine == to.machine ? to.time : 0) - source.time;
      i64 energy = (i64(refill.cost - source.cost) << cost_shift) +
                   middle_surcharge * overload(middle_excess, refill.time) -
                   surcharge[source.machine] * overload(source_excess, source.time);
      if (source.machine != middle.machine) lowest = smaller(lowest, (energy << REFILL_BITS) + i + 1);
    }
    if (alone + (lowest >> REFILL_BITS) >= 0) return REJECTED;
    int number = lowest & ((1 << REFILL_BITS) - 1);
    return number == 0 ? move : window + number - 1;
  }

  __device__ void accept(int move, int refill, i64 step) {
    __syncwarp();
    if (lane == 0) {
      move_to(move);
      if (refill != move) move_to(refill);
    }
    __syncwarp();
    machines_over_limit = __shfl_sync(ALL_LANES, machines_over_limit, 0);
    if (orders.rates) spent = __shfl_sync(ALL_LANES, spent, 0);
    if (beats_best() && step >= next_copy_step) remember_best(step);
  }

  __device__ void move_to(int offer) {
    Pair to = moves.offers[offer];
    Pair from = in.pairs[choice[to.task]];
    add_load(from.machine, -from.time);
    add_load(to.machine, to.time);
    choice[to.task] = moves.proposals[offer];
  }

  __device__ void add_load(int machine, int time) {
    machines_over_limit -= excess[machine] > limit;
    excess[machine] += time;
    machines_over_limit += excess[machine] > limit;
    if (orders.rates) spent += i64(moves.rate[machine]) * time;
  }

  __device__ bool beats_best() const { return machines_over_limit == 0 && spent < best_score; }

  __device__ void remember_best(i64 step) {
    work_left -= (tasks + 2 * machines) / ELEMENTS_PER_WORK;
    warp_copy(best_choice, choice, tasks);
    i64 highest = -LARGEST;
    for (int machine = lane; machine < machines; machine += WARP) {
      highest = larger(highest, excess[machine]);
    }
    highest = -warp_min(-highest);
    bool on_time = orders.rates && highest <= 0;
    limit = on_time ? 0 : highest - 1;
    machines_over_limit = 0;
    spent = 0;
    for (int machine = lane; machine < machines; machine += WARP) {
      machines_over_limit += excess[machine] > limit;
      if (orders.rates) spent += moves.rate[machine] * (excess[machine] + orders.target);
    }
    machines_over_limit = warp_sum(machines_over_limit);
    spent = warp_sum(spent);
    best_score = on_time ? spent : (orders.rates ? LATE : 0) + highest + orders.target;
    next_copy_step = step + tasks / TASKS_PER_STEP_OF_COPY;
    __syncwarp();
  }

  __device__ void adjust_surcharges() {
    work_left -= machines / ELEMENTS_PER_WORK;
    __syncwarp();
    for (int machine = lane; machine < machines; machine += WARP) {
      i64 now = surcharge[machine];
      surcharge[machine] = excess[machine] > 0
                               ? smaller(HIGHEST_SURCHARGE, now + (now * orders.rise >> 16))
                               : larger(in.surcharge[machine] >> 3, now - (now * orders.fall >> 16));
    }
    __syncwarp();
  }
};

// CudaAnts plans for 16 ants on each multiprocessor.
extern "C" __global__ void __launch_bounds__(WARP, 16)
    walk_ants(const AnnealingOrders orders, const Slice slice, const int* __restrict__ first,
              const Pair* __restrict__ pairs, const int* __restrict__ pull, const int* __restrict__ guides,
              const int* __restrict__ surcharge, const int* __restrict__ gumbel, i64* workspace,
              const int* __restrict__ rate, const int* __restrict__ proposals, const Pair* __restrict__ offers,
              const int* __restrict__ first_proposal, const int* __restrict__ exponential, Saved* saved,
              int* results, i64* scores) {
  const Inputs in = {first, pairs, pull, guides, surcharge, gumbel};
  const Moves moves = {rate, proposals, offers, first_proposal, exponential};
  walk_slice<Annealer>(orders, slice, in, moves, workspace, saved, results, scores);
}
