#include "Checks/LoadedLengths.h"
#include "Analysis/Feasibility.h"
#include "Analysis/Hazards.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

static Outcome runWithData(const Evidence &Given, DataPattern Data,
                           int64_t Number = 0) {
  return Given.Trials.run(
      Given.From.Choices.withoutFillings().withData(Data, Number),
      Repeats::Run);
}

/// Whether the address moves on in a loop that runs to a loaded bound.
static bool walksToLoadedBound(const FunctionFacts &Facts, ValueId Access) {
  const Function &F = Facts.F;
  const ControlFlow &Flow = Facts.Flow;
  auto IsData = [&](ValueId Id) {
    return F[Id].Ty != Type::Ptr && readsSpace(Facts, Id, Origin::Global);
  };
  return llvm::any_of(ingredientsOf(F, F[Access].Operands[0]), [&](ValueId Id) {
    if (F[Id].Code != Op::Phi)
      return false;
    const Instr &Test = F.terminator(Flow.BlockOf[Id]);
    return Test.Code == Op::Branch && Test.has(LoopTest) &&
           llvm::any_of(ingredientsOf(F, Test.Operands[0]), IsData);
  });
}

bool needsLongLength(const FunctionFacts &Facts, const Fault &Race,
                     const Evidence &Given) {
  // With 1, a loop from the second element would not run.
  constexpr int64_t ShortLength = 2;
  if (Race.First.Block == Race.Second.Block || Race.LoadedIndices ||
      !walksToLoadedBound(Facts, Race.Other))
    return false;
  Outcome Ran = runWithData(Given, DataPattern::Ones, ShortLength);
  return Ran.makesBothAccesses(Race) && !Ran.shows(Race);
}

bool needsLengthPastRow(const Fault &Race, const Evidence &Given) {
  constexpr size_t MaxWidths = 2;
  // A longer length may also be what gives a loop its second round.
  if (Race.CarryingLoops ||
      llvm::none_of(Race.Pair->Sides, [](const AccessRecord &Side) {
        return Side.ControlMarks & mark::Loaded;
      }))
    return false;
  llvm::SmallVector<Input> Widths = Given.From.Ran.sizesIn(Race.Inputs);
  if (Widths.size() > MaxWidths)
    return false;
  return llvm::any_of(Widths, [&](const Input &Width) {
    if (Width.Number <= WarpSize)
      return false;
    Outcome Fitting = runWithData(Given, DataPattern::Ones, Width.Number - 1);
    if (!Fitting.makesBothAccesses(Race) || Fitting.racesAt(Race.Site))
      return false;
    // The loaded number may be where the row's threads begin.
    for (DataPattern Small : {DataPattern::Ones, DataPattern::Scattered})
      if (runWithData(Given, Small).racesAt(Race.Site))
        return false;
    Outcome Wider = Given.Trials.run(
        Given.From.with(Width.Name, Width.Number + WarpSize), Repeats::Run);
    const Fault *Again = Wider.findLike(Race);
    return Wider.IsValid &&
           (!Again || Again->First.Thread != Race.First.Thread ||
            Again->Second.Thread != Race.Second.Thread);
  });
}

bool needsLengthPastOffset(const FunctionFacts &Facts, const Fault &Race,
                           const Evidence &Given) {
  auto Avoids = [&](const Input &Offset) {
    // The other arrays may be what lets the run come this far.
    Scenario Shorter = Given.From.Choices;
    for (const Input &Each : Given.From.Ran.Inputs)
      if (Shorter.fills(Each) && Each.Number > Offset.Number)
        Shorter.Chosen[Each.Name] = Offset.Number;
    if (!(Shorter == Given.From.Choices))
      if (Outcome Fitting = Given.Trials.run(Shorter, Repeats::Run);
          Fitting.makesBothAccesses(Race))
        return !Fitting.racesAt(Race.Site);
    // A length may be an element, or the gap between two.
    for (DataPattern Data : {DataPattern::Ones, DataPattern::Offsets})
      if (Outcome Fitting = runWithData(Given, Data, Offset.Number);
          Fitting.makesBothAccesses(Race))
        return !Fitting.racesAt(Race.Site);
    return false;
  };
  for (unsigned Side : {0, 1}) {
    const AccessRecord &Walking = Race.Pair->Sides[Side],
                       &Placed = Race.Pair->Sides[!Side];
    if (!Race.CarryingLoops && walksToLoadedBound(Facts, Walking.Instr) &&
        llvm::any_of(Given.From.Ran.sizesIn(Placed.Inputs & ~Walking.Inputs),
                     Avoids))
      return true;
  }
  return false;
}

bool haveUnrelatedLengths(const FunctionFacts &Facts, const Fault &Race) {
  const Function &F = Facts.F;
  auto HasOwn = [&](ValueId Access, ValueId Other) {
    auto Theirs = ingredientsOf(F, F[Other].Operands[0]);
    return llvm::any_of(
        ingredientsOf(F, F[Access].Operands[0]), [&](ValueId Load) {
          return F[Load].Code == Op::Load && F[Load].Ty != Type::Ptr &&
                 Facts.Uniform.OfValue[F[Load].Operands[0]] <= Scope::Block &&
                 llvm::none_of(Theirs, [&](ValueId Each) {
                   return isSameExpression(F, Load, Each);
                 });
        });
  };
  return HasOwn(Race.Site, Race.Other) && HasOwn(Race.Other, Race.Site);
}

/// Whether the data behind the addresses is a few numbers for each block, and
/// one address has all of them.
static bool restsOnLengthsAlone(const Fault &Race, const Evidence &Given) {
  Scenario Named = Given.From.Choices;
  Named.VariesArrays = true;
  Outcome Ran = Given.Trials.run(Named, Repeats::Run);
  const Fault *Again = Ran.findLike(Race);
  if (!Again)
    return false;
  InputSet Arrays = 0;
  for (const Input &Each : Ran.Inputs)
    Arrays |= Each.Kind == InputKind::Array ? Each.Bit : 0;
  InputSet Earlier = Again->Pair->Sides[0].Inputs & Arrays,
           Later = Again->Pair->Sides[1].Inputs & Arrays,
           Both = Earlier | Later;
  return Both && !(Both & Ran.Tables) && (Both == Earlier || Both == Later);
}

bool holdsForAllLengths(const FunctionFacts &Facts, const Fault &Race,
                        const Evidence &Given) {
  // Within a warp, just past one, and past the usual block.
  constexpr int64_t Lengths[] = {9, 33, 256};
  if (haveUnrelatedLengths(Facts, Race) || !restsOnLengthsAlone(Race, Given))
    return false;
  bool AnyShows = false;
  for (int64_t Length : Lengths)
    // A length may be an element, or the gap between two.
    for (DataPattern Data : {DataPattern::Ones, DataPattern::Offsets}) {
      Outcome Ran = runWithData(Given, Data, Length);
      if (!Ran.makesBothAccesses(Race))
        continue;
      if (!Ran.racesAt(Race.Site) && !Ran.WasCutShort)
        return false;
      AnyShows |= Ran.shows(Race);
      break;
    }
  return AnyShows;
}

} // namespace warplint
