// One packing ant's hosts: what each holds, and what its overload costs. HostTable.java is its twin.
// After a change here, run gpu-kernels/build-ptx.
//
// Rows are padded to whole quads of four dimensions, and lanes that are side by side load quads that
// are side by side, 16 bytes each. All methods are called by the whole warp. The arrays are written by
// lane 0, or each quad by one lane, between two __syncwarp calls.
#pragma once

#include "common.cuh"

namespace packing {

constexpr int NONE = -1;
constexpr int BASE_PRICE = 16;
constexpr int HIGHEST_PRICE = 4096;

// So many quads are one line of the cache.
constexpr int QUADS_SCREENED = 8;

// Series `one` and `two` go from one host to another, and `other` the opposite way. The number after
// the last series stands for none. With `from` as NONE, only `to` is weighed.
struct Exchange {
  int from, to, one, two, other;

  __device__ Exchange of_lane(int lane) const {
    return {__shfl_sync(ALL_LANES, from, lane), __shfl_sync(ALL_LANES, to, lane), __shfl_sync(ALL_LANES, one, lane),
            __shfl_sync(ALL_LANES, two, lane), __shfl_sync(ALL_LANES, other, lane)};
  }
};

// What all ants read. The series after the last has a row of 0, and no limits.
struct Demands {
  int series, quads, limits, breach;
  const int4* __restrict__ weights;
  const int* __restrict__ first_limit;
  const int* __restrict__ limits_of;
  const int* __restrict__ most;

  // What an exchange adds to the host that it goes to.
  __device__ int4 shift(const Exchange& e, int quad) const {
    int4 a = weights[i64(e.one) * quads + quad];
    int4 b = weights[i64(e.two) * quads + quad];
    int4 c = weights[i64(e.other) * quads + quad];
    return {a.x + b.x - c.x, a.y + b.y - c.y, a.z + b.z - c.z, a.w + b.w - c.w};
  }

  __device__ int under(int limit, int one) const {
    int times = 0;
#pragma unroll 1
    for (int place = first_limit[one]; place < first_limit[one + 1]; place++) times += limits_of[place] == limit;
    return times;
  }
};

__device__ inline int4 moved(int4 excess, int sign, int4 shift) {
  return {excess.x + sign * shift.x, excess.y + sign * shift.y, excess.z + sign * shift.z, excess.w + sign * shift.w};
}

__device__ inline i64 priced(int4 price, int4 excess) {
  return i64(price.x) * max(0, excess.x) + i64(price.y) * max(0, excess.y) + i64(price.z) * max(0, excess.z) +
         i64(price.w) * max(0, excess.w);
}

__device__ inline int raised(int price, int excess, int rise) {
  return excess > 0 ? min(HIGHEST_PRICE, price + rise) : price;
}

// What a host has besides its rows and its members.
struct Host {
  i64 cost;
  int count, breaches, breach_price;
  int overloaded_slot;
};

// CudaPackers.workInts gives the size of the arrays from `excess` on, which follow each other.
struct HostTable : Demands {
  int hosts, room;
  int* host_of;
  int4 *excess, *price;
  Host* host;
  int *overloaded_hosts, *slot, *members;

  __device__ i64 cell(int number, int quad) const { return i64(number) * quads + quad; }
  __device__ int* members_of(int number) const { return members + i64(number) * room; }

  // By one lane: the cost in one quad of the hosts after the exchange.
  __device__ i64 cost_in(const Exchange& e, int quad) const {
    int4 by = shift(e, quad);
    i64 cost = priced(price[cell(e.to, quad)], moved(excess[cell(e.to, quad)], 1, by));
    if (e.from != NONE) cost += priced(price[cell(e.from, quad)], moved(excess[cell(e.from, quad)], -1, by));
    return cost;
  }

  // Each lane in `allowed` gets the cost of its exchange in the first quads, the most crowded. A group
  // of lanes shares each exchange, and the warp takes as many exchanges at once as it has groups.
  __device__ i64 screen(const Exchange& own, unsigned allowed) const {
    int log_group = quads > 4 ? 3 : quads > 2 ? 2 : quads - 1;
    int group = 1 << log_group, groups = WARP >> log_group;
    int quad = threadIdx.x & (group - 1);
    i64 result = 0;
#pragma unroll 2
    for (int first = 0; first < WARP; first += groups) {
      int lane = first + (threadIdx.x >> log_group);
      Exchange e = own.of_lane(lane);
      i64 sum = (allowed >> lane & 1) && quad < quads ? cost_in(e, quad) : 0;
      for (int distance = group / 2; distance > 0; distance /= 2) sum += __shfl_xor_sync(ALL_LANES, sum, distance);
      sum = __shfl_sync(ALL_LANES, sum, (threadIdx.x & (groups - 1)) << log_group);
      if (int(threadIdx.x) >= first) result = sum;
    }
    return result;
  }

