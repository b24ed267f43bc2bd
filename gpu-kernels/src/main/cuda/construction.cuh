// What the colony's two kernels share: an ant's forward and backward pass, whose twin is
// JavaConstruction.java, and its pauses. Generation.java documents the inputs.
//
// One block of 32 threads is one ant. Every lane holds the same copy of the ant's scalars and takes
// the same branches. The ant's arrays are written by lane 0, or each element by one lane, between
// two __syncwarp calls.
#pragma once

#include "common.cuh"

constexpr int TO_COST = 24;
constexpr int ELEMENTS_PER_WORK = 4 * WARP;
constexpr i64 LARGEST = 0x7fffffffffffffffLL;

// Aligned so that one instruction loads it.
struct alignas(16) Pair {
  int task, machine, time, cost;
};

// Filled by CudaAnts.orders. Each local search adds its own.
struct Orders {
  i64 tasks, machines;
  i64 state_longs;  // The size of an ant's arrays, and its share of the workspace.
  i64 in_shared;    // Whether the arrays are in shared memory while the ant runs.
  i64 seed;
  i64 guides, redo, construction_temperature, backward;
  i64 cost_shift, target;
  i64 steps;
};

struct Inputs {
  const int* first;
  const Pair* pairs;
  const int* pull;
  const int* guides;
  const int* surcharge;
  const int* gumbel;
};

// How much of an added time lies above the target, on a machine with this excess.
__device__ inline i64 overload(i64 excess, int time) {
  return larger(0, excess + time) - larger(0, excess);
}

enum Stage { START, FOLLOW_GUIDE, REDO, GO_BACKWARD, START_SEARCH, SEARCH, FINISH };

// `Scalars` is all that an ant must remember across a pause, apart from its arrays.
template <typename Scalars>
class Builder : public Scalars {
 protected:
  using Scalars::goes_on;
  using Scalars::position;
  using Scalars::stage;
  using Scalars::work_left;

  const Orders& common;
  const Inputs& in;
  const int lane, tasks, machines, cost_shift;
  i64* const excess;
  int* const choice;

  __device__ Builder(const Scalars& scalars, const Orders& orders, const Inputs& in, i64* excess, int* choice)
      : Scalars(scalars),
        common(orders),
        in(in),
        lane(threadIdx.x),
        tasks(orders.tasks),
        machines(orders.machines),
        cost_shift(orders.cost_shift),
        excess(excess),
        choice(choice) {}

  // Goes on with the first schedule. It is whole once the stage is START_SEARCH.
  __device__ void build(i64 number, u64 key) {
    if (stage == START) start();
    if (stage == FOLLOW_GUIDE) follow_guide(in.guides + number % common.guides * tasks, bits(key, 0));
    if (stage == REDO) redo(bits(key, 0), bits(key, 1));
    if (stage == GO_BACKWARD) go_backward();
  }

 private:
  __device__ void start() {
    for (int machine = lane; machine < machines; machine += WARP) {
      excess[machine] = -common.target;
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
    return i64(bits(redo_key, task) >> 48) < common.redo;
  }

  __device__ void go_backward() {
    for (; goes_on(common.backward ? tasks : 0); position++, work_left--) {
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
        cost -= in.pull[index] + (common.construction_temperature * gumbel >> TO_COST);
      }
      i64 energy = (cost << cost_shift) +
                   in.surcharge[pair.machine] * overload(excess[pair.machine], pair.time) -
                   (!forward && index == choice[task] ? 1 : 0);
      if (energy < lowest) {
        lowest = energy;
        cheapest = index;
      }
    }
    return warp_min(lowest == warp_min(lowest) ? cheapest : LARGEST);
  }
};

extern __shared__ i64 shared_state[];

// Runs this block's ant for one slice, from where the last one left it.
template <typename Ant, typename ItsOrders, typename ItsInputs>
__device__ void walk_slice(const ItsOrders& orders, const Slice& slice, const Inputs& in, const ItsInputs& more,
                           i64* workspace, Saved* saved, int* results, i64* scores) {
  using Scalars = typename Ant::Scalars;
  i64 block = blockIdx.x;
  if (slice.resumed && scores[block] != PAUSED) return;
  i64* stored = workspace + block * orders.state_longs;
  if (orders.in_shared) {
    // A pause saves every word, so each needs a value. No pair has the number -1.
    for (int i = threadIdx.x; i < orders.state_longs; i += WARP) shared_state[i] = slice.resumed ? stored[i] : -1;
  }
  Ant ant(slice.resumed ? saved[block].as<Scalars>() : Scalars(), orders, in, more,
          orders.in_shared ? shared_state : stored, results);
  __syncwarp();

  i64 score = ant.walk(slice.first_ant + block, slice.work);

  __syncwarp();
  if (score == PAUSED && orders.in_shared) warp_copy(stored, shared_state, orders.state_longs);
  if (threadIdx.x == 0) {
    if (score == PAUSED) saved[block].as<Scalars>() = ant;
    scores[block] = score;
  }
}
