// Fills a VM from the pool: the twin of Refill.java, which explains the score. The lanes share the
// offers, which are in shared memory.
#pragma once

#include "sharing_run.cuh"

namespace sharing {

constexpr int FULL = 1 << 18;
constexpr int TRUST = 3500;
constexpr int TRUST_RANGE = 400;
constexpr int NOISE = 400;
constexpr int LENGTH = 1024;
constexpr int SKIP = 32;

struct Draws {
  u64 key;
  i64& count;

  __device__ int below(int bound) { return ::below(bits(key, count++), bound); }
  __device__ bool chance(int in_256) { return below(256) < in_256; }
};

struct Slots {
  int offer[MOST_LISTS], list_end[MOST_LISTS], attraction[MOST_LISTS], cpu[MOST_LISTS], memory[MOST_LISTS];
  int gain[MOST_LISTS], cpu_score[MOST_LISTS], memory_score[MOST_LISTS];
};

struct Refill {
  const Crew& crew;
  VmRun& run;
  Pool& pool;
  Draws& draws;
  Slots& at;
  int slots = 0, length = 0;
  i64 cpu_rent = 0, memory_rent = 0, cpu_balance = 0, memory_balance = 0;

  __device__ static int score(i64 fine) { return int(fine >> 32) << 8; }

  __device__ void draw_weights() {
    i64 room = i64(FULL >> ONE_BITS) * (TRUST + draws.below(TRUST_RANGE + 1));
    i64 balanced = room * draws.below(ONE + 1) >> ONE_BITS;
    i64 for_cpu = (room - balanced) * crew.cpu_part(run.vm) >> ONE_BITS;
    cpu_rent = (for_cpu << 32) / run.vm_cpu;
    memory_rent = ((room - balanced - for_cpu) << 32) / run.vm_memory;
    cpu_balance = (balanced << 32) / run.vm_cpu;
    memory_balance = (balanced << 32) / run.vm_memory;
    length = draws.below(LENGTH + 1);
  }

  __device__ int best_slot() const {
    int cpu_left = score(run.free_cpu * cpu_balance);
    int memory_left = score(run.free_memory * memory_balance);
    int best = -1;
    for (int slot = threadIdx.x; slot < slots; slot += WARP) {
      if (at.cpu[slot] <= run.free_cpu && at.memory[slot] <= run.free_memory) {
        best = max(best, at.gain[slot] + min(cpu_left - at.cpu_score[slot], memory_left - at.memory_score[slot]));
      }
    }
    for (int distance = WARP / 2; distance > 0; distance /= 2) {
      best = max(best, __shfl_xor_sync(ALL_LANES, best, distance));
    }
    return best < 0 ? -1 : best & 255;
  }

  __device__ bool offer_from(int slot, int from, int list_end, int attraction) {
    int task = pool.from(from);
    while (task < list_end && !run.is_in_time(task)) task = pool.from(task + 1);
    if (task >= list_end) {
      put(at.cpu[slot], WHOLE);
      return false;
    }
    int time = run.time(task), cpu = run.cpu(task), memory = run.memory(task);
    i64 pace = crew.pace(run.vm);
    i64 earns = smaller(8 * pace, pool.value(task) / time) * FULL / pace;
    earns = earns * (attraction + i64(length) * time / run.horizon) >> ONE_BITS;
    __syncwarp();
    if (threadIdx.x == 0) {
      at.offer[slot] = task;
      at.list_end[slot] = list_end;
      at.attraction[slot] = attraction;
      at.cpu[slot] = cpu;
      at.memory[slot] = memory;
      at.gain[slot] = (((int(earns) + FULL) << 8) - score(cpu * cpu_rent + memory * memory_rent)) | slot;
      at.cpu_score[slot] = score(cpu * cpu_balance);
      at.memory_score[slot] = score(memory * memory_balance);
    }
    __syncwarp();
    return true;
  }

  __device__ int fill() {
    draw_weights();
    int noise = draws.below(NOISE + 1);
    int skip = draws.chance(128) ? draws.below(SKIP + 1) : 0;
    slots = 0;
    int list = 0;
    for (int task = pool.from(0); task < crew.tasks; task = pool.from(crew.list_start(list + 1))) {
      while (crew.list_start(list + 1) <= task) list++;
      int attraction = crew.attraction(run.vm, list) + draws.below(2 * noise + 1) - noise;
      slots += offer_from(slots, task, crew.list_start(list + 1), attraction);
    }
    int steps = slots / 2;
    for (int offers = slots; offers > 0;) {
      int slot = best_slot();
      if (slot >= 0) {
        steps++;
        int task = at.offer[slot];
        if (run.is_in_time(task) && !(skip > 0 && draws.chance(skip))) {
          pool.remove(task);
          run.start(task);
        }
        offers -= !offer_from(slot, task + 1, at.list_end[slot], at.attraction[slot]);
      } else if (!run.wait_for_end()) {
        break;
      }
    }
    return steps;
  }
};

}  // namespace sharing
