// Device memory that knows who last wrote and read each word, and faults on a bad access.
//
// Time is counted in epochs: each barrier and each new block starts one. Two accesses to a word
// race if one of them writes, and they are by different lanes in one epoch or by different blocks of
// one launch. Shuffles and votes order nothing, as on a GPU. So a race is found whatever order the
// lanes happen to run in.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "fault.h"

using u64 = uint64_t;

// Who makes an access: a lane from 0 to 31, or one of these.
enum Actor : unsigned { SEVERAL_LANES = 32, ATOMICS, HOST };

// An access is stamped with its epoch plus its actor.
struct Epochs {
  static constexpr u64 STEP = 64;
  u64 launch = STEP, block = STEP, now = STEP;

  void pass_barrier() { now += STEP; }
  void start_block() { block = now += STEP; }
  void start_launch() { launch = block = now += STEP; }

  bool races(u64 stamp, unsigned actor) const {
    if (stamp < launch || (stamp % STEP == ATOMICS && actor == ATOMICS)) return false;
    return stamp < block || (stamp >= now && (stamp != now + actor || actor == SEVERAL_LANES));
  }
};

// One allocation, or a block's shared memory, or a lane's stack, or a launch's parameters.
class Region {
 public:
  Region(std::string name, u64 bytes);

  u64 bytes() const { return size; }

  // Makes all of it unwritten again.
  void forget();

  // Each checks and records an access, and returns where its bytes are.
  const char* read(u64 offset, u64 bytes, unsigned actor, const Epochs& epochs, bool cached = false) {
    for (auto [cell, end] = cells_of(offset, bytes); cell < end; cell++) {
      if (cell->written == 0) fail(LAUNCH_FAILED, "read of memory that was never written", offset);
      if (epochs.races(cell->written, actor)) fail(LAUNCH_FAILED, "race of a read with a write", offset);
      if (cached && cell->written >= epochs.launch) fail(LAUNCH_FAILED, "stale read through the cache", offset);
      if (!epochs.races(cell->read, actor)) {
        cell->read = epochs.now + actor;
      } else if (cell->read >= epochs.now) {
        cell->read = epochs.now + SEVERAL_LANES;
      }
    }
    return data.get() + offset;
  }

  char* write(u64 offset, u64 bytes, unsigned actor, const Epochs& epochs) {
    for (auto [cell, end] = cells_of(offset, bytes); cell < end; cell++) {
      if (epochs.races(cell->read, actor)) fail(LAUNCH_FAILED, "race of a write with a read", offset);
      if (epochs.races(cell->written, actor)) fail(LAUNCH_FAILED, "race of two writes", offset);
      cell->written = epochs.now + actor;
    }
    return data.get() + offset;
  }

 private:
  // The stamps of the last accesses; 0 for none.
  struct Cell {
    u64 written, read;
  };
  struct Cells {
    Cell *begin, *end;
  };
  struct Free {
    void operator()(void* start) const { free(start); }
  };
  template <typename T>
  using Array = std::unique_ptr<T[], Free>;

  std::string name;
  u64 size;
  unsigned cell_shift = 2;  // A cell stands for a word, until something touches part of one.
  Array<char> data;
  Array<Cell> cells;

  Cells cells_of(u64 offset, u64 bytes) {
    if (offset > size || bytes > size - offset) fail(ILLEGAL_ADDRESS, "access out of bounds", offset);
    if (cell_shift && (offset | bytes) % 4) split_cells();
    return {cells.get() + (offset >> cell_shift), cells.get() + ((offset + bytes) >> cell_shift)};
  }

  template <typename T>
  static Array<T> zeroed(u64 count);
  void split_cells();
  [[noreturn]] void fail(Result result, const char* what, u64 offset) const;
};

// The address space. Regions lie so far apart that no 32-bit index reaches from one into another,
// and an address is never used twice.
class Memory {
 public:
  // The first regions are the windows through which generic addresses reach the other spaces.
  enum Window : u64 { SHARED = 1, LOCAL, PARAMETERS, FIRST_GLOBAL };

  static constexpr u64 start_of(u64 region) { return (2 * region + 1) << (REGION_BITS - 1); }
  static constexpr u64 region_of(u64 address) { return address >> REGION_BITS; }
  static constexpr u64 offset_of(u64 address) { return address - start_of(region_of(address)); }

  Epochs epochs;

  u64 allocate(u64 bytes);
  void release(u64 address);
  u64 allocated_bytes() const { return allocated; }

  Region& global(u64 address) {
    u64 index = region_of(address) - FIRST_GLOBAL;
    if (index >= regions.size() || !regions[index]) throw Fault{ILLEGAL_ADDRESS, "access out of bounds of any buffer"};
    return *regions[index];
  }

 private:
  static constexpr int REGION_BITS = 40;
  std::vector<std::unique_ptr<Region>> regions;
  u64 allocated = 0;
};
