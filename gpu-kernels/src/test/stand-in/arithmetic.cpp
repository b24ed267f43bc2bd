// Opcodes whose result in a lane depends only on that lane's operands. Each is a lambda, whose
// parameter types say how its operands are read.

#include <algorithm>
#include <type_traits>
#include <utility>

#include "opcodes.h"
#include "warp.h"

namespace {

using u32 = uint32_t;

template <typename T>
T from_bits(u64 bits) {
  if constexpr (std::is_same_v<T, double>) return std::bit_cast<double>(bits);
  else if constexpr (std::is_same_v<T, bool>) return bits & 1;
  else return T(bits);
}

template <typename T>
u64 to_bits(T value) {
  if constexpr (std::is_same_v<T, double>) return std::bit_cast<u64>(value);
  else return u64(value);
}

template <typename Lambda, typename... Operands, size_t... I>
void in_each_lane(Warp& warp, const Instruction& instruction, Mask active, std::index_sequence<I...>) {
  u64* result = warp.operand(instruction, 0).data();
  const u64* in[] = {warp.operand(instruction, I + 1).data()...};
  auto compute = [&](int lane) { result[lane] = to_bits(Lambda()(from_bits<Operands>(in[I][lane])...)); };
  if (active != ALL_LANES) return for_lanes(active, compute);
#pragma GCC ivdep
  for (int lane = 0; lane < LANES; lane++) compute(lane);
}

template <typename Lambda, typename Value, typename... Operands>
Opcode opcode_of(Value (Lambda::*)(Operands...) const) {
  return {[](Warp& warp, const Instruction& instruction, Mask active) {
            in_each_lane<Lambda, Operands...>(warp, instruction, active, std::index_sequence_for<Operands...>());
          },
          1 + sizeof...(Operands)};
}

template <typename Lambda>
Opcode pure(Lambda) {
  return opcode_of(&Lambda::operator());
}

template <typename T>
constexpr u32 BITS = 8 * sizeof(T);

// Holds the product of two of T.
template <typename T>
using Wide = std::conditional_t<sizeof(T) == 8, std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>,
                                std::conditional_t<std::is_signed_v<T>, int64_t, u64>>;

template <typename T>
T divisor(T value) {
  if (value == 0) throw Fault{LAUNCH_FAILED, "division by zero"};
  return value;
}

u64 low_bits(u32 count) { return count >= 64 ? ~u64(0) : (u64(1) << count) - 1; }

// The low bits of these results depend only on the low bits of the operands, so one serves all types.
void define_for_any_width(Opcodes& opcodes) {
  for (std::string type : {".s16", ".u16", ".b16", ".s32", ".u32", ".b32", ".s64", ".u64", ".b64", ".pred"}) {
    opcodes["mov" + type] = pure([](u64 a) { return a; });
    opcodes["selp" + type] = pure([](u64 a, u64 b, u64 p) { return b ^ ((a ^ b) & -(p & 1)); });
    opcodes["add" + type] = pure([](u64 a, u64 b) { return a + b; });
    opcodes["sub" + type] = pure([](u64 a, u64 b) { return a - b; });
    opcodes["neg" + type] = pure([](u64 a) { return -a; });
    opcodes["mul.lo" + type] = pure([](u64 a, u64 b) { return a * b; });
    opcodes["mad.lo" + type] = pure([](u64 a, u64 b, u64 c) { return a * b + c; });
    opcodes["and" + type] = pure([](u64 a, u64 b) { return a & b; });
    opcodes["or" + type] = pure([](u64 a, u64 b) { return a | b; });
    opcodes["xor" + type] = pure([](u64 a, u64 b) { return a ^ b; });
    opcodes["not" + type] = pure([](u64 a) { return ~a; });
    opcodes["shl" + type] = pure([](u64 a, u32 by) { return by < 64 ? a << by : 0; });
  }
}

template <typename T>
void define_comparisons(Opcodes& opcodes, const std::string& type) {
  opcodes["setp.eq" + type] = pure([](T a, T b) { return a == b; });
  opcodes["setp.ne" + type] = pure([](T a, T b) { return a < b || a > b; });  // False for a NaN.
  opcodes["setp.lt" + type] = pure([](T a, T b) { return a < b; });
  opcodes["setp.le" + type] = pure([](T a, T b) { return a <= b; });
  opcodes["setp.gt" + type] = pure([](T a, T b) { return a > b; });
  opcodes["setp.ge" + type] = pure([](T a, T b) { return a >= b; });
}

// The place of the highest bit that differs from the sign; all ones if there is none.
template <typename T>
u32 highest_bit(T a) {
  return std::bit_width(std::make_unsigned_t<T>(std::cmp_less(a, 0) ? ~a : a)) - 1;
}

template <typename T>
T extract_field(T a, u32 from, u32 length) {
  from &= 0xff;
  length &= 0xff;
  if (length == 0) return 0;
  u32 top = std::min(from + length, BITS<T>);
  T raised = T(u64(a) << (BITS<T> - top));
  return T(Wide<T>(raised) >> std::min(BITS<T> - top + from, BITS<T>));
}

template <typename T>
void define_for_type(Opcodes& opcodes, const std::string& type) {
  define_comparisons<T>(opcodes, type);
  opcodes["min" + type] = pure([](T a, T b) { return std::min(a, b); });
  opcodes["max" + type] = pure([](T a, T b) { return std::max(a, b); });
  opcodes["div" + type] = pure([](T a, T b) { return T(Wide<T>(a) / divisor(b)); });
  opcodes["rem" + type] = pure([](T a, T b) { return T(Wide<T>(a) % divisor(b)); });
  opcodes["mul.hi" + type] = pure([](T a, T b) { return T(Wide<T>(a) * b >> BITS<T>); });
  opcodes["mad.hi" + type] = pure([](T a, T b, T c) { return T((Wide<T>(a) * b >> BITS<T>) + c); });
  opcodes["bfe" + type] = pure([](T a, u32 from, u32 length) { return extract_field(a, from, length); });
  opcodes["bfind" + type] = pure([](T a) { return highest_bit(a); });
  opcodes["bfind.shiftamt" + type] = pure([](T a) { return ~highest_bit(a) ? BITS<T> - 1 - highest_bit(a) : ~0u; });
  if constexpr (sizeof(T) < 8) {
    opcodes["mul.wide" + type] = pure([](T a, T b) { return Wide<T>(a) * b; });
    opcodes["mad.wide" + type] = pure([](T a, T b, u64 c) { return Wide<T>(a) * b + c; });
  }
  if constexpr (std::is_signed_v<T>) {
    opcodes["abs" + type] = pure([](T a) { return a < 0 ? -u64(a) : u64(a); });
    opcodes["shr" + type] = pure([](T a, u32 by) { return a >> std::min(by, BITS<T> - 1); });
  } else {
    opcodes["shr" + type] = pure([](T a, u32 by) { return by < BITS<T> ? a >> by : 0; });
    for (auto [alias, name] : {std::pair{"lo", "lt"}, {"ls", "le"}, {"hi", "gt"}, {"hs", "ge"}}) {
      opcodes["setp." + (alias + type)] = opcodes["setp." + (name + type)];
    }
    std::string untyped = ".b" + type.substr(2);
    for (std::string name : {"shr", "setp.eq", "setp.ne"}) opcodes[name + untyped] = opcodes[name + type];
  }
}

template <typename T>
void define_bit_operations(Opcodes& opcodes, const std::string& type) {
  opcodes["popc" + type] = pure([](T a) { return std::popcount(a); });
  opcodes["clz" + type] = pure([](T a) { return std::countl_zero(a); });
  opcodes["cnot" + type] = pure([](T a) { return a == 0; });
  opcodes["brev" + type] = pure([](T a) {
    u64 bits = __builtin_bswap64(a);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    return bits >> (64 - BITS<T>);
  });
  opcodes["bfi" + type] = pure([](T field, T base, u32 from, u32 length) {
    from &= 0xff;
    if (from >= BITS<T>) return base;
    u64 place = low_bits(length & 0xff) << from;
    return T((base & ~place) | (u64(field) << from & place));
  });
}

u64 joined(u32 low, u32 high) { return u64(high) << 32 | low; }

template <typename Half>
void split(Warp& warp, const Instruction& instruction, Mask active) {
  for_lanes(active, [&](int lane) {
    u64 whole = warp.operand(instruction, 2)[lane];
    warp.operand(instruction, 0)[lane] = whole;
    warp.operand(instruction, 1)[lane] = whole >> BITS<Half>;
  });
}

// The parser calls a mov from a vector "pack", and one to a vector "unpack".
void define_for_pairs_of_words(Opcodes& opcodes) {
  opcodes["pack.b64"] = pure([](u32 low, u32 high) { return joined(low, high); });
  opcodes["pack.b32"] = pure([](uint16_t low, uint16_t high) { return u32(high) << 16 | low; });
  opcodes["unpack.b64"] = {split<u32>, 3};
  opcodes["unpack.b32"] = {split<uint16_t>, 3};
  opcodes["shf.l.wrap.b32"] = pure([](u32 a, u32 b, u32 by) { return joined(a, b) << by % 32 >> 32; });
  opcodes["shf.r.wrap.b32"] = pure([](u32 a, u32 b, u32 by) { return joined(a, b) >> by % 32; });
  opcodes["shf.l.clamp.b32"] = pure([](u32 a, u32 b, u32 by) { return joined(a, b) << std::min(by, 32u) >> 32; });
  opcodes["shf.r.clamp.b32"] = pure([](u32 a, u32 b, u32 by) { return joined(a, b) >> std::min(by, 32u); });
  opcodes["prmt.b32"] = pure([](u32 a, u32 b, u32 selectors) {
    u32 result = 0;
    for (int place = 0; place < 4; place++, selectors >>= 4) {
      int8_t byte = joined(a, b) >> 8 * (selectors & 7);
      result |= u32(uint8_t(selectors & 8 ? byte >> 7 : byte)) << 8 * place;
    }
    return result;
  });
}

// There is no mul.f64 without .rn, because a driver may fuse it with an addition and change the bits.
void define_for_doubles(Opcodes& opcodes) {
  define_comparisons<double>(opcodes, ".f64");
  opcodes["mov.f64"] = opcodes["mov.b64"];
  opcodes["selp.f64"] = opcodes["selp.b64"];
  opcodes["add.f64"] = opcodes["add.rn.f64"] = pure([](double a, double b) { return a + b; });
  opcodes["sub.f64"] = opcodes["sub.rn.f64"] = pure([](double a, double b) { return a - b; });
  opcodes["mul.rn.f64"] = pure([](double a, double b) { return a * b; });
}

template <u64 WINDOW>
void define_address_conversions(Opcodes& opcodes, const std::string& space) {
  opcodes["cvta." + space + ".u64"] = pure([](u64 address) { return address + Memory::start_of(WINDOW); });
  opcodes["cvta.to." + space + ".u64"] = pure([](u64 address) { return address - Memory::start_of(WINDOW); });
}

}  // namespace

void define_arithmetic(Opcodes& opcodes) {
  define_for_any_width(opcodes);
  for_integer_types([&](auto zero, const char* type) { define_for_type<decltype(zero)>(opcodes, type); });
  for_stored_types([&]<typename To>(To, std::string to) {
    for_stored_types([&]<typename From>(From, const char* from) {
      opcodes["cvt" + to + from] = pure([](From a) { return To(a); });
    });
  });
  define_bit_operations<u32>(opcodes, ".b32");
  define_bit_operations<u64>(opcodes, ".b64");
  define_for_pairs_of_words(opcodes);
  define_for_doubles(opcodes);
  opcodes["cvta.global.u64"] = opcodes["cvta.to.global.u64"] = opcodes["mov.u64"];
  define_address_conversions<Memory::SHARED>(opcodes, "shared");
  define_address_conversions<Memory::LOCAL>(opcodes, "local");
}
