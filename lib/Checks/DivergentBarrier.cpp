#include "Checks/Rules.h"

namespace warplint {

Draft explainDivergentBarrier(const Explainer &Say, const Witness &Seen) {
  const Fault &What = Seen.What;
  std::string Who = nameLanes(What.Culprits, "thread");
  Draft Made = Say.start(
      CheckId::DivergentBarrier, What.Site,
      "this barrier waits for the whole block, and " + Who +
          (llvm::StringRef(Who).starts_with("threads") ? " do" : " does") +
          " not come to it",
      What.Parting);
  Say.noteParting(Made, What);
  Say.noteCalls(Made, What.Parting);
  Say.noteLanes(Made, Seen);
  if (What.Parting != ir::None)
    Say.note(Made, What.Parting,
             Say.Known.F[What.Parting].has(ir::LoopTest)
                 ? "give every thread the same number of iterations and guard "
                   "only the work inside"
                 : "move the barrier out of the branch and guard only the work "
                   "on either side of it");
  Say.noteMildness(Made, What);
  return Made;
}

} // namespace warplint
