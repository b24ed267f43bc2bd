// Reads PTX text into a Program.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>

#include "fault.h"
#include "opcodes.h"

namespace {

struct Token {
  std::string text;
  int line;
};

bool is_of_word(char c) { return isalnum(c) || c == '_' || c == '$' || c == '%' || c == '.'; }

// Words, and single marks. Comments are left out.
std::vector<Token> tokens_of(const std::string& ptx) {
  std::vector<Token> tokens;
  int line = 1;
  for (size_t at = 0, end; at < ptx.size(); at = end) {
    end = at + 1;
    if (ptx.compare(at, 2, "//") == 0) {
      end = std::min(ptx.find('\n', at), ptx.size());
    } else if (isspace(ptx[at])) {
      line += ptx[at] == '\n';
    } else {
      while (is_of_word(ptx[at]) && is_of_word(ptx[end])) end++;
      tokens.push_back({ptx.substr(at, end - at), line});
    }
  }
  return tokens;
}

const Opcodes& opcodes() {
  static const Opcodes all = [] {
    Opcodes known = {{"bra", {nullptr, 0, Flow::BRANCH}}, {"bra.uni", {nullptr, 0, Flow::BRANCH}},
                     {"ret", {nullptr, 0, Flow::RETURN}}, {"exit", {nullptr, 0, Flow::RETURN}}};
    define_arithmetic(known);
    define_accesses(known);
    define_collectives(known);
    return known;
  }();
  return all;
}

// Moves the qualifiers of a memory access into the instruction, and returns the rest of its name.
std::string without_qualifiers(const std::string& name, Instruction& instruction) {
  static const std::map<std::string, Space> spaces = {
      {".global", Space::GLOBAL}, {".shared", Space::SHARED}, {".local", Space::LOCAL}, {".param", Space::PARAMETERS}};
  static const std::set<std::string> cache_hints = {".ca", ".cg", ".cs", ".lu", ".wb", ".wt"};
  std::string rest = name.substr(0, name.find('.'));
  if (rest != "ld" && rest != "st" && rest != "atom" && rest != "red") return name;
  for (size_t at = rest.size(), end; at < name.size(); at = end) {
    end = std::min(name.find('.', at + 1), name.size());
    std::string part = name.substr(at, end - at);
    if (spaces.contains(part)) {
      instruction.space = spaces.at(part);
    } else if (part == ".v2" || part == ".v4") {
      instruction.elements = part[2] - '0';
    } else if (part == ".nc") {
      instruction.cached = true;
    } else if (!cache_hints.contains(part)) {
      rest += part;
    }
  }
  return rest;
}

class Parser {
 public:
  explicit Parser(const std::string& ptx) : tokens(tokens_of(ptx)) {}

  Program module() {
    while (at < tokens.size()) {
      std::string word = take();
      if (word == ".version" || word == ".target" || word == ".address_size") {
        take();
      } else if (word == ".shared") {
        shared_variable();
      } else if (word == ".entry" && program.name.empty()) {
        entry();
      } else if (word != ".visible" && word != ".extern") {
        refuse("unknown directive " + word);
      }
    }
    if (program.name.empty()) refuse("no entry");
    return program;
  }

 private:
  // The alignment of dynamic shared memory, which follows the static.
  static constexpr u64 WIDEST = 16;

  struct Variable {
    std::string name;
    u64 alignment, bytes;
  };

  const std::vector<Token> tokens;
  size_t at = 0;
  Program program;
  std::map<std::string, int> registers = {{"%tid.x", LANE},      {"%laneid", LANE},            {"%ctaid.x", BLOCK},
                                          {"%nctaid.x", BLOCKS}, {"%lanemask_lt", LANES_BELOW}, {"_", SINK}};
  std::map<std::string, u64> symbols = {{"%ntid.x", LANES}, {"WARP_SZ", LANES}};
  std::set<std::string> dynamic_shared;
  std::map<std::string, size_t> labels;
  std::map<size_t, std::string> branches;

  [[noreturn]] void refuse(const std::string& what) const {
    throw Fault{INVALID_PTX, what + ", line " + std::to_string(at ? tokens[at - 1].line : 0)};
  }

  std::string take() {
    if (at == tokens.size()) refuse("the text ends early");
    return tokens[at++].text;
  }

  bool comes(const char* text) const { return at < tokens.size() && tokens[at].text == text; }
  bool skip(const char* text) { return comes(text) && ++at; }

  void expect(const char* text) {
    if (take() != text) refuse(std::string("expected ") + text);
  }

  // Decimal, hexadecimal, or the bits of a double after "0d".
  u64 number() {
    bool negative = skip("-");
    std::string word = take();
    bool is_double = word.starts_with("0d");
    char* end;
    u64 value = strtoull(word.c_str() + (is_double ? 2 : 0), &end, is_double ? 16 : 0);
    if (end == word.c_str() || (*end && std::string(end) != "U")) refuse("unknown operand " + word);
    return negative ? -value : value;
  }

  // "[.align N] .type name[N]". An array without a length has 0 bytes.
  Variable variable() {
    u64 alignment = skip(".align") ? number() : 0;
    std::string type = take();
    u64 bytes = type.size() > 2 ? atoi(type.c_str() + 2) / 8 : 0;
    if (bytes == 0) refuse("unknown type " + type);
    Variable declared{take(), std::max(alignment, bytes), bytes};
    if (skip("[")) {
      declared.bytes *= comes("]") ? 0 : number();
      expect("]");
    }
    return declared;
  }

