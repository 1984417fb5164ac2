#include "Checks/WaitAdvice.h"

namespace warplint {
using namespace ir;

static bool followsLoopOf(const ControlFlow &Flow, ValueId Access,
                          ValueId Wait) {
  uint32_t Around = Flow.LoopOf[Flow.BlockOf[Wait]];
  return Around != None && Flow.Loops[Around].Latch < Flow.BlockOf[Access];
}

/// A test that is not repeated in a loop of its own only looks ahead.
static ValueId lastWaitOf(const ControlFlow &Flow, const RacePair &Pair) {
  for (ValueId Test : llvm::reverse(Pair.PhaseTests))
    if (followsLoopOf(Flow, Pair.Sides[1].Instr, Test))
      return Test;
  return Pair.PhaseTests.back();
}

void adviseWaitForCopy(Draft &Warning, const FindingExplainer &Explainer,
                       const RacePair &Pair, llvm::StringRef Barrier,
                       bool IsWithinRole) {
  const FunctionFacts &Facts = Explainer.Facts;
  const CopyStatus &Copy = *Pair.Copy;
  ValueId Later = Pair.Sides[1].Instr;
  // A product reads what other threads have brought too.
  bool IsOwn =
      Pair.Threads[0] == Pair.Threads[1] && !Facts.F[Later].isProduct();
  std::string AndMeet =
      ", then " + Barrier.str() + (IsOwn ? " if other threads use it too" : "");
  // One missing step spoils every array that its group fills.
  Warning.Cause = {Copy.Reached == CopyStatus::Uncommitted
                       ? Facts.Root.PatternLoc
                       : Explainer.anchorOf(Copy.Instr, Later),
                   Copy.Reached};
  auto NoteAt = [&](SourceRef Where, const llvm::Twine &Text) {
    Explainer.noteAt(Warning, Where, Text);
  };
  auto NoteStep = [&](const llvm::Twine &Text) {
    NoteAt(Warning.Cause.first, Text);
  };
  SourceRef Access = Explainer.anchorOf(Later, Pair.Sides[0].Instr);
  switch (Copy.Reached) {
  case CopyStatus::Uncommitted:
    if (Pair.Threads[0] != Pair.Threads[1] && IsWithinRole)
      return NoteAt(Explainer.anchorOf(Pair.Sides[0].Instr, Later),
                    "before this thread signals the other, let it commit "
                    "the copy and wait for its group, or leave the copy to "
                    "the mbarrier with 'cp.async.mbarrier.arrive'");
    return NoteAt(Access, "the copy is in no group yet: commit it and wait "
                          "for its group before this" +
                              AndMeet);
  case CopyStatus::Committed:
    NoteStep("its group is committed here, and not waited for since");
    return NoteAt(Access, "wait for that group before this" + AndMeet);
  case CopyStatus::LeftInFlight:
    if (followsLoopOf(Facts.Flow, Later, Copy.Instr)) {
      NoteStep("the last round of this wait leaves the copy's group in "
               "flight");
      return NoteAt(Access,
                    "wait for all groups between the loop and this" + AndMeet);
    }
    return NoteStep(
        "this wait leaves the latest " + llvm::Twine(Copy.Allowed) +
        " of the groups in flight, and " + llvm::Twine(Copy.Newer) +
        " came after the copy's: allow at most " + llvm::Twine(Copy.Newer) +
        " here, or commit an empty group wherever a copy is left out");
  case CopyStatus::Awaited:
    return NoteStep("this wait tells only its own thread that the copy is "
                    "complete: put " +
                    Barrier + " after it");
  case CopyStatus::OnBarrier:
    NoteStep("the copy reports to an mbarrier here");
    if (!Pair.PhaseTests.empty())
      NoteAt(Explainer.anchorOf(lastWaitOf(Facts.Flow, Pair), Later),
             "this wait is for another barrier, or for an earlier phase, or "
             "the bytes that the phase expects leave this copy out");
    return NoteAt(Access, "wait for that phase of the mbarrier before this, "
                          "in every thread that comes here");
  }
}

void adviseWaitForProduct(Draft &Warning, const FindingExplainer &Explainer,
                          const RacePair &Pair) {
  const CopyStatus &Status = *Pair.Copy;
  ValueId Product = Pair.Sides[0].Instr, Later = Pair.Sides[1].Instr;
  bool HasStep = Status.Reached != CopyStatus::Uncommitted;
  // One missing step spoils both matrices.
  Warning.Cause = {Explainer.anchorOf(HasStep ? Status.Instr : Product, Later),
                   Status.Reached};
  auto Note = [&](const llvm::Twine &Text) {
    Explainer.noteAt(Warning, Warning.Cause.first, Text);
  };
  constexpr llvm::StringLiteral ThenSignal =
      "; the barrier or the arrival that frees its memory must come after "
      "that";
  switch (Status.Reached) {
  case CopyStatus::Uncommitted:
    return Note(
        Explainer.Facts.F[Product].isTransfer(CopyQueue::WarpGroupOperands)
            ? "follow the product with 'wgmma.commit_group' and "
              "'wgmma.wait_group'" +
                  ThenSignal
            : llvm::Twine(
                  "follow the product with 'tcgen05.commit', and wait for "
                  "that mbarrier before its memory is used"));
  case CopyStatus::Committed:
    return Note("the product's group is committed here: wait for it with "
                "'wgmma.wait_group'" +
                ThenSignal);
  case CopyStatus::LeftInFlight:
    return Note(
        "this wait leaves the product's group in flight: allow at most " +
        llvm::Twine(Status.Newer) + " here, or wait again later" + ThenSignal);
  case CopyStatus::Awaited:
    return Note(
        "this wait tells only its own warpgroup that the product is "
        "complete: put a barrier after it, or an arrival that the other "
        "thread waits for");
  case CopyStatus::OnBarrier:
    return Note("the product reports to an mbarrier here: wait for that phase, "
                "or for that of a later commit, before its memory is used");
  }
}

// The read may be meant for this product's result, or for the last one's.
void adviseOnTensorMemory(Draft &Warning, const FindingExplainer &Explainer,
                          const Fault &Race) {
  Warning.Cause = {Explainer.anchorOf(Race.Site, Race.Other), 0};
  Explainer.noteAt(
      Warning, Warning.Cause.first,
      "read a result only after a wait for the mbarrier of its "
      "'tcgen05.commit', and start the next product there only after a "
      "barrier or an arrival that follows the read");
}

} // namespace warplint
