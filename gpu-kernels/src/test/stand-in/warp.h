// Runs a program's blocks, each one warp. An instruction is decoded once and done for all the lanes
// that are at it, which is what makes this fast enough for real inputs.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "memory.h"
#include "program.h"

// A register in every lane. Bits above its type's width mean nothing.
using Register = std::array<u64, LANES>;

template <typename Visit>
inline void for_lanes(Mask lanes, Visit visit) {
  for (; lanes; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

class Warp {
 public:
  // For one launch. As in cuLaunchKernel, `values` has a pointer to each parameter.
  Warp(const Program& program, Memory& memory, unsigned blocks, u64 dynamic_shared_bytes, void** values);

  void run(unsigned block);

  Register& operand(const Instruction& instruction, int number) { return registers[instruction.operands[number]]; }

  // The lanes in which a predicate holds.
  static Mask where(const Register& predicate) {
    Mask lanes = 0;
    for (int lane = 0; lane < LANES; lane++) lanes |= Mask(predicate[lane] & 1) << lane;
    return lanes;
  }

  Memory& memory;
  Region shared, parameters;
  std::vector<Region> stacks;
  Mask live = 0;  // The lanes that have not returned.

 private:
  // Lanes that are at the same instruction.
  struct Group {
    size_t at;
    Mask lanes;
    bool waiting = false;
  };

  const Program& program;
  std::vector<Register> registers;
  std::vector<Group> groups;

  void add(Group group);
  void advance(Group& group, size_t until);
  bool must_wait(const Instruction& instruction, Mask active);
};