  // Adds to `sum` the cost from this quad on and that of the limits, or enough of them to reach `limit`.
  __device__ i64 cost_after(const Exchange& e, int first_quad, i64 sum, i64 limit, i64& work_left) const {
    for (int base = first_quad; base < quads && sum < limit; base += WARP, work_left -= 2) {
      int quad = base + threadIdx.x;
      sum += warp_sum(quad < quads ? cost_in(e, quad) : 0);
    }
#pragma unroll 1
    for (int sign = 1; sign >= (e.from == NONE ? 1 : -1) && limits > 0 && sum < limit; sign -= 2) {
      int number = sign > 0 ? e.to : e.from;
      sum += i64(host[number].breach_price) * breach * breaches_after(number, sign, e, work_left);
    }
    return sum;
  }

  // With a `sign` of -1, the exchange goes the other way. The lanes share the host's members.
  __device__ int breaches_after(int number, int sign, const Exchange& e, i64& work_left) const {
    int after = host[number].breaches, count = host[number].count;
#pragma unroll 1
    for (int turn = 0; turn < 3; turn++) {
      int way = turn == 2 ? -sign : sign;
      int own = turn == 0 ? e.one : turn == 1 ? e.two : e.other;
      for (int place = first_limit[own]; place < first_limit[own + 1]; place++) {
        int limit = limits_of[place];
        if (place > first_limit[own] && limit == limits_of[place - 1]) continue;
        int before = 0;
        for (int member = threadIdx.x; member < count; member += WARP) before += under(limit, members_of(number)[member]);
        before = warp_sum(before);
        if (turn > 0) before += sign * (under(limit, e.one) + (turn == 2 ? under(limit, e.two) : 0));
        after += max(0, before + way * under(limit, own) - most[limit]) - max(0, before - most[limit]);
        work_left -= 6 + 3 * (count / WARP);
      }
    }
    return after;
  }

  __device__ void empty(int number, const int4* capacity) const {
    for (int quad = threadIdx.x; quad < quads; quad += WARP) {
      excess[cell(number, quad)] = moved({}, -1, capacity[quad]);
      price[cell(number, quad)] = {BASE_PRICE, BASE_PRICE, BASE_PRICE, BASE_PRICE};
    }
    if (threadIdx.x == 0) host[number] = {0, 0, 0, BASE_PRICE, 0};
  }

  // Changes one host's load and cost, but not its members. It also raises the prices of its overloaded
  // dimensions. The first `overloaded` of `overloaded_hosts` have a cost.
  __device__ void load(int number, int sign, const Exchange& e, int rise, int& overloaded, i64& work_left) const {
    Host own = host[number];
    if (limits > 0) own.breaches = breaches_after(number, sign, e, work_left);
    own.breach_price = raised(own.breach_price, own.breaches, rise);
    work_left -= 3 + quads / WARP;
    __syncwarp();
    i64 sum = 0;
    for (int quad = threadIdx.x; quad < quads; quad += WARP) {
      int4 left = moved(excess[cell(number, quad)], sign, shift(e, quad));
      int4 prices = price[cell(number, quad)];
      excess[cell(number, quad)] = left;
      if (rise > 0) {
        prices = {raised(prices.x, left.x, rise), raised(prices.y, left.y, rise), raised(prices.z, left.z, rise),
                  raised(prices.w, left.w, rise)};
        price[cell(number, quad)] = prices;
      }
      sum += priced(prices, left);
    }
    sum = warp_sum(sum) + i64(own.breach_price) * breach * own.breaches;
    int more = (sum > 0) - (own.cost > 0);
    if (threadIdx.x == 0) {
      if (more > 0) {
        own.overloaded_slot = overloaded;
        overloaded_hosts[overloaded] = number;
      } else if (more < 0) {
        int last = overloaded_hosts[overloaded - 1];
        overloaded_hosts[own.overloaded_slot] = last;
        host[last].overloaded_slot = own.overloaded_slot;
      }
      own.cost = sum;
      host[number] = own;
    }
    overloaded += more;
    __syncwarp();
  }

  // With `from` as NONE, it places a series that has no host.
  __device__ void apply(const Exchange& e, int& overloaded, i64& work_left) const {
#pragma unroll 1
    for (int sign = e.from == NONE ? 1 : -1; sign <= 1; sign += 2) {
      load(sign > 0 ? e.to : e.from, sign, e, 0, overloaded, work_left);
    }
    if (threadIdx.x == 0) {
      if (e.from != NONE) {
        delist(e.one, e.from);
        delist(e.two, e.from);
        delist(e.other, e.to);
      }
      enlist(e.one, e.to);
      enlist(e.two, e.to);
      enlist(e.other, e.from);
    }
    work_left -= 6;
    __syncwarp();
  }

  // Without prices.
  __device__ i64 overload_of(int number) const {
    i64 sum = 0;
    for (int quad = threadIdx.x; quad < quads; quad += WARP) sum += priced({1, 1, 1, 1}, excess[cell(number, quad)]);
    return warp_sum(sum) + i64(breach) * host[number].breaches;
  }

  // This and the next are for one lane.
  __device__ void delist(int one, int number) const {
    if (one == series) return;
    int last = members_of(number)[--host[number].count];
    members_of(number)[slot[one]] = last;
    slot[last] = slot[one];
  }

  __device__ void enlist(int one, int number) const {
    if (one == series) return;
    host_of[one] = number;
    slot[one] = host[number].count++;
    members_of(number)[slot[one]] = one;
  }
};

}  // namespace packing
