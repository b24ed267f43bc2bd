// A kernel as the stand-in runs it: decoded instructions over numbered registers.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

using u64 = uint64_t;

// One bit for each lane.
using Mask = uint32_t;

constexpr int LANES = 32;
constexpr Mask ALL_LANES = ~Mask(0);

struct Instruction;
class Warp;

// Carries out an instruction for the active lanes, of which there is at least one.
using Handler = void (*)(Warp&, const Instruction&, Mask active);

enum class Flow {
  NEXT,
  BRANCH,
  RETURN,
  MEET,  // Waits for the lanes that the last operand names.
};

enum class Space { GENERIC, GLOBAL, SHARED, LOCAL, PARAMETERS };

// Special registers come first, and then a scratch register for results that are thrown away.
enum Special { LANE, BLOCK, BLOCKS, LANES_BELOW, SINK, SPECIALS };

struct Instruction {
  static constexpr int UNGUARDED = -1;

  Handler handler = nullptr;
  Flow flow = Flow::NEXT;
  int guard = UNGUARDED;
  bool negated = false;
  bool cached = false;  // A load through the read-only cache.
  Space space = Space::GENERIC;
  int count = 0;
  int operands[6] = {};  // Registers, in the order of the text. Constants have registers too.
  int elements = 1;      // Of a vector in memory.
  int64_t offset = 0;    // Added to an address; or a branch's target.
  int line = 0;
};

struct Program {
  struct Parameter {
    u64 offset, bytes;
  };

  std::string name;
  std::vector<Parameter> parameters;
  u64 parameter_bytes = 0, static_shared_bytes = 0, local_bytes = 0;
  int registers = SPECIALS;
  std::map<u64, int> constants;  // The register of each value.
  std::vector<Instruction> code;
};

// Reads a module with one entry. Faults, with the line and the name, at whatever it does not know.
Program parse(const std::string& ptx);
