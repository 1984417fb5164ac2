#include "Checks/Rules.h"

namespace warplint {
using namespace ir;

static Draft describe(const Explainer &Say, ValueId Shuffle, int Width) {
  Draft Made =
      Say.start(CheckId::ShuffleWidth, Shuffle,
                "shuffle width " + llvm::Twine(Width) +
                    " is not 1, 2, 4, 8, 16 or 32, so the result is undefined");
  Made.Cause = {Say.functionOf(Shuffle), Width};
  Say.noteCalls(Made);
  Say.note(Made, Shuffle,
           Width > int(WarpSize) ? "a shuffle cannot reach past its warp: "
                                   "combine the warps through shared memory"
                                 : "use the next power of two, and give the "
                                   "spare lanes the operation's identity");
  return Made;
}

Draft explainShuffleWidth(const Explainer &Say, const Witness &Seen) {
  Draft Made = describe(Say, Seen.What.Site, Seen.What.Width);
  Say.noteExample(Made, Seen, "");
  return Made;
}

void findConstantBadWidths(const Explainer &Say, std::vector<Draft> &Found) {
  Say.Known.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code != Op::Collective)
      return;
    uint64_t Width =
        Say.Known.F.constant(I.Operands[WidthOperand]).value_or(WarpSize);
    if (!isShuffleWidth(Width))
      Found.push_back(describe(Say, Id, Width));
  });
}

} // namespace warplint
