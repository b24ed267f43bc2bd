// The packing ants: a forward pass, a backward pass and annealing, one warp to an ant.
// JavaPacker.java is its twin, and PackGeneration.java documents the inputs. After a change here, run
// gpu-kernels/build-ptx.
//
// Each lane draws one exchange and weighs it in the first few dimensions, which rules most out. The
// warp weighs the others together, each lane taking every 32nd dimension, and applies the best. The
// ant's arrays are written by lane 0, or each element by one lane, between two __syncwarp calls.

#include "common.cuh"

namespace packing {

constexpr int NONE = -1;
constexpr int BASE_PRICE = 16;
constexpr int HIGHEST_PRICE = 4096;
constexpr int STEPS_PER_RISE = 16;
constexpr int NEAR_PARTS = 32;
constexpr int LEAST_NEAR = 48;
constexpr int HOSTS_RETRACED = 64;
constexpr int DIMENSIONS_OF_ONE_LANE = 8;  // One sector of memory from each row.
constexpr int DIMENSIONS_PER_SUM = 4 * WARP;
constexpr int WORK_OF_DRAWING = 16;
constexpr int WORK_OF_SUM = 6;
constexpr i64 LARGEST = 1LL << 62;

// Filled by CudaPackers.orders.
struct Orders {
  i64 series, dimensions, hosts, room;
  i64 seed, backward;
  i64 steps, temperature, last_temperature, rise, lanes;
  i64 most_away, away_cost;
};

// Series `one` goes from one host to another, and `other` the opposite way. With `from` as NONE,
// only `to` is weighed.
struct Exchange {
  int one, from, other, to;

  __device__ Exchange of_lane(int lane) const {
    return {__shfl_sync(ALL_LANES, one, lane), __shfl_sync(ALL_LANES, from, lane),
            __shfl_sync(ALL_LANES, other, lane), __shfl_sync(ALL_LANES, to, lane)};
  }
};

enum Stage { EMPTY_HOSTS, SET_OUT, RETRACE, ANNEAL, ADD_UP, FINISH };

// All that an ant must remember across a pause, apart from its arrays.
struct Scalars : Progress {
  i64 overload = 0;
  int away = 0;
};

struct Packer : Scalars {
  const Orders& orders;
  int series, dimensions, hosts, room;
  u64 key;
  const int* weights;  // Row `series` is all 0, and stands for no series.
  const int* home;
  int *host_of, *slot, *count, *members, *excess, *price;
  i64* cost;

  __device__ const int* weight(int one) const { return weights + i64(one) * dimensions; }
  __device__ i64 row(int host) const { return i64(host) * dimensions; }

  __device__ int is_away(int one, int host) const { return one < series && home[one] != NONE && home[one] != host; }

  __device__ i64 priced(int host, int d, int shift) const {
    return i64(price[row(host) + d]) * max(0, excess[row(host) + d] + shift);
  }

  // The priced overload in one dimension of the hosts after the exchange.
  __device__ i64 cost_in(const Exchange& e, int d) const {
    int shift = weight(e.one)[d] - weight(e.other)[d];
    return priced(e.to, d, shift) + (e.from == NONE ? 0 : priced(e.from, d, -shift));
  }

  // By the whole warp: the priced overload after the exchange, or any value from `limit` on.
  __device__ i64 cost_after(const Exchange& e, i64 limit) {
    i64 sum = 0;
    for (int base = 0; base < dimensions && sum < limit; base += DIMENSIONS_PER_SUM, work_left -= WORK_OF_SUM) {
      i64 part = 0;
      for (int i = 0; i < DIMENSIONS_PER_SUM / WARP; i++) {
        int d = base + i * WARP + threadIdx.x;
        if (d < dimensions) part += cost_in(e, d);
      }
      sum += warp_sum(part);
    }
    return sum;
  }

  // The first lane whose exchange adds least to its cost `before`, if that is under `limit`, which
  // it then becomes. No dimension's cost is negative, so the first few give a lower bound.
  __device__ int best_lane(bool allowed, const Exchange& own, i64 before, i64& limit) {
    work_left -= WORK_OF_DRAWING;
    i64 at_least = -before;
    for (int d = 0; d < DIMENSIONS_OF_ONE_LANE; d++) {
      if (allowed && d < dimensions) at_least += cost_in(own, d);
    }
    int best = NONE;
    for (unsigned left = ALL_LANES; (left &= __ballot_sync(ALL_LANES, allowed && at_least < limit)); left &= left - 1) {
      int lane = __ffs(left) - 1;
      i64 its_before = __shfl_sync(ALL_LANES, before, lane);
      i64 added = cost_after(own.of_lane(lane), its_before + limit) - its_before;
      if (added < limit) {
        limit = added;
        best = lane;
      }
    }
    return best;
  }

