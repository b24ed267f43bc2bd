// Ants that fill shared VMs with tasks over time. JavaFiller.java is the twin, explains the moves,
// and must give the same bits. An ant pauses only between two moves.
#include "sharing_refill.cuh"

namespace sharing {

// How many moves in 256 do each of these.
constexpr int TAKES_TWO = 64;
constexpr int TURNS = 64;
constexpr int FORCES = 100;
constexpr int DROPS = 64;
constexpr int EMPTIES = 64;
constexpr int KEEPS_ALL = 64;

constexpr int STEPS_OF_MOVE = 4;

// About so many waits for memory make a step.
constexpr int WORK_OF_STEP = 8;

// Filled by CudaFillers.
struct Orders {
  i64 crews, row_length, work_ints, seed, steps, turns, rise, temperature;
};

enum Stage { SET_OUT, REPLAY, MOVE, TURN_BACK, ADD_UP, FINISH };

struct Scalars : Progress {
  i64 steps = 0;
  i64 draws = 0;
  i64 score = 0;
  int pooled = 0;
  int next_vm = 0;
};

struct Filler {
  Scalars& own;
  const Orders& orders;
  const Crew& crew;
  Pool& pool;
  VmRun& run;
  Draws& draws;
  Refill& refill;
  int* next;  // The start of the ant's row.
  int* first;
  int* count;
  int* turned;

  __device__ void spend(i64 steps) {
    own.steps += steps;
    own.work_left -= WORK_OF_STEP * steps;
  }

  // Copies the crew, 32 tasks at a time.
  __device__ void set_out() {
    if (own.position == 0) {
      for (int vm = threadIdx.x; vm < crew.vms; vm += WARP) {
        first[vm] = crew.first(vm);
        turned[vm] = 0;
      }
      for (int i = 2 * crew.tasks + crew.vms + threadIdx.x; i < orders.row_length; i += WARP) next[i] = 0;
    }
    for (; own.goes_on(pool.words()); own.position++, own.work_left--) {
      int task = int(own.position) * WARP + threadIdx.x;
      int after = NONE;
      if (task < crew.tasks) {
        next[task] = after = crew.next(task);
        pool.price[task] = crew.price(task);
      }
      unsigned pooled = __ballot_sync(ALL_LANES, after == POOLED);
      if (threadIdx.x == 0) pool.holds[own.position] = pooled;
      own.pooled += __popc(pooled);
    }
    __syncwarp();
  }

  // Makes these started tasks the VM's order.
  __device__ void link(int vm, int from, int to) {
    __syncwarp();
    for (int i = from + threadIdx.x; i < to; i += WARP) next[run.started[i]] = i + 1 < to ? run.started[i + 1] : NONE;
    if (threadIdx.x == 0) {
      first[vm] = from < to ? run.started[from] : NONE;
      count[vm] = to - from;
    }
    __syncwarp();
  }

  __device__ void replay(int vm, bool turn) {
    run.open(vm, turned[vm]);
    run.started_count = 0;
    for (int task = first[vm]; task != NONE; task = next[task]) {
      spend(1);
      if (!run.append(task)) pool.add(task);
    }
    if (turn) {
      while (run.wait_for_end()) {
      }
      for (int i = threadIdx.x; i < run.started_count; i += WARP) run.started[i] = run.ended[run.started_count - 1 - i];
      put(turned[vm], int(!run.turned));
    }
    link(vm, 0, run.started_count);
  }

  __device__ int draw_kept(int vm) {
    if (draws.chance(EMPTIES)) return 0;
    if (draws.chance(KEEPS_ALL)) return count[vm];
    int most = draws.below(count[vm] + 1);
    return count[vm] - draws.below(most + 1);
  }

  __device__ i64 cut(int vm, int kept) {
    i64 value = 0;
    for (int task = first[vm], place = 0; task != NONE; task = next[task], place++) {
      value += pool.value(task);
      if (place >= kept) pool.add(task);
    }
    return value;
  }

  __device__ void restore(int vm) {
    for (int task = first[vm]; task != NONE; task = next[task]) pool.remove(task);
  }

  __device__ void rebuild(int vm, int kept, int forced) {
    run.open(vm, turned[vm]);
    int force_at = draws.below(kept + 1);
    int drop_at = draws.chance(DROPS) ? draws.below(kept + 1) : NONE;
    for (int task = first[vm], place = 0; place <= kept; place++) {
      if (place == force_at && forced != NONE && run.append(forced)) pool.remove(forced);
      if (place < kept) {
        if (place == drop_at || !run.append(task)) pool.add(task);
        task = next[task];
      }
    }
    spend(kept + refill.fill());
  }

