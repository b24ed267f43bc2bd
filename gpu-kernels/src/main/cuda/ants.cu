// The ants' search: construction, the backward pass and annealing, one warp to an ant.
// JavaAnt.java is its twin, and Generation.java documents the inputs. After a change here, run
// gpu-kernels/build-ptx.
//
// Every lane of a warp holds the same copy of the ant's scalars and takes the same branches. The
// ant's arrays are written by lane 0, or each element by one lane, between two __syncwarp calls.

#include "common.cuh"

constexpr int TO_COST = 24;
constexpr int REFILLS = 4;
constexpr int REFILL_BITS = 3;
constexpr int REJECTED = -1;
constexpr int TASKS_PER_STEP_OF_COPY = 16;
constexpr int WORK_OF_WEIGHING = 4;
constexpr int ELEMENTS_PER_WORK = 4 * WARP;
constexpr i64 HIGHEST_SURCHARGE = 1 << 26;
constexpr i64 LATE = 1LL << 62;
constexpr i64 LARGEST = 0x7fffffffffffffffLL;

// Aligned so that one instruction loads it.
struct alignas(16) Pair {
  int task, machine, time, cost;
};

// Filled by CudaAnts.orders.
struct Orders {
  i64 tasks, machines;
  i64 state_longs;  // The size of an ant's arrays, and its share of the workspace.
  i64 in_shared;    // Whether the arrays are in shared memory while the ant runs.
  i64 seed;
  i64 guides, redo, construction_temperature, backward;
  i64 cost_shift, target, rise, fall, rates;
  i64 proposals, steps, sweep, temperature, cooling;
};

struct Inputs {
  const int* first;
  const Pair* pairs;
  const int* pull;
  const int* guides;
  const int* surcharge;
  const int* rate;
  const int* proposals;
  const Pair* offers;  // The pairs of the proposals, in their order.
  const int* first_proposal;
  const int* exponential;
  const int* gumbel;
};

// How much of an added time lies above the target, on a machine with this excess.
__device__ inline i64 overload(i64 excess, int time) {
  return larger(0, excess + time) - larger(0, excess);
}

enum Stage { START, FOLLOW_GUIDE, REDO, GO_BACKWARD, START_ANNEALING, ANNEAL, FINISH };

// All that an ant must remember across a pause, apart from its arrays.
struct Scalars : Progress {
  i64 temperature = 0;
  i64 sweep_end = 0;
  i64 best_score = 0;
  i64 limit = 0;  // The largest excess that a better schedule can have.
  i64 spent = 0;  // The sum of rate times load; 0 if the score is the makespan.
  i64 next_copy_step = 0;
  int machines_over_limit = 0;
};

class Ant : public Scalars {
 public:
  __device__ Ant(const Scalars& scalars, const Orders& orders, const Inputs& in, i64* state, int* best_choice)
      : Scalars(scalars),
        orders(orders),
        in(in),
        lane(threadIdx.x),
        tasks(orders.tasks),
        machines(orders.machines),
        cost_shift(orders.cost_shift),
        excess(state),
        surcharge(state + orders.machines),
        choice(reinterpret_cast<int*>(state + 2 * orders.machines)),
        best_choice(best_choice) {}

  // Takes the ant with this number on by so much work. Returns its best score, or PAUSED.
  __device__ i64 walk(i64 number, i64 work) {
    u64 key = bits(orders.seed, number);
    work_left = work;
    if (stage == START) start();
    if (stage == FOLLOW_GUIDE) follow_guide(in.guides + number % orders.guides * tasks, bits(key, 0));
    if (stage == REDO) redo(bits(key, 0), bits(key, 1));
    if (stage == GO_BACKWARD) go_backward();
    if (stage == START_ANNEALING) start_annealing();
    if (stage == ANNEAL) anneal(bits(key, 2));
    if (stage != FINISH) return PAUSED;
    if (beats_best()) remember_best(orders.steps);
    return best_score;
  }

 private:
  const Orders& orders;
  const Inputs& in;
  const int lane, tasks, machines, cost_shift;
  i64* const excess;
  i64* const surcharge;
  int* const choice;
  int* const best_choice;

  __device__ void start() {
    for (int machine = lane; machine < machines; machine += WARP) {
      excess[machine] = -orders.target;
      surcharge[machine] = in.surcharge[machine];
    }
    __syncwarp();
    stage++;
  }

  __device__ void follow_guide(const int* guide, u64 redo_key) {
    for (; goes_on(tasks); position += WARP, work_left--) {
      int task = position + lane;
      if (task < tasks && !is_redone(redo_key, task)) {
        Pair pair = in.pairs[guide[task]];
        choice[task] = guide[task];
        atomicAdd(reinterpret_cast<u64*>(excess + pair.machine), u64(pair.time));
      }
    }
    __syncwarp();
  }

  __device__ void redo(u64 redo_key, u64 noise_key) {
    for (; goes_on(tasks); position += WARP, work_left--) {
      int base = position;
      bool redone = base + lane < tasks && is_redone(redo_key, base + lane);
      for (unsigned left = __ballot_sync(ALL_LANES, redone); left; left &= left - 1) {
        int task = base + __ffs(left) - 1;
        place(task, cheapest_pair(task, true, noise_key));
      }
    }
  }

