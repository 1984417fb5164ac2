// ConflictCheck's advice, and the fix that goes with it.

#include "Checks/BarrierPlace.h"
#include "Checks/ConflictCheck.h"
#include "Checks/RaceWording.h"

namespace warplint {
using namespace ir;

bool ConflictCheck::adviseAtomic(Draft &Warning, const Witness &Run,
                                 llvm::ArrayRef<Witness> All) const {
  const Fault &Race = Run.What;
  auto AnyAtWrite = [&](auto Holds) {
    return llvm::any_of(All, [&](const Witness &Each) {
      return Each.What.Pair && Each.What.Other == Race.Other &&
             Each.What.gravity() <= Race.gravity() && Holds(*Each.What.Pair);
    });
  };
  auto Advise = [&](ValueId At, llvm::StringRef Text) {
    Explainer.note(Warning, At, Text);
    Warning.Cause = {Explainer.userLoc(At), 0};
    return true;
  };
  if (F[Race.Site].Code == Op::Scratch && isOneStore(*Race.Pair))
    return Advise(Race.Site, "give each warp a 'TempStorage' of its own");
  if (Race.Pair->Sides[0].IsAtomic != Race.Pair->Sides[1].IsAtomic &&
      Race.LoadedIndices && isPartOfUpdate(Race.Site))
    return Advise(Race.Site,
                  "make this update with an atomic too, such as 'atomicAdd'");
  if (!Race.Pair->IsBetweenWrites && !isUpdate(*Race.Pair))
    return false;
  if (AnyAtWrite([&](const RacePair &Each) { return isUpdate(Each); }))
    return Advise(Race.Other, "make the update with one atomic, such as "
                              "'atomicAdd', or leave it to one thread");
  return AnyAtWrite(isOneStore) &&
         Advise(Race.Other, "leave the write to one thread, or give each "
                            "thread an element of its own");
}

bool ConflictCheck::isInOneStatement(const RacePair &Pair) const {
  if (BarrierPlace(Facts, Pair).precedesRead(Explainer, Pair))
    return true;
  const auto &[Read, Write] = Pair.Sides;
  // In `a[i] = a[j]`, the write stands to the left of the read before it.
  Location Right =
      Explainer.Source.locate(Explainer.anchorOf(Read.Instr, Write.Instr));
  Location Left =
      Explainer.Source.locate(Explainer.anchorOf(Write.Instr, Read.Instr));
  return !Read.IsWrite && !findCarryingLoop(Facts, Pair) &&
         Left.File == Right.File && Left.Offset < Right.Offset;
}

bool ConflictCheck::isWithinRole(const RacePair &Pair) const {
  const ControlFlow &Flow = Facts.Flow;
  bool IsPlaceInRole =
      Facts.controlOf(BarrierPlace(Facts, Pair).before()) > Scope::Block;
  // No barrier of the block can come between two loops that run side by side.
  auto IsInOwnLoop = [&](ValueId Wait, unsigned Side) {
    for (uint32_t Around = Flow.LoopOf[Flow.BlockOf[Wait]]; Around != None;
         Around = Flow.Loops[Around].Parent)
      if (Flow.Loops[Around].contains(Flow.BlockOf[Pair.Sides[Side].Instr]))
        return !Flow.Loops[Around].contains(
            Flow.BlockOf[Pair.Sides[!Side].Instr]);
    return false;
  };
  bool Waits = false, Loops[2] = {};
  F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
    if (I.Code != Op::Collective ||
        !has(Facts.siteOf(Each).Kind, trait::MayWait) ||
        Facts.controlOf(Each) <= Scope::Block)
      return;
    Waits = true;
    for (unsigned Side : {0, 1})
      Loops[Side] |= IsInOwnLoop(Each, Side);
  });
  return (Waits && IsPlaceInRole) || (Loops[0] && Loops[1]);
}

/// A named barrier after the first access that the whole block comes to, and
/// that counts only a part of it. None if there is no such.
static ValueId findCrowdedBarrier(const FunctionFacts &Facts,
                                  const Witness &Run) {
  for (const SyncRecord &Each : Run.What.Pair->Between) {
    const Instr &I = Facts.F[Each.Instr];
    if (I.Code == Op::Collective &&
        Facts.siteOf(Each.Instr).Kind == SiteKind::NamedSync &&
        Facts.controlOf(Each.Instr) <= Scope::Block &&
        Facts.F.constant(I.Operands[NumberOperand]))
      if (uint64_t Count =
              Facts.F.constant(I.Operands[AmountOperand]).value_or(0);
          Count && Count < Run.Setup.threads() &&
          Run.What.First.Thread / Count == Run.What.Second.Thread / Count)
        return Each.Instr;
  }
  return None;
}