  static u64 aligned(u64 offset, u64 alignment) { return (offset + alignment - 1) / alignment * alignment; }

  u64 place(const Variable& declared, u64& used) {
    u64 offset = symbols[declared.name] = aligned(used, declared.alignment);
    used = offset + declared.bytes;
    return offset;
  }

  void shared_variable() {
    Variable declared = variable();
    expect(";");
    if (!program.code.empty()) refuse("shared memory is declared after the first instruction");
    if (declared.bytes == 0) {
      dynamic_shared.insert(declared.name);
    } else {
      place(declared, program.static_shared_bytes);
      program.static_shared_bytes = aligned(program.static_shared_bytes, WIDEST);
    }
  }

  void entry() {
    program.name = take();
    expect("(");
    for (; skip(".param"); skip(",")) {
      Variable declared = variable();
      program.parameters.push_back({place(declared, program.parameter_bytes), declared.bytes});
    }
    expect(")");
    while (take() != "{") continue;  // Launch bounds.
    for (int depth = 1; depth > 0;) {
      if (skip("{")) depth++;
      else if (skip("}")) depth--;
      else statement();
    }
    program.code.push_back({.flow = Flow::RETURN, .line = tokens[at - 1].line});
    for (auto& [branch, label] : branches) {
      if (!labels.contains(label)) refuse("unknown label " + label);
      program.code[branch].offset = labels[label];
    }
  }

  void statement() {
    if (skip(".reg")) {
      declare_registers();
    } else if (skip(".shared")) {
      shared_variable();
    } else if (skip(".local")) {
      place(variable(), program.local_bytes);
      expect(";");
    } else if (skip(".pragma")) {
      while (take() != ";") continue;
    } else if (at + 1 < tokens.size() && tokens[at + 1].text == ":") {
      labels[take()] = program.code.size();
      expect(":");
    } else {
      instruction();
    }
  }

  // A declared register gets its number at its first use, since most are never used.
  static constexpr int UNUSED = -1;

  void declare_registers() {
    take();
    do {
      std::string name = take();
      if (skip("<")) {
        for (u64 i = number(); i-- > 0;) registers[name + std::to_string(i)] = UNUSED;
        expect(">");
      } else {
        registers[name] = UNUSED;
      }
    } while (skip(","));
    expect(";");
  }

  int constant(u64 value) {
    auto [entry, is_new] = program.constants.try_emplace(value, program.registers);
    program.registers += is_new;
    return entry->second;
  }

  int operand() {
    if (skip("!")) return negation_of(operand());
    std::string word = take();
    if (auto known = registers.find(word); known != registers.end()) {
      return known->second == UNUSED ? known->second = program.registers++ : known->second;
    }
    if (symbols.contains(word)) return constant(symbols[word]);
    if (dynamic_shared.contains(word)) return constant(program.static_shared_bytes);
    at--;
    return constant(number());
  }

  int negation_of(int predicate) {
    int result = program.registers++;
    program.code.push_back({.handler = opcodes().at("not.pred").handler, .count = 2, .operands = {result, predicate}});
    return result;
  }

  void instruction() {
    Instruction decoded;
    if (skip("@")) {
      decoded.negated = skip("!");
      decoded.guard = operand();
    }
    const std::string written = take();
    decoded.line = tokens[at - 1].line;
    std::string name = without_qualifiers(written, decoded);
    std::vector<int> operands;
    if (name.starts_with("red.")) {
      name.replace(0, 3, "atom");
      operands.push_back(SINK);
    } else if (name.starts_with("mov.") && comes("{")) {
      name.replace(0, 3, "unpack");
    } else if (name.starts_with("mov.") && at + 2 < tokens.size() && tokens[at + 2].text == "{") {
      name.replace(0, 3, "pack");
    }
    // A block is one warp, so its barrier is the warp's.
    bool of_block = name == "bar.sync" || name == "barrier.sync";
    auto known = opcodes().find(of_block ? "bar.warp.sync" : name);
    if (known == opcodes().end()) refuse("unknown opcode " + written);
    const Opcode& opcode = known->second;
    if (opcode.flow == Flow::BRANCH) branches[program.code.size()] = take();
    read_operands(operands, decoded);
    if (of_block && operands.size() == 1) operands = {constant(ALL_LANES)};
    if (name.starts_with("shfl.") && operands.size() == 5) operands.insert(operands.begin() + 1, SINK);
    decoded.count = operands.size();
    if (decoded.count != opcode.operands + decoded.elements - 1) refuse("unknown form of " + written);
    std::copy(operands.begin(), operands.end(), decoded.operands);
    decoded.handler = opcode.handler;
    decoded.flow = opcode.flow;
    program.code.push_back(decoded);
  }

  // Vectors and pairs of results are flattened.
  void read_operands(std::vector<int>& operands, Instruction& decoded) {
    while (!skip(";")) {
      if (skip(",") || skip("|") || skip("{") || skip("}")) continue;
      bool is_address = skip("[");
      operands.push_back(operand());
      if (is_address) {
        decoded.offset = skip("+") ? number() : 0;
        expect("]");
      }
    }
  }
};

}  // namespace

Program parse(const std::string& ptx) { return Parser(ptx).module(); }
