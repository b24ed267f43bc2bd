#include "warp.h"

#include <algorithm>
#include <cstring>

namespace {

// In registers that nothing has written.
constexpr u64 POISON = 0x5a5a5a5a5a5a5a5a;

}  // namespace

Warp::Warp(const Program& program, Memory& memory, unsigned blocks, u64 dynamic_shared_bytes, void** values)
    : memory(memory),
      shared("shared memory", program.static_shared_bytes + dynamic_shared_bytes),
      parameters("the parameters", program.parameter_bytes),
      program(program),
      registers(program.registers) {
  for (auto [offset, bytes] : program.parameters) {
    memcpy(parameters.write(offset, bytes, HOST, memory.epochs), *values++, bytes);
  }
  for (Register& each : registers) each.fill(POISON);
  for (auto [value, number] : program.constants) registers[number].fill(value);
  registers[BLOCKS].fill(blocks);
  for (int lane = 0; lane < LANES; lane++) {
    registers[LANE][lane] = lane;
    registers[LANES_BELOW][lane] = (u64(1) << lane) - 1;
    stacks.emplace_back("local memory", program.local_bytes);
  }
}

// The group that is furthest behind goes first, so that lanes join again after a branch.
void Warp::run(unsigned block) {
  memory.epochs.start_block();
  shared.forget();
  for (Region& stack : stacks) stack.forget();
  registers[BLOCK].fill(block);
  live = ALL_LANES;
  groups = {{0, ALL_LANES}};
  while (!groups.empty()) {
    auto first = std::find_if(groups.begin(), groups.end(), [](Group group) { return !group.waiting; });
    Group group = first == groups.end() ? groups.front() : *first;
    try {
      if (group.waiting) throw Fault{LAUNCH_FAILED, "lanes wait for others that never come"};
      auto next = groups.erase(first);
      advance(group, next == groups.end() ? program.code.size() : next->at);
    } catch (Fault& fault) {
      fault.cause += "; " + program.name + ", line " + std::to_string(program.code[group.at].line) + ", block " +
                     std::to_string(block);
      throw;
    }
    add(group);
  }
}

// Keeps the groups in the order of their instructions, with one at each.
void Warp::add(Group group) {
  if (!group.lanes) return;
  auto place = std::find_if(groups.begin(), groups.end(), [&](Group other) { return other.at >= group.at; });
  if (place != groups.end() && place->at == group.at) {
    *place = {group.at, place->lanes | group.lanes};
  } else {
    groups.insert(place, group);
  }
}

// Until the group reaches the next one, splits, or has to wait.
void Warp::advance(Group& group, size_t until) {
  while (group.at < until) {
    const Instruction& instruction = program.code[group.at];
    Mask active = group.lanes;
    if (instruction.guard != Instruction::UNGUARDED) {
      Mask holds = where(registers[instruction.guard]);
      active &= instruction.negated ? ~holds : holds;
    }
    if (!active) {
      group.at++;
    } else if (instruction.flow == Flow::BRANCH) {
      Group stay{group.at + 1, group.lanes & ~active};
      group = {size_t(instruction.offset), active};
      if (stay.lanes) return add(stay);
    } else if (instruction.flow == Flow::RETURN) {
      live &= ~active;
      group = {group.at + 1, group.lanes & ~active};
      for (Group& other : groups) other.waiting = false;
      return;
    } else if (instruction.flow == Flow::MEET && must_wait(instruction, active)) {
      group.waiting = true;
      return;
    } else {
      instruction.handler(*this, instruction, active);
      group.at++;
    }
  }
}

bool Warp::must_wait(const Instruction& instruction, Mask active) {
  if (active == live) return false;
  Mask named = 0;
  for_lanes(active, [&](int lane) { named |= Mask(operand(instruction, instruction.count - 1)[lane]); });
  return named & live & ~active;
}
