// What the kernels share: random numbers, warp reductions, and an ant's progress between launches.
// Every kernel runs one warp to a block. After a change here, run gpu-kernels/build-ptx.
#pragma once

using i64 = long long;
using u64 = unsigned long long;

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xffffffffu;

// How many quantiles a table of CounterRandom.java has.
constexpr int LEVELS = 1024;

// Number `counter` of the SplitMix64 sequence that starts from `key`.
__device__ inline u64 bits(u64 key, u64 counter) {
  u64 z = key + counter * 0x9E3779B97F4A7C15ULL;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
  return z ^ (z >> 31);
}

// Turns the lower 32 bits into a number from 0 up to `bound`.
__device__ inline int below(u64 random, unsigned bound) { return int((random & 0xffffffffu) * bound >> 32); }

__device__ inline i64 larger(i64 a, i64 b) { return a > b ? a : b; }
__device__ inline i64 smaller(i64 a, i64 b) { return a < b ? a : b; }

// Every lane gets the result of a reduction.
__device__ inline i64 warp_min(i64 value) {
  for (int distance = WARP / 2; distance > 0; distance /= 2) {
    value = smaller(value, __shfl_xor_sync(ALL_LANES, value, distance));
  }
  return value;
}

// Lanes 16 apart are added first, then 8 apart, and so on. For doubles that order decides the bits.
template <typename Number>
__device__ inline Number warp_sum(Number value) {
  for (int distance = WARP / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(ALL_LANES, value, distance);
  }
  return value;
}

// How many lanes below this one are in the ballot.
__device__ inline int rank_in(unsigned ballot) { return __popc(ballot & ((1u << threadIdx.x) - 1)); }

template <typename Element>
__device__ inline void warp_copy(Element* to, const Element* from, int count) {
  for (int i = threadIdx.x; i < count; i += WARP) to[i] = from[i];
}

// One launch's share of a walk. Filled by AntLauncher.
struct Slice {
  i64 first_ant;  // The number of the ant in block 0.
  i64 work;       // An ant pauses once it has done this much. A unit is about one wait for memory.
  i64 resumed;    // Whether the ants go on from an earlier launch.
};

// In place of the score of an ant that has paused.
constexpr i64 PAUSED = -1;

// Where an ant is in its walk, which is a fixed order of stages. An ant derives its own scalars
// from this; every lane holds the same copy of them.
struct Progress {
  i64 position = 0;  // Within the stage.
  i64 work_left = 0;
  int stage = 0;

  // The condition of a stage's loop. At `end` the next stage begins; before it, a pause leaves the
  // stage as it is.
  __device__ bool goes_on(i64 end) {
    if (position < end) return work_left > 0;
    stage++;
    position = 0;
    return false;
  }
};

// Room for a paused ant's scalars. AntLauncher reserves one for each block.
struct Saved {
  i64 longs[16];

  template <typename Scalars>
  __device__ Scalars& as() {
    static_assert(sizeof(Scalars) <= sizeof(Saved));
    return *reinterpret_cast<Scalars*>(this);
  }
};
