// Stands in for one CUDA warp, so that g++ can compile and run a kernel unchanged.
//
// Each lane is a coroutine that runs until its next warp-wide call, and only then does the next
// lane start. The order of the lanes turns round at every such call, so a kernel that lacks a
// barrier reads stale data here and gives a wrong result. Lanes that disagree on which call comes
// next are an error, as they are on a GPU.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#define __device__
#define __global__
#define __shared__
#define __launch_bounds__(...)

struct Index {
  unsigned x;
};
inline Index threadIdx, blockIdx;

namespace warp {

constexpr unsigned LANES = 32;
constexpr int FINISHED = -1;

inline ucontext_t scheduler, lanes[LANES];
inline int waiting_at[LANES];
inline long long offered[LANES], exchanged[LANES];
inline std::function<void()> kernel;

// Waits for the other lanes at this line of the kernel. Their values are then in `exchanged`.
inline void meet(int line, long long value) {
  waiting_at[threadIdx.x] = line;
  offered[threadIdx.x] = value;
  swapcontext(&lanes[threadIdx.x], &scheduler);
}

inline void run_lane() {
  kernel();
  waiting_at[threadIdx.x] = FINISHED;
}

// Runs one block of 32 threads. False if its lanes diverged.
inline bool run(unsigned block, std::function<void()> body) {
  constexpr size_t STACK_BYTES = 64 << 10;
  static std::vector<char> stacks(LANES * STACK_BYTES);
  kernel = body;
  blockIdx.x = block;
  for (unsigned lane = 0; lane < LANES; lane++) {
    getcontext(&lanes[lane]);
    lanes[lane].uc_stack = {.ss_sp = &stacks[lane * STACK_BYTES], .ss_flags = 0, .ss_size = STACK_BYTES};
    lanes[lane].uc_link = &scheduler;
    makecontext(&lanes[lane], run_lane, 0);
  }
  for (unsigned turn = block;; turn++) {
    for (unsigned i = 0; i < LANES; i++) {
      threadIdx.x = turn % 2 ? LANES - 1 - i : i;
      swapcontext(&scheduler, &lanes[threadIdx.x]);
    }
    if (std::count(waiting_at, waiting_at + LANES, waiting_at[0]) != LANES) return false;
    if (waiting_at[0] == FINISHED) return true;
    std::copy(offered, offered + LANES, exchanged);
  }
}

}  // namespace warp

inline void __syncwarp(int line = __builtin_LINE()) { warp::meet(line, 0); }

inline unsigned __ballot_sync(unsigned, bool vote, int line = __builtin_LINE()) {
  warp::meet(line, vote);
  unsigned votes = 0;
  for (unsigned lane = 0; lane < warp::LANES; lane++) votes |= unsigned(warp::exchanged[lane]) << lane;
  return votes;
}

template <typename T>
T __shfl_sync(unsigned, T value, int from, int line = __builtin_LINE()) {
  warp::meet(line, value);
  return T(warp::exchanged[from]);
}

inline double __shfl_sync(unsigned mask, double value, int from, int line = __builtin_LINE()) {
  return std::bit_cast<double>(__shfl_sync(mask, std::bit_cast<long long>(value), from, line));
}

template <typename T>
T __shfl_xor_sync(unsigned mask, T value, int distance, int line = __builtin_LINE()) {
  return __shfl_sync(mask, value, threadIdx.x ^ distance, line);
}

// Plain x86-64 has no instruction that would fuse these.
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dmul_rn(double a, double b) { return a * b; }

inline int __ffs(unsigned value) { return __builtin_ffs(value); }

inline void atomicAdd(unsigned long long* sum, unsigned long long value) { *sum += value; }

using std::max;