/// Whether two lanes of a warp race with a copy or in global memory, in code
/// that the warps need not all come to.
static bool staysInWarpsOwnCode(const FunctionFacts &Facts,
                                const RacePair &Pair) {
  return llvm::any_of(
             Pair.Sides,
             [&](const AccessRecord &Side) {
               return Facts.F[Side.Instr].Code == Op::Transfer ||
                      Facts.accessed(Side.Instr).isOnly(Origin::Global);
             }) &&
         Pair.Threads[0] != Pair.Threads[1] &&
         Pair.Threads[0] / WarpSize == Pair.Threads[1] / WarpSize &&
         !BarrierPlace(Facts, Pair).isPassedBy(Scope::Block);
}

llvm::StringRef ConflictCheck::nameBarrierFor(const RacePair &Pair) const {
  if (staysInWarpsOwnCode(Facts, Pair))
    return isWithinRole(Pair)
               ? "'__syncwarp()' (a named barrier or an mbarrier if other "
                 "warps use the data)"
               : "'__syncwarp()' ('__syncthreads()' if other warps use the "
                 "data)";
  return isWithinRole(Pair) ? "a named barrier or an mbarrier of both threads"
                            : "'__syncthreads()'";
}

void ConflictCheck::adviseBarrier(Draft &Warning, const Witness &Run,
                                  llvm::ArrayRef<Witness> All) const {
  const Fault &Race = Run.What;
  if (ValueId Crowded = findCrowdedBarrier(Facts, Run); Crowded != None) {
    Warning.Cause = {Explainer.anchorOf(Crowded, Race.Site), 0};
    return Explainer.noteAt(
        Warning, Warning.Cause.first,
        "more warps come to this barrier than it counts, so any of them may "
        "fill it: give each group of warps a barrier number of its own");
  }
  BarrierPlace Place(Facts, *Race.Pair);
  for (const Witness &Each : All) {
    const Fault &Other = Each.What;
    if (!Other.Pair || Other.Broken->Check != Race.Broken->Check ||
        Other.gravity() > Race.gravity() || Other.Pair->spansBlocks() ||
        isOneStore(*Other.Pair) || isUpdate(*Other.Pair))
      continue;
    BarrierPlace Earlier(Facts, *Other.Pair);
    if (Earlier.comesBefore(Place) && Earlier.separates(*Race.Pair) &&
        (Earlier.isPassedBy(Scope::Block) || !Place.isPassedBy(Scope::Block)))
      Place = Earlier;
  }
  bool IsPassedByAll = Place.isPassedBy(Scope::Block);
  Warning.Cause = {Place.anchor(Explainer), Race.Pair->Object};
  if (staysInWarpsOwnCode(Facts, *Race.Pair) && !isWithinRole(*Race.Pair)) {
    Explainer.noteAt(Warning, Warning.Cause.first,
                     "put " + nameBarrierFor(*Race.Pair) +
                         (isInOneStatement(*Race.Pair)
                              ? " between the read and the write"
                              : " before this") +
                         ", where all of its threads pass it");
    // The unrolled steps of one exchange are one fault.
    if (Where == Space::Global)
      Warning.Cause = lockstepCause(Explainer, Race.Site);
    return;
  }
  if (isWithinRole(*Race.Pair))
    return Explainer.note(
        Warning, Race.Pair->Sides[1].Instr,
        "wait before this on a named barrier or an mbarrier, at which the "
        "other thread arrives after its access, with '__syncwarp()' first if "
        "one lane arrives for all: '__syncthreads()' would hang unless the "
        "warps of every role came to it");
  if (isInOneStatement(*Race.Pair))
    return Explainer.note(
        Warning, Race.Other,
        "read into a local first, then '__syncthreads()' where every thread of "
        "the block passes it, then write");
  Explainer.noteAt(
      Warning, Warning.Cause.first,
      IsPassedByAll ? "put '__syncthreads()' before this"
                    : "put '__syncthreads()' before this, where every thread "
                      "of the block passes "
                      "it: end any branch or loop that not all take first");
  // Two writes may as well be meant for different places.
  if (!IsPassedByAll || Race.Pair->IsBetweenWrites ||
      Facts.Uniform.OfExits > Scope::Block || Race.isGuessed() ||
      !Race.isSerious())
    return;
  std::optional<Replacement> Edit = Place.insert(Explainer, "__syncthreads();");
  if (!Edit)
    return;
  Probe Asked;
  Asked.BarrierBefore = Place.before();
  Outcome Ran = Probes.probe(subject(), Run.Source, Run.Choices, Asked);
  if (Ran.IsValid && !Ran.shows(Race))
    Warning.Text.Fix = {*Edit};
}

} // namespace warplint
