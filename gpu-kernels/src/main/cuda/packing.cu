// The packing ants: a forward pass, a backward pass and annealing, one warp to an ant.
// JavaPacker.java is its twin, and PackOrders.java documents the inputs. After a change here, run
// gpu-kernels/build-ptx.
//
// Each lane weighs one host or one exchange, and the warp applies the best. The ant's arrays are
// written by lane 0, or each element by one lane, between two __syncwarp calls.

namespace packing {

using i64 = long long;
using u64 = unsigned long long;

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xffffffffu;
constexpr int LEVELS = 1024;
constexpr int NONE = -1;
constexpr int BASE_PRICE = 16;
constexpr int HIGHEST_PRICE = 4096;
constexpr int STEPS_PER_RISE = 16;
constexpr int NEAR_PARTS = 32;
constexpr int LEAST_NEAR = 48;
constexpr int HOSTS_RETRACED = 64;
constexpr i64 LARGEST = 1LL << 62;

// Filled by CudaPackers.orders.
struct Orders {
  i64 series, dimensions, hosts, room;
  i64 seed, first_ant, backward;
  i64 steps, temperature, last_temperature, rise, lanes;
  i64 most_away, away_cost;
};

// Number `counter` of the SplitMix64 sequence that starts from `key`.
__device__ inline u64 draw(u64 key, u64 counter) {
  u64 z = key + counter * 0x9E3779B97F4A7C15ULL;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
  return z ^ (z >> 31);
}

// Turns the lower 32 bits into a number from 0 up to `bound`.
__device__ inline int below(u64 bits, int bound) { return int(((bits & 0xffffffffu) * u64(bound)) >> 32); }

__device__ inline i64 least_of_warp(i64 value) {
  for (int distance = WARP / 2; distance > 0; distance /= 2) {
    i64 other = __shfl_xor_sync(ALL_LANES, value, distance);
    value = other < value ? other : value;
  }
  return value;
}

__device__ inline i64 sum_of_warp(i64 value) {
  for (int distance = WARP / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(ALL_LANES, value, distance);
  return value;
}

struct Packer {
  const Orders& orders;
  int series, dimensions, hosts, room;
  u64 key;
  const int* weights;  // Row `series` is all 0, and stands for no series.
  const int* home;
  int *host_of, *slot, *count, *members, *excess, *price;
  i64* cost;
  int away;

  __device__ const int* weight(int one) const { return weights + i64(one) * dimensions; }
  __device__ i64 row(int host) const { return i64(host) * dimensions; }

  __device__ int is_away(int one, int host) const { return one < series && home[one] != NONE && home[one] != host; }

  // The host's priced overload after an exchange, or any value from `limit` on.
  __device__ i64 cost_with(int host, int added, int removed, i64 limit) const {
    const int *over = excess + row(host), *prices = price + row(host);
    const int *in = weight(added), *out = weight(removed);
    i64 sum = 0;
    for (int d = 0; d < dimensions && sum < limit; d++) {
      int left = over[d] + in[d] - out[d];
      if (left > 0) sum += i64(prices[d]) * left;
    }
    return sum;
  }

  // By the whole warp. It also raises the prices of the host's overloaded dimensions by `rise`.
  __device__ void exchange(int host, int added, int removed, int rise) {
    const int *in = weight(added), *out = weight(removed);
    i64 sum = 0;
    __syncwarp();
    for (int d = threadIdx.x; d < dimensions; d += WARP) {
      int left = excess[row(host) + d] += in[d] - out[d];
      if (left > 0) {
        int raised = price[row(host) + d] + rise;
        price[row(host) + d] = raised = raised < HIGHEST_PRICE ? raised : HIGHEST_PRICE;
        sum += i64(raised) * left;
      }
    }
    sum = sum_of_warp(sum);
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
  __device__ int cheapest(int one, int from, i64 limit, u64 bits) const {
    int first = below(bits, hosts);
    int best = hosts;
    int tried = from == NONE || hosts < HOSTS_RETRACED ? hosts : HOSTS_RETRACED;
    for (int rank = threadIdx.x; rank < tried; rank += WARP) {
      int host = (first + rank) % hosts;
      int more = is_away(one, host) - (from == NONE ? 0 : is_away(one, from));
      if (host == from || count[host] == room || (from != NONE && away + more > orders.most_away)) continue;
      i64 before = cost[host] - more * orders.away_cost;
      i64 added = cost_with(host, one, series, before + limit) - before;
      if (added < limit) {
        limit = added;
        best = rank;
      }
    }
    i64 least = least_of_warp(limit);
    best = int(least_of_warp(limit == least ? best : hosts));
    return best == hosts ? NONE : (first + best) % hosts;
  }

  __device__ void set_out(const int* capacity, const int* start, const int* redo) {
    for (i64 cell = threadIdx.x; cell < row(hosts); cell += WARP) {
      excess[cell] = -capacity[cell % dimensions];
      price[cell] = BASE_PRICE;
    }
    for (int host = threadIdx.x; host < hosts; host += WARP) cost[host] = count[host] = 0;
    for (int pass = 0; pass < 2; pass++) {
      for (int one = 0; one < series; one++) {
        u64 bits = draw(key, one);
        bool anew = start[one] == NONE || int(bits >> 48) < redo[one];
        if (anew == (pass == 1)) {
          __syncwarp();
          int host = anew ? cheapest(one, NONE, LARGEST, bits) : start[one];
          exchange(host, one, series, 0);
          enlist(one, host);
        }
      }
    }
  }

  __device__ void apply(int one, int from, int other, int to) {
    exchange(from, other, one, 0);
    exchange(to, one, other, 0);
    enlist(one, to);
    enlist(other, from);
  }

  __device__ void retrace() {
    for (int one = series - 1; one >= 0; one--) {
      int from = host_of[one];
      i64 gain = cost[from] == 0 ? 0 : cost[from] - cost_with(from, series, one, LARGEST);
      int to = gain == 0 ? NONE : cheapest(one, from, gain, draw(key, u64(series) + one));
      if (to != NONE) apply(one, from, series, to);
    }
  }

  // The first overloaded host from this one on, round and round.
  __device__ int overloaded(int first) const {
    for (int base = 0; base < hosts; base += WARP) {
      int rank = base + threadIdx.x;
      unsigned found = __ballot_sync(ALL_LANES, rank < hosts && cost[(first + rank) % hosts] > 0);
      if (found) return (first + base + __ffs(found) - 1) % hosts;
    }
    return NONE;
  }

  // Returns false once no host is overloaded.
  __device__ bool step(i64 number, const int* exponential) {
    u64 counter = 2 * u64(series) + u64(number) * (WARP + 1);
    u64 shared = draw(key, counter);
    int from = overloaded(below(shared, hosts));
    if (from == NONE) return false;
    i64 temperature = orders.temperature + (orders.last_temperature - orders.temperature) * number / orders.steps;
    i64 limit = (temperature * exponential[(shared >> 32) % LEVELS]) >> 8;

    int lane = threadIdx.x;
    u64 bits = draw(key, counter + 1 + lane);
    int one = members[i64(from) * room + below(bits, count[from])];
    int near = series / NEAR_PARTS > LEAST_NEAR ? series / NEAR_PARTS : LEAST_NEAR;
    int other = lane % 16 == 0   ? series
                : lane % 16 == 1 ? below(bits >> 32, series)
                                 : one - near + below(bits >> 32, 2 * near + 1);
    if (lane % 16 > 1 && (other < 0 || other >= series)) other = below(bits >> 16, series);
    int to = other == series ? below(bits >> 32, hosts) : host_of[other];
    int more = is_away(one, to) - is_away(one, from) + is_away(other, from) - is_away(other, to);
    i64 change = limit;
    if (lane < orders.lanes && to != from && (other < series || count[to] < room) && away + more <= orders.most_away) {
      i64 before = cost[from] + cost[to] - more * orders.away_cost;
      i64 after = cost_with(to, one, other, before + limit);
      change = after + cost_with(from, other, one, before + limit - after) - before;
    }
    i64 least = least_of_warp(change);
    if (least < limit) {
      int winner = __ffs(__ballot_sync(ALL_LANES, change == least)) - 1;
      one = __shfl_sync(ALL_LANES, one, winner);
      other = __shfl_sync(ALL_LANES, other, winner);
      apply(one, from, other, __shfl_sync(ALL_LANES, to, winner));
    } else if (orders.rise > 0 && number % STEPS_PER_RISE == 0) {
      exchange(from, series, series, int(orders.rise));
    }
    return true;
  }

  __device__ i64 overload() const {
    i64 sum = 0;
    for (i64 cell = threadIdx.x; cell < row(hosts); cell += WARP) sum += excess[cell] > 0 ? excess[cell] : 0;
    return sum_of_warp(sum);
  }
};

}  // namespace packing

extern "C" __global__ void __launch_bounds__(packing::WARP)
    walk_packers(packing::Orders orders, const int* weights, const int* capacity, const int* exponential,
                 const int* start, const int* redo, const int* home, int* workspace, long long* costs,
                 int* placements, long long* overloads) {
  using packing::i64;
  i64 cells = orders.hosts * orders.dimensions;
  i64 lists = orders.hosts * orders.room;
  int* slot = workspace + blockIdx.x * (orders.series + orders.hosts + lists + 2 * cells);
  int* count = slot + orders.series;
  int* members = count + orders.hosts;
  packing::Packer ant{orders,
                      int(orders.series),
                      int(orders.dimensions),
                      int(orders.hosts),
                      int(orders.room),
                      packing::draw(orders.seed, orders.first_ant + blockIdx.x),
                      weights,
                      home,
                      placements + blockIdx.x * orders.series,
                      slot,
                      count,
                      members,
                      members + lists,
                      members + lists + cells,
                      costs + blockIdx.x * orders.hosts,
                      0};
  ant.set_out(capacity, start, redo);
  if (orders.backward) ant.retrace();
  for (i64 number = 0; number < orders.steps && ant.step(number, exponential); number++) {
  }
  i64 overload = ant.overload();
  if (threadIdx.x == 0) overloads[blockIdx.x] = overload;
}