  __device__ void move(const int* exponential) {
    spend(STEPS_OF_MOVE);
    int wanted = pool.from(draws.below(crew.tasks));
    if (wanted == crew.tasks) wanted = pool.from(0);
    put(pool.price[wanted], min(HIGHEST_PRICE, pool.price[wanted] + int(orders.rise)));
    int a = own.next_vm;
    own.next_vm = (a + 1) % crew.vms;
    int b = draws.below(crew.vms);
    bool two = draws.chance(TAKES_TWO) && b != a;
    if (draws.chance(TURNS) && orders.turns) replay(a, true);
    int forced = draws.chance(FORCES) ? wanted : NONE;
    int kept_of_a = draw_kept(a);
    int kept_of_b = two ? draw_kept(b) : 0;
    i64 gained = -cut(a, kept_of_a);
    if (two) gained -= cut(b, kept_of_b);
    run.started_count = 0;
    int of_a = 0;
#pragma unroll 1
    for (int second = 0; second <= two; second++) {
      rebuild(second ? b : a, second ? kept_of_b : kept_of_a, second ? NONE : forced);
      if (!second) of_a = run.started_count;
    }
    i64 after = 0;
    for (int i = threadIdx.x; i < run.started_count; i += WARP) after += pool.value(run.started[i]);
    gained += warp_sum(after);
    if (gained >= -(orders.temperature * exponential[draws.below(LEVELS)] >> 8)) {
      link(a, 0, of_a);
      if (two) link(b, of_a, run.started_count);
      return;
    }
    for (int i = 0; i < run.started_count; i++) pool.add(run.started[i]);
    restore(a);
    if (two) restore(b);
  }

  __device__ void add_up() {
    for (; own.goes_on(pool.words()); own.position++, own.work_left--) {
      int task = int(own.position) * WARP + threadIdx.x;
      i64 left = 0;
      if (pool.holds[own.position] >> threadIdx.x & 1) {
        next[task] = POOLED;
        left = 1 + (crew.worth(task) >> ONE_BITS);
      }
      own.score += warp_sum(left);
    }
  }

  __device__ void walk(const int* exponential) {
    if (own.stage == SET_OUT) set_out();
    if (own.stage == REPLAY) {
      for (; own.goes_on(crew.vms); own.position++) replay(int(own.position), false);
    }
    if (own.stage == MOVE) {
      while (own.goes_on(own.pooled > 0 && own.steps < orders.steps)) move(exponential);
    }
    if (own.stage == TURN_BACK) {
      for (; own.goes_on(crew.vms); own.position++) {
        if (turned[own.position]) replay(int(own.position), true);
      }
    }
    if (own.stage == ADD_UP) add_up();
  }
};

}  // namespace sharing

// One block of 32 threads is one ant, and CudaFillers plans for 16 on each multiprocessor.
extern "C" __global__ void __launch_bounds__(WARP, 16)
    walk_fillers(const sharing::Orders orders, const Slice slice, const int* __restrict__ crews,
                 const int* __restrict__ exponential, int* workspace, Saved* saved, int* rows, i64* scores) {
  using namespace sharing;
  extern __shared__ Slots slots[];
  i64 block = blockIdx.x;
  if (slice.resumed && scores[block] != PAUSED) return;
  i64 number = slice.first_ant + block;
  Crew crew(crews + crews[number % orders.crews]);
  int* row = rows + block * orders.row_length;
  int* work = workspace + block * orders.work_ints;
  int* of_vms = work + 4 * crew.tasks;
  Scalars own = slice.resumed ? saved[block].as<Scalars>() : Scalars();
  own.work_left = slice.work;
  Pool pool{crew, reinterpret_cast<unsigned*>(of_vms + 2 * crew.vms), row + crew.tasks, own.pooled};
  VmRun run{crew, reinterpret_cast<i64*>(work), work + 2 * crew.tasks, work + 3 * crew.tasks};
  Draws draws{bits(orders.seed, number), own.draws};
  Refill refill{crew, run, pool, draws, slots[0]};
  Filler{own, orders, crew, pool, run, draws, refill, row, row + 2 * crew.tasks, of_vms, of_vms + crew.vms}.walk(
      exponential);
  __syncwarp();
  if (threadIdx.x == 0) {
    saved[block].as<Scalars>() = own;
    scores[block] = own.stage == FINISH ? own.score : PAUSED;
  }
}
