// The packing ants: a forward pass, a backward pass and annealing, one warp to an ant.
// JavaPacker.java is its twin, and PackGeneration.java documents the inputs. After a change here, run
// gpu-kernels/build-ptx.
//
// Each lane draws one exchange. Groups of lanes weigh these in the first 32 dimensions, which rules
// most out. The whole warp shares the other dimensions of each that is left, and applies the best.

#include "packing_hosts.cuh"

namespace packing {

constexpr int PINNED = -1;
constexpr int STEPS_PER_RISE = 16;
constexpr int NEAR_PARTS = 32;
constexpr int LEAST_NEAR = 48;
constexpr int HOSTS_RETRACED = 64;
constexpr int WORK_OF_DRAWING = 16;
constexpr i64 LARGEST = 1LL << 62;

// What a lane draws, by its number among 16. The others swap series of like size.
enum Kind { MOVE, ANY_SWAP, TWO_FOR_ONE, ONE_FOR_TWO, KINDS = 16 };

// Filled by CudaPackers.orders.
struct Orders {
  i64 series, quads, limits, breach, hosts, room, work_ints;
  i64 seed, backward;
  i64 steps, temperature, last_temperature, rise, lanes;
  i64 vms, most_away;
};

// What a change does to the VMs that are away from home: to their number, and to their cost.
struct Away {
  int more = 0;
  i64 cost = 0;
};

enum Stage { EMPTY_HOSTS, SET_OUT, RETRACE, ANNEAL, ADD_UP, FINISH };

// All that an ant must remember across a pause, apart from its arrays.
struct Scalars : Progress {
  i64 overload = 0;
  int overloaded = 0;
  int at_home = 0;
};

struct Packer : Scalars, HostTable {
  const Orders& orders;
  u64 key;
  const int* __restrict__ redo;
  const int* __restrict__ first_vm;
  const int* __restrict__ home;
  const int* __restrict__ away_cost;

  __device__ bool is_pinned(int one) const { return one < series && redo[one] == PINNED; }

  __device__ void add_away(Away& away, int one, int from, int to) const {
    if (one == series) return;
#pragma unroll 1
    for (int vm = first_vm[one]; vm < first_vm[one + 1]; vm++) {
      int leaves = home[vm] == NONE ? 0 : home[vm] == from ? 1 : home[vm] == to ? -1 : 0;
      away.more += leaves;
      away.cost += i64(leaves) * away_cost[vm];
    }
  }

  __device__ Away away_by(const Exchange& e) const {
    Away away;
    if (orders.vms > 0) {
      add_away(away, e.one, e.from, e.to);
      add_away(away, e.two, e.from, e.to);
      add_away(away, e.other, e.to, e.from);
    }
    return away;
  }

  __device__ bool may_add(int more) const { return more <= 0 || orders.vms - at_home + more <= orders.most_away; }

  __device__ void carry_out(const Exchange& e) {
    apply(e, overloaded, work_left);
    at_home -= away_by(e).more;
  }

  // The first lane whose exchange adds least to its cost `before`, if that is under `limit`, which
  // it then becomes. No dimension's cost is negative, so the first few give a lower bound.
  __device__ int best_lane(bool allowed, const Exchange& own, i64 before, i64& limit) {
    work_left -= WORK_OF_DRAWING;
    unsigned left = __ballot_sync(ALL_LANES, allowed);
    i64 at_least = screen(own, left) - before;
    int best = NONE;
    for (; (left &= __ballot_sync(ALL_LANES, at_least < limit)); left &= left - 1) {
      int lane = __ffs(left) - 1;
      i64 added =
          cost_after(own.of_lane(lane), QUADS_SCREENED, __shfl_sync(ALL_LANES, at_least, lane), limit, work_left);
      if (added < limit) {
        limit = added;
        best = lane;
      }
    }
    return best;
  }

  // The host other than `from` on which the series adds least, if that is under `limit`.
  __device__ int cheapest(int one, int from, i64 limit, u64 random) {
    int first = below(random, hosts);
    int best = NONE;
    int tried = from == NONE || hosts < HOSTS_RETRACED ? hosts : HOSTS_RETRACED;
    for (int base = 0; base < tried; base += WARP) {
      int rank = base + threadIdx.x;
      int to = (first + rank) % hosts;
      Away away = away_by({from, to, one, series, series});
      bool allowed = rank < tried && to != from && host[to].count < room && (from == NONE || may_add(away.more));
      int lane = best_lane(allowed, {NONE, to, one, series, series}, host[to].cost - away.cost, limit);
      if (lane != NONE) best = (first + base + lane) % hosts;
    }
    return best;
  }

  __device__ void empty_hosts(const int4* capacities, const int* type_of) {
    for (; goes_on(hosts); position++, work_left -= 1 + quads / WARP) {
      empty(position, capacities + i64(type_of[position]) * quads);
    }
    __syncwarp();
  }

  // Two passes over the series: those that stay on their start, and then those placed anew.
  __device__ void set_out(const int* start) {
    for (; goes_on(2 * i64(series)); position++, work_left--) {
      bool second = position >= series;
      int one = second ? position - series : position;
      u64 random = bits(key, one);
      bool anew = start[one] == NONE || int(random >> 48) < redo[one];
      if (anew == second) {
        carry_out({NONE, anew ? cheapest(one, NONE, LARGEST, random) : start[one], one, series, series});
      }
    }
  }

