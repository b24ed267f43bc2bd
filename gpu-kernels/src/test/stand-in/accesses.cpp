// Opcodes that touch memory: loads, stores and atomics.

#include <algorithm>
#include <cstring>

#include "opcodes.h"
#include "warp.h"

namespace {

struct Place {
  Region& region;
  u64 offset;
};

// Where a lane's address leads in the instruction's space.
inline Place locate(Warp& warp, const Instruction& instruction, u64 base, int lane, u64 bytes) {
  u64 address = base + instruction.offset;
  if (address & (bytes - 1)) throw Fault{MISALIGNED_ADDRESS, "misaligned access of " + std::to_string(bytes) + " bytes"};
  switch (instruction.space) {
    case Space::SHARED:
      return {warp.shared, u64(int32_t(address))};
    case Space::LOCAL:
      return {warp.stacks[lane], address};
    case Space::PARAMETERS:
      return {warp.parameters, address};
    case Space::GENERIC:
      if (Memory::region_of(address) == Memory::SHARED) return {warp.shared, Memory::offset_of(address)};
      if (Memory::region_of(address) == Memory::LOCAL) return {warp.stacks[lane], Memory::offset_of(address)};
      break;
    case Space::GLOBAL:
      break;
  }
  return {warp.memory.global(address), Memory::offset_of(address)};
}

// Lanes have their own stacks behind one address.
bool reach_one_place(const Instruction& instruction, const Register& base) {
  u64 differences = 0;
  for (u64 address : base) differences |= address ^ base[0];
  return !differences && instruction.space != Space::LOCAL && Memory::region_of(base[0]) != Memory::LOCAL;
}

template <typename T>
T value_at(const char* bytes, int element = 0) {
  T value;
  memcpy(&value, bytes + element * sizeof(T), sizeof(T));
  return value;
}

// A load by the whole warp from one address is common, and is checked only once.
template <typename T>
void load(Warp& warp, const Instruction& instruction, Mask active) {
  const Register& base = warp.operand(instruction, instruction.elements);
  auto read = [&](int lane, unsigned actor) {
    u64 bytes = sizeof(T) * instruction.elements;
    auto [region, offset] = locate(warp, instruction, base[lane], lane, bytes);
    return region.read(offset, bytes, actor, warp.memory.epochs, instruction.cached);
  };
  if (active == ALL_LANES && reach_one_place(instruction, base)) {
    const char* bytes = read(0, SEVERAL_LANES);
    for (int i = 0; i < instruction.elements; i++) warp.operand(instruction, i).fill(value_at<T>(bytes, i));
    return;
  }
  for_lanes(active, [&](int lane) {
    const char* bytes = read(lane, lane);
    for (int i = 0; i < instruction.elements; i++) warp.operand(instruction, i)[lane] = value_at<T>(bytes, i);
  });
}

template <typename T>
void store(Warp& warp, const Instruction& instruction, Mask active) {
  for_lanes(active, [&](int lane) {
    u64 bytes = sizeof(T) * instruction.elements;
    auto [region, offset] = locate(warp, instruction, warp.operand(instruction, 0)[lane], lane, bytes);
    char* to = region.write(offset, bytes, lane, warp.memory.epochs);
    for (int i = 0; i < instruction.elements; i++) {
      T value = T(warp.operand(instruction, 1 + i)[lane]);
      memcpy(to + i * sizeof(T), &value, sizeof(T));
    }
  });
}

// `Update` takes the old value, the first operand after the address, and the last.
template <typename T, typename Update>
void atomic(Warp& warp, const Instruction& instruction, Mask active) {
  for_lanes(active, [&](int lane) {
    auto [region, offset] = locate(warp, instruction, warp.operand(instruction, 1)[lane], lane, sizeof(T));
    T old = value_at<T>(region.read(offset, sizeof(T), ATOMICS, warp.memory.epochs));
    T value = Update()(old, T(warp.operand(instruction, 2)[lane]), T(warp.operand(instruction, instruction.count - 1)[lane]));
    memcpy(region.write(offset, sizeof(T), ATOMICS, warp.memory.epochs), &value, sizeof(T));
    warp.operand(instruction, 0)[lane] = old;
  });
}

// The parser turns "red" into "atom" with a result that is thrown away.
template <typename T>
void define_atomics(Opcodes& opcodes, const std::string& type) {
  auto define = [&]<typename Update>(const std::string& name, Update, int operands = 3) {
    opcodes["atom." + name] = {atomic<T, Update>, operands};
  };
  define("add" + type, [](T old, T a, T) { return T(u64(old) + u64(a)); });
  define("min" + type, [](T old, T a, T) { return std::min(old, a); });
  define("max" + type, [](T old, T a, T) { return std::max(old, a); });
  if constexpr (std::is_unsigned_v<T>) {
    std::string untyped = ".b" + type.substr(2);
    define("and" + untyped, [](T old, T a, T) { return old & a; });
    define("or" + untyped, [](T old, T a, T) { return old | a; });
    define("xor" + untyped, [](T old, T a, T) { return old ^ a; });
    define("exch" + untyped, [](T, T a, T) { return a; });
    define("cas" + untyped, [](T old, T expected, T a) { return old == expected ? a : old; }, 4);
  }
}

}  // namespace

void define_accesses(Opcodes& opcodes) {
  for_stored_types([&]<typename T>(T, std::string type) {
    opcodes["ld" + type] = {load<T>, 2};
    opcodes["st" + type] = {store<T>, 2};
    if constexpr (sizeof(T) >= 4) define_atomics<T>(opcodes, type);
  });
  for (std::string access : {"ld", "st"}) {
    for (std::string bits : {"8", "16", "32", "64"}) opcodes[access + ".b" + bits] = opcodes[access + ".u" + bits];
    opcodes[access + ".f64"] = opcodes[access + ".u64"];
  }
}
