// One VM of a crew over time, and the pool of tasks that have no VM: the twins of Crew.java,
// Pool.java and VmRun.java. All lanes hold the same scalars and take the same branches.
#pragma once

#include "common.cuh"

namespace sharing {

constexpr int NONE = -1;
constexpr int POOLED = -2;
constexpr int ONE_BITS = 12;
constexpr int ONE = 1 << ONE_BITS;
constexpr int WHOLE = 1 << 30;
constexpr int MOST_LISTS = 256;
constexpr int HIGHEST_PRICE = 64 * ONE;

// A store that all lanes agree on, and may read on either side.
template <typename Value>
__device__ inline void put(Value& place, Value value) {
  __syncwarp();
  if (threadIdx.x == 0) place = value;
  __syncwarp();
}

// As CudaFillers flattens it. Arrays are found by their offsets, which saves registers.
struct Crew {
  const int* __restrict__ of_tasks;
  const int* __restrict__ of_vms;
  const int* __restrict__ times;
  int target, tasks, list_count, vms;

  __device__ explicit Crew(const int* at)
      : of_tasks(at + 4), target(at[0]), tasks(at[1]), list_count(at[2]), vms(at[3]) {
    of_vms = of_tasks + 7 * tasks + list_count + 1;
    times = of_vms + (7 + list_count) * vms;
  }

  __device__ int cpu(int task) const { return of_tasks[task]; }
  __device__ int memory(int task) const { return of_tasks[tasks + task]; }
  __device__ int release(int task) const { return of_tasks[2 * tasks + task]; }
  __device__ i64 worth(int task) const {
    return i64(of_tasks[4 * tasks + task]) << 32 | unsigned(of_tasks[3 * tasks + task]);
  }
  __device__ int price(int task) const { return of_tasks[5 * tasks + task]; }
  __device__ int next(int task) const { return of_tasks[6 * tasks + task]; }
  __device__ int list_start(int list) const { return of_tasks[7 * tasks + list]; }
  __device__ int type(int vm) const { return of_vms[vm]; }
  __device__ int vm_cpu(int vm) const { return of_vms[vms + vm]; }
  __device__ int vm_memory(int vm) const { return of_vms[2 * vms + vm]; }
  __device__ int horizon(int vm) const { return of_vms[3 * vms + vm]; }
  __device__ int pace(int vm) const { return of_vms[4 * vms + vm]; }
  __device__ int cpu_part(int vm) const { return of_vms[5 * vms + vm]; }
  __device__ int first(int vm) const { return of_vms[6 * vms + vm]; }
  __device__ int attraction(int vm, int list) const { return of_vms[7 * vms + vm * list_count + list]; }
};

// The lowest set bit of a word that has one.
__device__ inline int lowest_bit(unsigned word) { return __popc((word & (0u - word)) - 1); }

struct Pool {
  const Crew& crew;
  unsigned* holds;  // A bit for each task.
  int* price;
  int& size;

  __device__ int words() const { return (crew.tasks + WARP - 1) / WARP; }

  __device__ void add(int task) {
    put(holds[task / WARP], holds[task / WARP] | 1u << task % WARP);
    size++;
  }

  __device__ void remove(int task) {
    put(holds[task / WARP], holds[task / WARP] & ~(1u << task % WARP));
    size--;
  }

  // The first task from this one on; the number of tasks if there is none. Each lane reads a word.
  __device__ int from(int task) const {
    for (int word = task / WARP; word < words(); word += WARP) {
      int own = word + threadIdx.x;
      unsigned set = own < words() ? holds[own] : 0;
      if (own == task / WARP) set &= ~0u << task % WARP;
      unsigned lanes = __ballot_sync(ALL_LANES, set != 0);
      if (lanes != 0) {
        int lane = lowest_bit(lanes);
        return (word + lane) * WARP + lowest_bit(__shfl_sync(ALL_LANES, set, lane));
      }
    }
    return crew.tasks;
  }

  __device__ i64 value(int task) const { return (crew.worth(task) >> ONE_BITS) * price[task] + 1; }
};

struct VmRun {
  const Crew& crew;
  i64* running;  // A heap: each entry is an end, and then a task.
  int* started;
  int* ended;
  int started_count = 0, ended_count = 0, running_count = 0;
  int vm = 0, now = 0, free_cpu = 0, free_memory = 0;
  int vm_cpu = 0, vm_memory = 0, horizon = 0, first_time = 0;
  bool turned = false;

  __device__ void open(int one, bool is_turned) {
    vm = one;
    turned = is_turned;
    first_time = crew.type(one) * crew.tasks;
    horizon = crew.horizon(one);
    free_cpu = vm_cpu = crew.vm_cpu(one);
    free_memory = vm_memory = crew.vm_memory(one);
    now = running_count = ended_count = 0;
  }

  __device__ int cpu(int task) const { return min(crew.cpu(task), vm_cpu); }
  __device__ int memory(int task) const { return min(crew.memory(task), vm_memory); }
  __device__ int time(int task) const { return crew.times[first_time + task]; }
  __device__ int earliest(int task) const { return turned ? crew.release(task) - (crew.target - horizon) : 0; }
  __device__ int latest(int task) const {
    return (turned ? horizon : min(horizon, crew.target - crew.release(task))) - time(task);
  }
  __device__ bool is_in_time(int task) const { return now <= latest(task) && now >= earliest(task); }
  __device__ int next_end() const { return int(running[0] >> 32); }

  __device__ void start(int task) {
    free_cpu -= cpu(task);
    free_memory -= memory(task);
    i64 entry = i64(now + time(task)) << 32 | task;
    __syncwarp();
    if (threadIdx.x == 0) {
      started[started_count] = task;
      int at = running_count;
      for (; at > 0 && running[(at - 1) / 2] > entry; at = (at - 1) / 2) running[at] = running[(at - 1) / 2];
      running[at] = entry;
    }
    __syncwarp();
    started_count++;
    running_count++;
  }

  __device__ void end_next() {
    int task = int(running[0]);
    now = max(now, next_end());
    free_cpu += cpu(task);
    free_memory += memory(task);
    running_count--;
    __syncwarp();
    if (threadIdx.x == 0) {
      ended[ended_count] = task;
      i64 entry = running[running_count];
      int at = 0;
      for (int child = 1; child < running_count; at = child, child = 2 * at + 1) {
        if (child + 1 < running_count && running[child + 1] < running[child]) child++;
        if (running[child] > entry) break;
        running[at] = running[child];
      }
      running[at] = entry;
    }
    __syncwarp();
    ended_count++;
  }

  __device__ bool append(int task) {
    int last = latest(task);
    if (max(now, earliest(task)) > last) return false;
    while (cpu(task) > free_cpu || memory(task) > free_memory) {
      if (next_end() > last) return false;
      end_next();
    }
    now = max(now, earliest(task));
    start(task);
    return true;
  }

  __device__ bool wait_for_end() {
    if (running_count == 0) return false;
    do end_next();
    while (running_count > 0 && next_end() <= now);
    return true;
  }
};

}  // namespace sharing