  __device__ bool is_redone(u64 redo_key, int task) const {
    return i64(bits(redo_key, task) >> 48) < orders.redo;
  }

  __device__ void go_backward() {
    for (; goes_on(orders.backward ? tasks : 0); position++, work_left--) {
      int task = tasks - 1 - position;
      if (in.first[task + 1] - in.first[task] > 1) {
        if (lane == 0) {
          Pair held = in.pairs[choice[task]];
          excess[held.machine] -= held.time;
        }
        __syncwarp();
        place(task, cheapest_pair(task, false, 0));
      }
    }
  }

  __device__ void place(int task, int pair) {
    __syncwarp();
    if (lane == 0) {
      choice[task] = pair;
      excess[in.pairs[pair].machine] += in.pairs[pair].time;
    }
    __syncwarp();
  }

  // The first pair that adds the least energy; each lane weighs every 32nd. Going back, a tie keeps
  // the forward ant's choice.
  __device__ int cheapest_pair(int task, bool forward, u64 noise_key) {
    work_left -= 2 + (in.first[task + 1] - in.first[task]) / WARP;
    i64 cheapest = LARGEST;
    i64 lowest = LARGEST;
    for (int index = in.first[task] + lane; index < in.first[task + 1]; index += WARP) {
      Pair pair = in.pairs[index];
      i64 cost = pair.cost;
      if (forward) {
        int gumbel = in.gumbel[bits(noise_key, index) >> 54];
        cost -= in.pull[index] + (orders.construction_temperature * gumbel >> TO_COST);
      }
      i64 energy = (cost << cost_shift) +
                   surcharge[pair.machine] * overload(excess[pair.machine], pair.time) -
                   (!forward && index == choice[task] ? 1 : 0);
      if (energy < lowest) {
        lowest = energy;
        cheapest = index;
      }
    }
    return warp_min(lowest == warp_min(lowest) ? cheapest : LARGEST);
  }

  __device__ void start_annealing() {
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
    int draw = in.exponential[random & (LEVELS - 1)];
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
    Pair to = in.offers[move];
    Pair middle = in.pairs[choice[to.task]];
    if (middle.machine == to.machine) return REJECTED;
    i64 middle_excess = excess[middle.machine] - middle.time;
    i64 middle_surcharge = surcharge[middle.machine];
    i64 alone = ((to.cost - allowance - middle.cost) << cost_shift) +
                surcharge[to.machine] * overload(excess[to.machine], to.time) -
                middle_surcharge * overload(middle_excess, middle.time);

    int group = in.first_proposal[middle.machine];
    int window = group + below(random, in.first_proposal[middle.machine + 1] - group - REFILLS + 1);
    i64 lowest = 0;  // An energy, with the refill's number from 1 in its low bits.
    for (int i = 0; i < REFILLS; i++) {
      Pair refill = in.offers[window + i];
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
    Pair to = in.offers[offer];
    Pair from = in.pairs[choice[to.task]];
    add_load(from.machine, -from.time);
    add_load(to.machine, to.time);
    choice[to.task] = in.proposals[offer];
  }

  __device__ void add_load(int machine, int time) {
    machines_over_limit -= excess[machine] > limit;
    excess[machine] += time;
    machines_over_limit += excess[machine] > limit;
    if (orders.rates) spent += i64(in.rate[machine]) * time;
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
      if (orders.rates) spent += in.rate[machine] * (excess[machine] + orders.target);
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

extern __shared__ i64 shared_state[];

// One block of 32 threads is one ant, and CudaAnts plans for 16 on each multiprocessor.
extern "C" __global__ void __launch_bounds__(WARP, 16)
    walk_ants(const Orders orders, const Slice slice, const int* __restrict__ first,
              const Pair* __restrict__ pairs, const int* __restrict__ pull, const int* __restrict__ guides,
              const int* __restrict__ surcharge, const int* __restrict__ rate,
              const int* __restrict__ proposals, const Pair* __restrict__ offers,
              const int* __restrict__ first_proposal, const int* __restrict__ exponential,
              const int* __restrict__ gumbel, i64* workspace, Saved* saved, int* best_choice,
              i64* best_score) {
  const Inputs in = {first,     pairs,  pull,           guides,      surcharge, rate,
                     proposals, offers, first_proposal, exponential, gumbel};
  i64 block = blockIdx.x;
  if (slice.resumed && best_score[block] != PAUSED) return;
  i64* stored = workspace + block * orders.state_longs;
  if (orders.in_shared) {
    // A pause saves every word, so each needs a value. No pair has the number -1.
    for (int i = threadIdx.x; i < orders.state_longs; i += WARP) shared_state[i] = slice.resumed ? stored[i] : -1;
  }
  Ant ant(slice.resumed ? saved[block].as<Scalars>() : Scalars(), orders, in,
          orders.in_shared ? shared_state : stored, best_choice + block * orders.tasks);
  __syncwarp();

  i64 score = ant.walk(slice.first_ant + block, slice.work);

  __syncwarp();
  if (score == PAUSED && orders.in_shared) warp_copy(stored, shared_state, orders.state_longs);
  if (threadIdx.x == 0) {
    if (score == PAUSED) saved[block].as<Scalars>() = ant;
    best_score[block] = score;
  }
}
