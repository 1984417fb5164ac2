// The parts that the findings of all checks are written from.

#ifndef WARPLINT_CHECKS_EXPLAINER_H
#define WARPLINT_CHECKS_EXPLAINER_H

#include "Checks/Program.h"
#include "Model/Checks.h"
#include "Witness/Search.h"
#include "llvm/ADT/Twine.h"

namespace warplint {

/// A finding, with what is needed to tell it from others of the same cause.
struct Draft {
  CheckId Id;
  ir::ValueId Site;
  /// Drafts of one check with the same cause make one warning.
  std::pair<ir::SourceRef, uint64_t> Cause;
  Finding Text;
  /// What was witnessed, if anything.
  const Fault *Seen = nullptr;
};

/// "lane 3", "lanes 0-4, 9"; with Unit "thread", the same for a block.
std::string nameLanes(const LaneSet &Lanes, llvm::StringRef Unit);
std::string nameLanes(uint32_t Lanes);
/// One for a single lane, Many otherwise.
llvm::StringRef agree(uint32_t Lanes, llvm::StringRef One,
                      llvm::StringRef Many);
std::string nameMask(uint32_t Mask);
std::string nameDim(Dim3 Extent);
std::string nameIndex(Dim3 Index);

class Explainer {
public:
  Explainer(const Program &Source, const Facts &Known)
      : Source(Source), Known(Known) {}

  /// Where a finding about Site stands. With a Parting, that is in the function
  /// where the lanes part, at the call that leads to the site.
  ir::SourceRef anchorOf(ir::ValueId Site, ir::ValueId Parting) const;
  /// Starts a finding at that anchor.
  Draft start(CheckId Id, ir::ValueId Site, const llvm::Twine &Message,
              ir::ValueId Parting = ir::None) const;

  void note(Draft &To, ir::ValueId At, const llvm::Twine &Message) const;
  void noteParting(Draft &To, const Fault &Seen) const;
  /// The calls from where the finding stands down to its site.
  void noteCalls(Draft &To, ir::ValueId Parting = ir::None) const;
  /// The launch and arguments, followed by Detail.
  void noteExample(Draft &To, const Witness &Seen,
                   const llvm::Twine &Detail) const;
  /// The same, with a picture of the warp.
  void noteLanes(Draft &To, const Witness &Seen) const;
  /// Marks a mild fault as strict only, and says why it is.
  void noteMildness(Draft &To, const Fault &Seen) const;

  /// "'count % 32 == 0'", if one argument of the example is ragged.
  std::string precondition(const Witness &Seen) const;
  /// The quoted condition of a branch, or "the condition".
  std::string condition(ir::ValueId Branch) const;
  std::string siteName(ir::ValueId Collective) const;
  /// The variable or argument that an access goes to, quoted, or Otherwise.
  std::string accessedName(ir::ValueId Access, llvm::StringRef Otherwise) const;
  /// Where the function that holds an instruction is written.
  ir::SourceRef functionOf(ir::ValueId Id) const;
  /// An instruction's position, or that of the user's call that leads to it.
  ir::SourceRef userLoc(ir::ValueId Id) const;
  std::vector<Replacement> fix(uint32_t Number) const;

  const Program &Source;
  const Facts &Known;

private:
  struct Step {
    ir::FrameId Frame;
    ir::SourceRef Loc;
  };
  /// From the root down to the last frame in the user's code.
  llvm::SmallVector<Step> pathTo(ir::ValueId Id) const;
  size_t anchorDepth(llvm::ArrayRef<Step> Path, ir::ValueId Parting) const;
  const ir::Signature &signatureOf(ir::FrameId Frame) const;
};

} // namespace warplint

#endif
