#include "Checks/Rules.h"

namespace warplint {
using namespace ir;

static const char *adviceFor(const Function &F, const Fault &Seen) {
  const Instr &Test = F[Seen.Site];
  if (Test.Code == Op::Max)
    return "use 'atomicMax', or a loop around 'atomicCAS' for a floating-point "
           "type";
  if (Test.Code == Op::Min)
    return "use 'atomicMin', or a loop around 'atomicCAS' for a floating-point "
           "type";
  Op Comparison = F[Test.Operands[0]].Code;
  if ((Comparison == Op::Lt || Comparison == Op::Le) && !Test.has(LoopTest))
    return "let one atomic test and write: 'atomicMax', 'atomicMin' or a loop "
           "around 'atomicCAS'";
  return "let 'atomicCAS' or 'atomicExch' pick the one thread that goes on, or "
         "leave the work to one thread";
}

Draft explainCheckThenSet(const Explainer &Say, const Witness &Seen) {
  const Fault &What = Seen.What;
  Draft Made = Say.start(CheckId::CheckThenSet, What.Site,
                         "several threads test " +
                             Say.accessedName(What.Other, "one location") +
                             " and then write it; each can pass the test "
                             "before another's write lands");
  Say.note(Made, What.Other, "the write is here");
  auto Name = [&](unsigned Thread, Dim3 Block) {
    return "thread " + std::to_string(Thread) +
           (What.Block == What.OtherBlock ? ""
                                          : " of block " + nameIndex(Block));
  };
  Say.noteExample(Made, Seen,
                  ", " + Name(What.Thread, What.Block) + " and " +
                      Name(What.OtherThread, What.OtherBlock) +
                      " both test and both write");
  Say.note(Made, What.Site, adviceFor(Say.Known.F, What));
  Say.noteMildness(Made, What);
  return Made;
}

} // namespace warplint
