// The parts that the findings of all checks are written from.

#ifndef WARPLINT_CHECKS_EXPLAINER_H
#define WARPLINT_CHECKS_EXPLAINER_H

#include "Checks/SourceView.h"
#include "Search/Witness.h"
#include "llvm/ADT/Twine.h"

namespace warplint {

/// A finding, with what is needed to tell it from others of the same cause.
struct Draft {
  CheckId Id;
  ir::ValueId Site;
  /// Drafts of one check with the same cause make one warning.
  std::pair<ir::SourceRef, uint64_t> Cause;
  Finding Text;
  /// What reports call the site, unless it is a collective.
  llvm::StringRef SiteNoun;
  /// Null if it needed no execution.
  const Fault *Witnessed = nullptr;
  /// Null unless a note gives an example.
  const Witness *Example = nullptr;
  Symptom Shows = Symptom::None;
};

/// "thread 3", "threads 0-4, 9".
std::string nameThreads(const ThreadSet &Threads);
/// "lane 3", "lanes 0-4, 9".
std::string nameLanes(ir::LaneMask Lanes);
std::string nameLaneOf(const ThreadId &Who);
std::string nameMask(ir::LaneMask Mask);
/// "3", or "(3, 1, 0)".
std::string nameIndex(Dim3 Index);
/// ", or assert 'count % 32 == 0'" if just one argument is ragged, else
/// nothing.
std::string suggestAssertion(const Witness &Run);

class FindingExplainer {
public:
  FindingExplainer(const SourceView &Source, const FunctionFacts &Facts)
      : Source(Source), Facts(Facts) {}

  /// Where a finding about Site stands. With a Parting, that is in the function
  /// where the lanes part, at the call that leads to the site.
  ir::SourceRef anchorOf(ir::ValueId Site, ir::ValueId Parting) const;
  /// Whether that anchor is in the entry's own text.
  bool isAnchorInEntry(ir::ValueId Site, ir::ValueId Parting) const {
    return anchorDepth(pathTo(Site), Parting) == 0;
  }
  /// Starts a finding at that anchor.
  Draft start(CheckId Id, ir::ValueId Site, const llvm::Twine &Message,
              ir::ValueId Parting = ir::None) const;

  void note(Draft &To, ir::ValueId At, const llvm::Twine &Message) const;
  void noteAt(Draft &To, ir::SourceRef Where, const llvm::Twine &Message) const;
  void noteParting(Draft &To, const LaneSnapshot &Lanes) const;
  /// The calls from where the finding stands down to its site.
  void noteCalls(Draft &To, ir::ValueId Parting = ir::None) const;
  /// The entry's call that leads to an access, if it is in another function.
  void noteEntryCall(Draft &To, ir::ValueId Access,
                     const llvm::Twine &Who) const;
  /// The launch and arguments, followed by Detail.
  void noteExample(Draft &To, const Witness &Run,
                   const llvm::Twine &Detail) const;
  /// The launch and arguments, with a picture of the warp if a run has one.
  void noteLanes(Draft &To, const Witness &Run) const;

  /// The quoted condition of a branch, or "the condition".
  std::string condition(ir::ValueId Branch) const;
  std::string siteName(ir::ValueId Collective) const;
  /// The variable or argument that an access goes to, quoted, or Otherwise.
  std::string accessedName(ir::ValueId Access, llvm::StringRef Otherwise) const;
  std::string arrayName(ir::ValueId Pointer, llvm::StringRef Otherwise) const;
  /// "'tile[1][0]'", "element 3 of 'out'". Offset and Bytes are the access's.
  std::string elementName(ir::ValueId Access, Key Object, int64_t Offset,
                          unsigned Bytes) const;
  /// Where the function that holds an instruction is written.
  ir::SourceRef functionOf(ir::ValueId Id) const;
  /// An instruction's position, or that of the user's call that leads to it.
  ir::SourceRef userLoc(ir::ValueId Id) const;
  std::vector<Replacement> fix(uint32_t Number) const;

  const SourceView &Source;
  const FunctionFacts &Facts;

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