  // By the whole warp. It also raises the prices of the host's overloaded dimensions by `rise`.
  __device__ void exchange(int host, int added, int removed, int rise) {
    const int *in = weight(added), *out = weight(removed);
    i64 sum = 0;
    work_left -= 2 + dimensions / WARP;
    __syncwarp();
    for (int d = threadIdx.x; d < dimensions; d += WARP) {
      int left = excess[row(host) + d] += in[d] - out[d];
      if (left > 0) {
        int raised = price[row(host) + d] + rise;
        price[row(host) + d] = raised = raised < HIGHEST_PRICE ? raised : HIGHEST_PRICE;
        sum += i64(raised) * left;
      }
    }
    sum = warp_sum(sum);
    if (threadIdx.x == 0) {
      cost[host] = sum;
      int* list = members + i64(host) * room;
      if (removed < series) {
        int last = list[--count[host]];
        list[slot[removed]] = last;
        slot[last] = slot[removed];
      }
    }
    __syncwarp();
    away -= is_away(removed, host);
  }

  // Lists a series whose weight `exchange` has added to the host.
  __device__ void enlist(int one, int host) {
    if (one == series) return;
    if (threadIdx.x == 0) {
      host_of[one] = host;
      slot[one] = count[host]++;
      members[i64(host) * room + slot[one]] = one;
    }
    __syncwarp();
    away += is_away(one, host);
  }

  // The host other than `from` on which the series adds least, if that is under `limit`.
  __device__ int cheapest(int one, int from, i64 limit, u64 random) {
    int first = below(random, hosts);
    int best = NONE;
    int tried = from == NONE || hosts < HOSTS_RETRACED ? hosts : HOSTS_RETRACED;
    for (int base = 0; base < tried; base += WARP) {
      int rank = base + threadIdx.x;
      int host = (first + rank) % hosts;
      int more = is_away(one, host) - (from == NONE ? 0 : is_away(one, from));
      bool allowed =
          rank < tried && host != from && count[host] < room && (from == NONE || away + more <= orders.most_away);
      int lane = best_lane(allowed, {one, NONE, series, host}, cost[host] - more * orders.away_cost, limit);
      if (lane != NONE) best = (first + base + lane) % hosts;
    }
    return best;
  }

  __device__ void empty_hosts(const int* capacity) {
    for (; goes_on(hosts); position++, work_left -= 1 + dimensions / DIMENSIONS_PER_SUM) {
      for (int d = threadIdx.x; d < dimensions; d += WARP) {
        excess[row(position) + d] = -capacity[d];
        price[row(position) + d] = BASE_PRICE;
      }
      if (threadIdx.x == 0) cost[position] = count[position] = 0;
    }
    __syncwarp();
  }

  // Two passes over the series: those that stay on their start, and then those placed anew.
  __device__ void set_out(const int* start, const int* redo) {
    for (; goes_on(2 * i64(series)); position++, work_left--) {
      bool second = position >= series;
      int one = second ? position - series : position;
      u64 random = bits(key, one);
      bool anew = start[one] == NONE || int(random >> 48) < redo[one];
      if (anew == second) {
        int host = anew ? cheapest(one, NONE, LARGEST, random) : start[one];
        exchange(host, one, series, 0);
        enlist(one, host);
      }
    }
  }

  __device__ void apply(const Exchange& e) {
    exchange(e.from, e.other, e.one, 0);
    exchange(e.to, e.one, e.other, 0);
    enlist(e.one, e.to);
    enlist(e.other, e.from);
  }

  __device__ void retrace() {
    for (; goes_on(orders.backward ? series : 0); position++, work_left--) {
      int one = series - 1 - position;
      int from = host_of[one];
      i64 gain = cost[from] == 0 ? 0 : cost[from] - cost_after({series, NONE, one, from}, LARGEST);
      int to = gain == 0 ? NONE : cheapest(one, from, gain, bits(key, u64(series) + one));
      if (to != NONE) apply({one, from, series, to});
    }
  }

  // The first overloaded host from this one on, round and round.
  __device__ int overloaded(int first) {
    for (int base = 0; base < hosts; base += WARP, work_left--) {
      int rank = base + threadIdx.x;
      unsigned found = __ballot_sync(ALL_LANES, rank < hosts && cost[(first + rank) % hosts] > 0);
      if (found) return (first + base + __ffs(found) - 1) % hosts;
    }
    return NONE;
  }

