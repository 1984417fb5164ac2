#include "Checks/Rules.h"

namespace warplint {
using namespace ir;

static const char *describeUse(const Facts &Known, ValueId Use) {
  const Instr &I = Known.F[Use];
  if (I.Code == Op::External)
    return "the undefined value is passed to this call, or decides whether it "
           "is made";
  if (I.Code == Op::Collective)
    return "the undefined value decides which lanes come here";
  if (I.Code == Op::Load)
    return "the undefined value decides what is read here";
  return "the undefined value reaches memory here";
}

Draft explainInactiveSourceLane(const Explainer &Say, const Witness &Seen) {
  const Fault &What = Seen.What;
  const Dim3 &Block = Seen.Setup.Block;
  unsigned Source = What.OtherThread;
  bool Exists = Source < Block[0] * Block[1] * Block[2];
  const char *Why = !Exists                   ? "is past the end of the block"
                    : What.Exited.has(Source) ? "has exited"
                    : What.Broken == Fault::SkippedSource
                        ? "does not make this call"
                        : "is outside the mask";
  SiteKind Kind = Say.Known.siteOf(What.Site).Kind;
  std::string Read =
      isBlockSite(Kind)
          ? Say.siteName(What.Site) + " reads thread " + std::to_string(Source)
          : (isShuffle(Kind) ? "lane " + std::to_string(What.Thread % WarpSize)
                             : Say.siteName(What.Site)) +
                " reads lane " + std::to_string(Source % WarpSize);
  Draft Made =
      Say.start(CheckId::InactiveSourceLane, What.Site,
                Read + ", which " + Why + ", and the undefined value is used",
                What.Parting);
  if (What.Parting == None)
    Made.Cause = Exists
                     ? std::pair(Say.functionOf(What.Site), uint64_t(What.Mask))
                     : std::pair(Say.Known.Root.PatternLoc, uint64_t(1) << 32);
  Say.noteParting(Made, What);
  Say.noteCalls(Made, What.Parting);
  Say.note(Made, What.Other, describeUse(Say.Known, What.Other));
  Say.noteLanes(Made, Seen);

  std::string Advice = Exists ? "keep every lane in the call"
                              : "round the block up to whole warps";
  Advice += " and give the spare ones the operation's identity, or discard "
            "what is read from them";
  if (std::string Assertion = Say.precondition(Seen); !Assertion.empty())
    Advice += ", or assert " + Assertion;
  Say.note(Made, What.Parting == None ? What.Site : What.Parting, Advice);
  return Made;
}

} // namespace warplint
