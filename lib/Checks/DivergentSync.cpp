#include "Checks/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace warplint {
using namespace ir;

/// Whether the lanes that the branch sends around the call do nothing more.
static bool skippersAreDone(const Facts &Known, const Fault &Seen) {
  const Function &F = Known.F;
  BlockId Where =
      F.Blocks[Known.Flow.BlockOf[Seen.Parting]].Succs[!Seen.CulpritsTookIt];
  for (;;) {
    const Block &Here = F.Blocks[Where];
    if (Here.Body.size() > 1 || Here.Succs.size() > 1)
      return false;
    if (Here.Succs.empty() || Here.Succs[0] <= Where)
      return Here.Succs.empty();
    Where = Here.Succs[0];
  }
}

static void adviseOnSkipping(const Explainer &Say, const Witness &Seen,
                             Draft &Made) {
  const Fault &What = Seen.What;
  if (What.Parting == None)
    return;
  const Site &Called = Say.Known.siteOf(What.Site);
  bool InLoop = Say.Known.F[What.Parting].has(LoopTest);
  bool NeedsValues =
      readsOtherLanes(Called.Kind) || Called.Kind >= SiteKind::WarpFold;
  std::string Advice = InLoop ? "give every lane the same number of iterations "
                                "and guard only the load and the store"
                              : "let every lane make the call and guard only "
                                "the load and the store";
  if (!NeedsValues && Called.Row->From == Family::Intrinsic)
    Advice += ", or take the mask from a '__ballot_sync' of the condition "
              "before the branch";
  if (std::string Assertion = Say.precondition(Seen); !Assertion.empty())
    Advice += ", or assert " + Assertion;
  Say.note(Made, What.Parting, Advice);

  if (!skippersAreDone(Say.Known, What))
    return;
  bool ReturnCures = !NeedsValues && !InLoop && Say.Known.Root.IsKernel &&
                     Say.Known.F[What.Parting].Frame == 0;
  Say.note(Made, What.Parting,
           llvm::Twine(
               "the other lanes do nothing further, so nvcc may emit the same "
               "code as for an early 'return', but need not") +
               (ReturnCures ? "; writing that 'return' is a full fix" : ""));
}

Draft explainDivergentSync(const Explainer &Say, const Witness &Seen) {
  const Fault &What = Seen.What;
  uint32_t Lanes = What.Culprits.Warps[What.Warp];
  std::string Who = nameLanes(Lanes), Mask = "mask " + nameMask(What.Mask);
  bool HasMask = Say.Known.siteOf(What.Site).Row->Roles.contains('m');
  std::string Needs =
      HasMask ? Mask + " names " : Say.siteName(What.Site) + " needs ";
  std::string Message;
  if (What.Broken == Fault::CallerNotInMask)
    Message = Mask + " leaves out " + Who +
              agree(Lanes, ", which makes", ", which make").str() +
              " this call";
  else if (What.Broken == Fault::MasksDiffer)
    Message = Needs + Who +
              agree(Lanes, ", which passes", ", which pass").str() +
              " another mask";
  else if (What.Broken == Fault::WarpIncomplete)
    Message = Needs + Who +
              (What.Culprits.meets(What.Exited)
                   ? agree(Lanes, ", which has exited", ", which have exited")
                   : ", past the end of the block")
                  .str();
  else
    Message = Needs + Who + agree(Lanes, ", which does", ", which do").str() +
              " not make this call";

  Draft Made =
      Say.start(CheckId::DivergentSync, What.Site, Message, What.Parting);
  if (What.Parting == None)
    Made.Cause = {Say.functionOf(What.Site), uint64_t(What.Mask) + 1};
  Say.noteParting(Made, What);
  Say.noteCalls(Made, What.Parting);
  Say.noteLanes(Made, Seen);
  if (What.Broken == Fault::LanesSkip)
    adviseOnSkipping(Say, Seen, Made);
  else if (What.Broken == Fault::WarpIncomplete)
    Say.note(Made, What.Site,
             "keep whole warps alive up to this call, and pad their data");
  else
    Say.note(Made, What.Site,
             "pass the same mask in every lane that calls, and name exactly "
             "those lanes");
  Say.noteMildness(Made, What);
  return Made;
}

} // namespace warplint
