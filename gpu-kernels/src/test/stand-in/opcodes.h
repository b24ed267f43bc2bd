// The opcodes that the stand-in knows. To add one, define it in the file for its kind.
#pragma once

#include <map>
#include <string>

#include "program.h"

struct Opcode {
  Handler handler;
  int operands;  // With one element, for an access to a vector.
  Flow flow = Flow::NEXT;
};

// By name, without the qualifiers of a memory access, which the parser takes off.
using Opcodes = std::map<std::string, Opcode>;

void define_arithmetic(Opcodes& opcodes);
void define_accesses(Opcodes& opcodes);
void define_collectives(Opcodes& opcodes);

// Calls `define` with a zero of each integer type that has arithmetic, and that type's suffix.
template <typename Define>
void for_integer_types(Define define) {
  define(int16_t(), ".s16");
  define(uint16_t(), ".u16");
  define(int32_t(), ".s32");
  define(uint32_t(), ".u32");
  define(int64_t(), ".s64");
  define(uint64_t(), ".u64");
}

// As above, and with the types of one byte, which only loads, stores and conversions have.
template <typename Define>
void for_stored_types(Define define) {
  define(int8_t(), ".s8");
  define(uint8_t(), ".u8");
  for_integer_types(define);
}
