// Opcodes in which lanes meet: barriers, shuffles and votes. The last operand names the lanes.

#include "opcodes.h"
#include "warp.h"

namespace {

Mask members(Warp& warp, const Instruction& instruction, int lane, Mask active) {
  Mask named = warp.operand(instruction, instruction.count - 1)[lane];
  if (!(named >> lane & 1)) throw Fault{LAUNCH_FAILED, "a lane is missing from its own mask"};
  return named & active;
}

// Epochs are the whole warp's, so a barrier for part of it cannot be checked.
void barrier(Warp& warp, const Instruction& instruction, Mask active) {
  for_lanes(active, [&](int lane) {
    if (members(warp, instruction, lane, active) != warp.live) {
      throw Fault{LAUNCH_FAILED, "the stand-in knows no barrier for part of a warp"};
    }
  });
  warp.memory.epochs.pass_barrier();
}

enum class Shuffle { UP, DOWN, BUTTERFLY, INDEX };

// Operands: result, whether the source was in range, value, lane or distance, segment and clamp, mask.
template <Shuffle MODE>
void shuffle(Warp& warp, const Instruction& instruction, Mask active) {
  const Register values = warp.operand(instruction, 2);
  const Register &distances = warp.operand(instruction, 3), &bounds = warp.operand(instruction, 4);
  Register &result = warp.operand(instruction, 0), &was_in_range = warp.operand(instruction, 1);
  for_lanes(active, [&](int lane) {
    int distance = distances[lane] & 31, segment = bounds[lane] >> 8 & 31;
    int bound = (lane & segment) | (bounds[lane] & 31 & ~segment);
    int source = MODE == Shuffle::UP          ? lane - distance
                 : MODE == Shuffle::DOWN      ? lane + distance
                 : MODE == Shuffle::BUTTERFLY ? lane ^ distance
                                              : (lane & segment) | (distance & ~segment);
    bool in_range = MODE == Shuffle::UP ? source >= bound : source <= bound;
    if (!in_range) source = lane;
    if (!(members(warp, instruction, lane, active) >> source & 1)) {
      throw Fault{LAUNCH_FAILED, "a shuffle reads a lane that takes no part"};
    }
    result[lane] = values[source];
    was_in_range[lane] = in_range;
  });
}

// `Count` takes the lanes that say yes, and those that take part.
template <typename Count>
Opcode vote(Count) {
  Handler handler = [](Warp& warp, const Instruction& instruction, Mask active) {
    Mask yes = Warp::where(warp.operand(instruction, 1));
    for_lanes(active, [&](int lane) {
      Mask voters = members(warp, instruction, lane, active);
      warp.operand(instruction, 0)[lane] = Count()(yes & voters, voters);
    });
  };
  return {handler, 3, Flow::MEET};
}

template <typename T>
void match_any(Warp& warp, const Instruction& instruction, Mask active) {
  const Register values = warp.operand(instruction, 1);
  for_lanes(active, [&](int lane) {
    Mask same = 0;
    for_lanes(members(warp, instruction, lane, active),
              [&](int other) { same |= Mask(T(values[other]) == T(values[lane])) << other; });
    warp.operand(instruction, 0)[lane] = same;
  });
}

}  // namespace

void define_collectives(Opcodes& opcodes) {
  opcodes["bar.warp.sync"] = {barrier, 1, Flow::MEET};
  opcodes["shfl.sync.up.b32"] = {shuffle<Shuffle::UP>, 6, Flow::MEET};
  opcodes["shfl.sync.down.b32"] = {shuffle<Shuffle::DOWN>, 6, Flow::MEET};
  opcodes["shfl.sync.bfly.b32"] = {shuffle<Shuffle::BUTTERFLY>, 6, Flow::MEET};
  opcodes["shfl.sync.idx.b32"] = {shuffle<Shuffle::INDEX>, 6, Flow::MEET};
  opcodes["vote.sync.ballot.b32"] = vote([](Mask yes, Mask) { return yes; });
  opcodes["vote.sync.any.pred"] = vote([](Mask yes, Mask) { return yes != 0; });
  opcodes["vote.sync.all.pred"] = vote([](Mask yes, Mask voters) { return yes == voters; });
  opcodes["vote.sync.uni.pred"] = vote([](Mask yes, Mask voters) { return yes == 0 || yes == voters; });
  opcodes["match.any.sync.b32"] = {match_any<uint32_t>, 3, Flow::MEET};
  opcodes["match.any.sync.b64"] = {match_any<u64>, 3, Flow::MEET};
}
