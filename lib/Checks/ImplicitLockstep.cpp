#include "Checks/Rules.h"

namespace warplint {
using namespace ir;

Draft explainImplicitLockstep(const Explainer &Say, const Witness &Seen) {
  const Fault &What = Seen.What;
  std::string Own = "lane " + std::to_string(What.Thread % WarpSize);
  std::string Writer = "lane " + std::to_string(What.OtherThread % WarpSize);
  bool Reads = Say.Known.F[What.Site].Code == Op::Load;
  Draft Made =
      Say.start(CheckId::ImplicitLockstep, What.Site,
                Own + (Reads ? " reads" : " writes") + " shared memory that " +
                    Writer + " writes, with nothing ordering the two");
  // The unrolled steps of one exchange are one fault.
  Made.Cause = {Say.functionOf(What.Site),
                std::hash<std::string>()(Say.accessedName(What.Site, ""))};
  Say.note(Made, What.Other, Writer + " writes it here");
  Say.noteExample(Made, Seen, ", in warp " + llvm::Twine(What.Warp));
  Say.note(Made, What.Site,
           "lanes of a warp need not run in step: put '__syncwarp()' between "
           "the write and the read, or exchange the values with a shuffle");
  Say.noteMildness(Made, What);
  return Made;
}

} // namespace warplint