  __device__ void retrace() {
    for (; goes_on(orders.backward ? series : 0); position++, work_left--) {
      int one = series - 1 - position;
      int from = host_of[one];
      i64 cost = host[from].cost;
      i64 gain =
          cost == 0 || is_pinned(one) ? 0 : cost - cost_after({NONE, from, series, series, one}, 0, 0, LARGEST, work_left);
      int to = gain == 0 ? NONE : cheapest(one, from, gain, bits(key, u64(series) + one));
      if (to != NONE) carry_out({from, to, one, series, series});
    }
  }

  __device__ int member(int number, u64 random) const { return members_of(number)[below(random, host[number].count)]; }

  // By one lane, for an overloaded host.
  __device__ Exchange draw(int from, int kind, u64 random) const {
    int one = member(from, random);
    if (kind == MOVE) return {from, below(random >> 32, hosts), one, series, series};
    int near = max(LEAST_NEAR, series / NEAR_PARTS);
    int other = one - near + below(random >> 32, 2 * near + 1);
    if (kind <= ONE_FOR_TWO || other < 0 || other >= series) other = below(random >> 16, series);
    Exchange e = kind == ONE_FOR_TWO ? Exchange{host_of[other], from, other, series, one}
                                     : Exchange{from, host_of[other], one, series, other};
    if (kind == TWO_FOR_ONE || kind == ONE_FOR_TWO) {
      int two = member(e.from, random >> 32);
      e.two = two == e.one ? series : two;
    }
    return e;
  }

  __device__ void step(i64 number, const int* exponential) {
    u64 counter = 2 * u64(series) + u64(number) * (WARP + 1);
    u64 shared = bits(key, counter);
    int from = overloaded_hosts[below(shared, overloaded)];
    i64 temperature = orders.temperature + (orders.last_temperature - orders.temperature) * number / orders.steps;
    i64 limit = (temperature * exponential[(shared >> 32) % LEVELS]) >> 8;

    Exchange own = draw(from, threadIdx.x % KINDS, bits(key, counter + 1 + threadIdx.x));
    Away away = away_by(own);
    bool grows = own.other == series || own.two < series;
    bool allowed = threadIdx.x < orders.lanes && own.to != own.from && !(grows && host[own.to].count == room) &&
                   !is_pinned(own.one) && !is_pinned(own.two) && !is_pinned(own.other) && may_add(away.more);
    int winner = best_lane(allowed, own, host[own.from].cost + host[own.to].cost - away.cost, limit);
    if (winner != NONE) {
      carry_out(own.of_lane(winner));
    } else if (orders.rise > 0 && number % STEPS_PER_RISE == 0) {
      load(from, 1, {NONE, from, series, series, series}, int(orders.rise), overloaded, work_left);
    }
  }

  __device__ void anneal(const int* exponential) {
    for (; goes_on(overloaded > 0 ? orders.steps : 0); position++) step(position, exponential);
  }

  __device__ void add_up() {
    for (; goes_on(overloaded); position++, work_left -= 2 + quads / WARP) {
      overload += overload_of(overloaded_hosts[position]);
    }
  }
};

}  // namespace packing

// One block of 32 threads is one ant. CudaPackers plans for 16 on each multiprocessor, so that each
// of its four schedulers has other ants to run while one waits for memory.
extern "C" __global__ void __launch_bounds__(WARP, 16)
    walk_packers(const packing::Orders orders, const Slice slice, const int4* __restrict__ weights,
                 const int4* __restrict__ capacities, const int* __restrict__ first_limit,
                 const int* __restrict__ limits_of, const int* __restrict__ most,
                 const int* __restrict__ exponential, const int* __restrict__ type_of, const int* __restrict__ start,
                 const int* __restrict__ redo, const int* __restrict__ first_vm, const int* __restrict__ home,
                 const int* __restrict__ away_cost, int* workspace, Saved* saved, int* placements, i64* overloads) {
  using namespace packing;
  i64 block = blockIdx.x;
  if (slice.resumed && overloads[block] != PAUSED) return;
  int4* excess = reinterpret_cast<int4*>(workspace + block * orders.work_ints);
  int4* price = excess + orders.hosts * orders.quads;
  Host* host = reinterpret_cast<Host*>(price + orders.hosts * orders.quads);
  int* overloaded_hosts = reinterpret_cast<int*>(host + orders.hosts);
  int* slot = overloaded_hosts + orders.hosts;
  Demands demands{int(orders.series), int(orders.quads), int(orders.limits), int(orders.breach),
                  weights,            first_limit,       limits_of,          most};
  Packer ant{slice.resumed ? saved[block].as<Scalars>() : Scalars(),
             {demands, int(orders.hosts), int(orders.room), placements + block * orders.series, excess, price, host,
              overloaded_hosts, slot, slot + orders.series},
             orders,
             bits(orders.seed, slice.first_ant + block),
             redo,
             first_vm,
             home,
             away_cost};
  ant.work_left = slice.work;
  if (ant.stage == EMPTY_HOSTS) ant.empty_hosts(capacities, type_of);
  if (ant.stage == SET_OUT) ant.set_out(start);
  if (ant.stage == RETRACE) ant.retrace();
  if (ant.stage == ANNEAL) ant.anneal(exponential);
  if (ant.stage == ADD_UP) ant.add_up();
  __syncwarp();
  if (threadIdx.x == 0) {
    saved[block].as<Scalars>() = ant;
    overloads[block] = ant.stage == FINISH ? ant.overload : PAUSED;
  }
}