  // Returns false once no host is overloaded.
  __device__ bool step(i64 number, const int* exponential) {
    u64 counter = 2 * u64(series) + u64(number) * (WARP + 1);
    u64 shared = bits(key, counter);
    int from = overloaded(below(shared, hosts));
    if (from == NONE) return false;
    i64 temperature = orders.temperature + (orders.last_temperature - orders.temperature) * number / orders.steps;
    i64 limit = (temperature * exponential[(shared >> 32) % LEVELS]) >> 8;

    int lane = threadIdx.x;
    u64 random = bits(key, counter + 1 + lane);
    int one = members[i64(from) * room + below(random, count[from])];
    int near = series / NEAR_PARTS > LEAST_NEAR ? series / NEAR_PARTS : LEAST_NEAR;
    int other = lane % 16 == 0   ? series
                : lane % 16 == 1 ? below(random >> 32, series)
                                 : one - near + below(random >> 32, 2 * near + 1);
    if (lane % 16 > 1 && (other < 0 || other >= series)) other = below(random >> 16, series);
    int to = other == series ? below(random >> 32, hosts) : host_of[other];
    int more = is_away(one, to) - is_away(one, from) + is_away(other, from) - is_away(other, to);
    bool allowed =
        lane < orders.lanes && to != from && (other < series || count[to] < room) && away + more <= orders.most_away;
    Exchange own{one, from, other, to};
    int winner = best_lane(allowed, own, cost[from] + cost[to] - more * orders.away_cost, limit);
    if (winner != NONE) {
      apply(own.of_lane(winner));
    } else if (orders.rise > 0 && number % STEPS_PER_RISE == 0) {
      exchange(from, series, series, int(orders.rise));
    }
    return true;
  }

  __device__ void anneal(const int* exponential) {
    while (goes_on(orders.steps)) position = step(position, exponential) ? position + 1 : orders.steps;
  }

  __device__ void add_up() {
    for (; goes_on(hosts); position++, work_left -= 1 + dimensions / DIMENSIONS_PER_SUM) {
      if (cost[position] == 0) continue;
      i64 sum = 0;
      for (int d = threadIdx.x; d < dimensions; d += WARP) sum += max(0, excess[row(position) + d]);
      overload += warp_sum(sum);
    }
  }
};

}  // namespace packing

// One block of 32 threads is one ant, and CudaPackers plans for 4 on each multiprocessor.
extern "C" __global__ void __launch_bounds__(WARP, 4)
    walk_packers(const packing::Orders orders, const Slice slice, const int* __restrict__ weights,
                 const int* __restrict__ capacity, const int* __restrict__ exponential,
                 const int* __restrict__ start, const int* __restrict__ redo, const int* __restrict__ home,
                 int* workspace, i64* costs, Saved* saved, int* placements, i64* overloads) {
  using Scalars = packing::Scalars;
  i64 block = blockIdx.x;
  if (slice.resumed && overloads[block] != PAUSED) return;
  i64 cells = orders.hosts * orders.dimensions;
  i64 lists = orders.hosts * orders.room;
  int* slot = workspace + block * (orders.series + orders.hosts + lists + 2 * cells);
  int* count = slot + orders.series;
  int* members = count + orders.hosts;
  packing::Packer ant{slice.resumed ? saved[block].as<Scalars>() : Scalars(),
                      orders,
                      int(orders.series),
                      int(orders.dimensions),
                      int(orders.hosts),
                      int(orders.room),
                      bits(orders.seed, slice.first_ant + block),
                      weights,
                      home,
                      placements + block * orders.series,
                      slot,
                      count,
                      members,
                      members + lists,
                      members + lists + cells,
                      costs + block * orders.hosts};
  ant.work_left = slice.work;
  if (ant.stage == packing::EMPTY_HOSTS) ant.empty_hosts(capacity);
  if (ant.stage == packing::SET_OUT) ant.set_out(start, redo);
  if (ant.stage == packing::RETRACE) ant.retrace();
  if (ant.stage == packing::ANNEAL) ant.anneal(exponential);
  if (ant.stage == packing::ADD_UP) ant.add_up();
  __syncwarp();
  if (threadIdx.x == 0) {
    saved[block].as<Scalars>() = ant;
    overloads[block] = ant.stage == packing::FINISH ? ant.overload : PAUSED;
  }
}
