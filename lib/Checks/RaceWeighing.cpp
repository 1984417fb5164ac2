// The further runs that decide whether an executed race is serious, or rests on
// data or sizes that the program may never have.

#include "Analysis/Hazards.h"
#include "Checks/BarrierPlace.h"
#include "Checks/Compaction.h"
#include "Checks/ConflictCheck.h"
#include "Checks/DataTests.h"
#include "Checks/LoadedLengths.h"
#include "Checks/OtherData.h"
#include "Checks/PowersOfTwo.h"
#include "Checks/RefilledTiles.h"

namespace warplint {
using namespace ir;

constexpr Mildness ChosenByData{
    Gravity::RestsOnData,
    "loaded data picks the threads, and may never pick two"};
/// Never shown.
constexpr Mildness ValueUnused{Gravity::OftenHarmless, "the value is not used"};

/// The runs for which one fault is examined before its verdict stands.
constexpr unsigned MaxTries = 2;

bool ConflictCheck::needsManyElements(const Fault &Race,
                                      const Evidence &Given) {
  constexpr int64_t FewElements = 2;
  Outcome Ran = Given.Trials.run(
      Given.From.withSizes(FewElements).withoutSteering(), Repeats::Run);
  return Ran.comesTo(Race.Site) && !Ran.shows(Race);
}

/// A length or a flag of the whole block picks none of its threads, and blocks
/// that signal each other are meant to run together.
static bool testsOnlyDataOfBlock(const FunctionFacts &Facts,
                                 const RacePair &Pair) {
  if (Pair.IsBetweenWrites ||
      (Pair.spansBlocks() && Pair.How != Ordering::Unfenced))
    return false;
  llvm::SmallVector<ValueId> Sources =
      sourcesOfTests(Facts, Pair.Sides[0].Instr);
  if (!Pair.spansBlocks())
    Sources.append(sourcesOfTests(Facts, Pair.Sides[1].Instr));
  // Numbers that only one side tests may be what keeps it from the other.
  return llvm::all_of(Sources, [&](ValueId Id) {
    return Facts.Uniform.OfValue[Id] <= Scope::Block &&
           (Pair.spansBlocks() || llvm::count(Sources, Id) == 2);
  });
}

/// Whether data picks both threads, or the writer where it took chosen data to
/// make one write at all.
static bool isPickedByData(const RacePair &Pair, const Attempt &From) {
  return llvm::all_of(Pair.Sides, [&](const AccessRecord &Side) {
    return (Side.ControlMarks & mark::Loaded) ||
           (!Side.IsWrite && fillsArrays(From));
  });
}

bool ConflictCheck::restsOnSizes(const Fault &Race,
                                 const Evidence &Given) const {
  if (Race.Pair->IsBetweenWrites && !isOneStore(*Race.Pair) &&
      needsManyElements(Race, Given))
    return true;
  // Trees in shared memory are written for powers of two, and only their
  // launcher says so.
  return (!Entry.IsLaunched && hasUnevenSize(Given.From.Ran)) ||
         masksWithUnevenSize(Facts, Given.From.Ran) ||
         needsParticularStride(Race, Given) ||
         needsLengthPastRow(Race, Given) ||
         needsLengthPastOffset(Facts, Race, Given);
}

/// Whether the race stays when memory holds rising numbers, near and far apart.
/// One of loaded indices must also stay when they are sorted runs.
bool ConflictCheck::holdsForDistinctIndices(const Fault &Race,
                                            const Evidence &Given) const {
  bool AnyValid = false;
  for (DataPattern Data :
       {DataPattern::Ramp, DataPattern::Ones, DataPattern::Offsets}) {
    if (Data == DataPattern::Ones && Race.Mild != &AddressFromData)
      continue;
    Outcome Ran = Given.Trials.run(withOtherData(Facts, Race, Given.From, Data),
                                   Repeats::Run);
    if (Ran.IsValid && !Ran.shows(Race))
      return false;
    AnyValid |= Ran.IsValid;
    // The indices may leave a shared array only since they do not start at 0.
    if (Data == DataPattern::Ramp && !Ran.IsValid && Where == Space::Shared) {
      Scenario Wrapped = withOtherData(Facts, Race, Given.From, Data);
      Wrapped.DataNumber = Given.From.Ran.Launches.front().Setup.threads();
      Ran = Given.Trials.run(Wrapped, Repeats::Run);
      if (Ran.IsValid && !Ran.shows(Race))
        return false;
    }
  }
  return AnyValid;
}

/// Whether the value comes from a collective that is not computed, maybe by way
/// of a local. That may have made the lanes agree, as a sum by `mma` does.
static bool comesOfUnknownCollective(const FunctionFacts &Facts,
                                     ValueId Value) {
  const Function &F = Facts.F;
  // The results of an instruction with several are opaque values at its place.
  llvm::DenseSet<SourceRef> Places;
  OriginSet Holders;
  auto IsResult = [&](ValueId Id) {
    return F[Id].Code == Op::Load
               ? Holders.mayAlias(Facts.accessed(Id))
               : (F[Id].Code == Op::Collective || F[Id].Code == Op::Opaque) &&
                     Places.contains(F[Id].Loc);
  };
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Collective &&
        llvm::is_contained({SiteKind::Matrix, SiteKind::WarpOpaque},
                           Facts.siteOf(Id).Kind))
      Places.insert(I.Loc);
    if (!Places.empty() && I.Code == Op::Store &&
        Facts.accessed(Id).isOnly(Origin::Local) &&
        llvm::any_of(ingredientsOf(F, I.Operands[1]), IsResult))
      Holders.insert(Facts.accessed(Id));
  });
  return llvm::any_of(ingredientsOf(F, Value), IsResult);
}

/// Replaces the fault by one whose two values differ, if there is one.
bool ConflictCheck::findDifferentValues(Fault &Race, const Evidence &Given) {
  if (isOneStore(*Race.Pair) && F[Race.Site].Code == Op::Store &&
      Race.Broken->Check == CheckId::ImplicitLockstep &&
      comesOfUnknownCollective(Facts, F[Race.Site].Operands[1]))
    return false;
  Probe Asked;
  OriginSet Raced;
  Raced.insert(Facts.accessed(Race.Other));
  F.forEachInstr([&](ValueId Each, const Instr &I, BlockId) {
    if (I.Code == Op::Store && Raced.mayAlias(Facts.accessed(Each)))
      Asked.Compared.push_back(Each);
  });
  if (Asked.Compared.empty())
    return false;
  Scenario Choices = Given.From.Choices.withoutSteering();
  // Scattered bounds would make the ranges of a loop over a part overlap.
  bool IsInRange = llvm::all_of(Race.Pair->Sides, [](const AccessRecord &Side) {
    return !Side.Rounds.empty() &&
           (Side.AddressMarks & Side.ControlMarks & mark::Loaded);
  });
  for (const Scenario &Each :
       {Choices,
        withOtherData(Facts, Race, Given.From,
                      IsInRange ? DataPattern::Ramp : DataPattern::Scattered)
            .withoutSteering()}) {
    Outcome Ran = Given.Trials.memo().recall(Each, Asked.Compared, [&] {
      return Probes.probe(subject(), Given.Trials.source(), Each, Asked);
    });
    if (const Fault *Found = Ran.findLike(Race);
        Found && Found->gravity() <= Race.gravity()) {
      Race = *Found;
      return true;
    }
  }
  return false;
}

/// A `__syncwarp` says nothing, since it may be the very fault.
static bool takesRowsForWarps(const FunctionFacts &Facts,
                              const Evidence &Given) {
  bool HasWarpSite = false;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    HasWarpSite |= I.Code == Op::Collective &&
                   isWarpSite(Facts.siteOf(Id).Kind) &&
                   Facts.siteOf(Id).Kind != SiteKind::SyncWarp;
  });
  return HasWarpSite && Given.From.Ran.Launches.front().Setup.Block[1] > 1;
}

/// Whether the two clash only in rows that are longer than a warp.
bool ConflictCheck::needsLongRows(const Fault &Race, const Evidence &Given) {
  if (!Race.Pair->IsBetweenWrites &&
      !(Race.Broken->has(Rule::SpansWarps) && takesRowsForWarps(Facts, Given)))
    return false;
  std::optional<Attempt> Short = withShortRows(Race, Given);
  if (!Race.Pair->IsBetweenWrites)
    return Short && !Short->Ran.shows(Race);
  return Short &&
         llvm::none_of(
             Short->Ran.Launches.front().Faults.all(), [&](Fault Left) {
               return Left.Pair && Left.Site == Race.Site &&
                      (!Left.Pair->IsBetweenWrites ||
                       findDifferentValues(Left, {*Short, 0, Given.Trials,
                                                  Given.IsSiteWitnessed}));
             });
}

/// Small counts and indices may draw the two threads into one warp.
static bool showsWithinWarp(const Outcome &Ran, const Fault &Race) {
  return llvm::any_of(Ran.Launches, [&](const LaunchOutcome &Launch) {
    return llvm::any_of(Launch.Faults.all(), [&](const Fault &Each) {
      return Each.Pair && !Each.Broken->has(Rule::SpansWarps) &&
             Each.Site == Race.Site && Each.Other == Race.Other;
    });
  });
}

/// A table that is filled or read by thread, and indexed by data, needs no two
/// indices to collide.
static bool holdsForSmallIndices(const FunctionFacts &Facts, const Fault &Race,
                                 const Evidence &Given) {
  bool Shows = false;
  for (DataPattern Data : {DataPattern::Ones, DataPattern::Scattered}) {
    Outcome Ran = Given.Trials.run(withOtherData(Facts, Race, Given.From, Data),
                                   Repeats::Run);
    // Small counts may leave out an access.
    if (Ran.shows(Race) || showsWithinWarp(Ran, Race))
      Shows = true;
    else if (Ran.IsValid ? Ran.makesBothAccesses(Race)
                         : Data == DataPattern::Ones)
      return false;
  }
  return Shows;
}

/// Whether threads store at ranks that they have counted by comparisons, and
/// then read at places of their own. Only sorted data leaves each in its place.
static bool scattersByRank(const FunctionFacts &Facts, const RacePair &Pair) {
  const Function &F = Facts.F;
  const auto &[Write, Read] = Pair.Sides;
  if (!Write.IsWrite || Read.IsWrite || !(Read.AddressMarks & mark::Shape) ||
      ((Read.AddressMarks | Write.ControlMarks) & mark::Loaded))
    return false;
  llvm::SmallSetVector<ValueId, 16> Terms;
  Terms.insert(F[Write.Instr].Operands[0]);
  for (size_t At = 0; At < Terms.size(); ++At) {
    const Instr &I = F[Terms[At]];
    if (I.accessesMemory() || I.Code == Op::Opaque)
      return false;
    if (I.Ty != Type::Bool)
      Terms.insert(I.Operands.begin(), I.Operands.end());
  }
  return true;
}

/// Whether each address takes an offset from an array that the other does not
/// read, as the two halves of a partition do. The patterns of data give both
/// arrays the same numbers.
bool ConflictCheck::haveOffsetsOfTheirOwn(const Fault &Race) const {
  auto ArraysBehind = [&](ValueId Access) {
    llvm::SmallVector<ValueId> Arrays;
    for (ValueId Each : ingredientsOf(F, F[Access].Operands[0]))
      if (readsSpace(Facts, Each, Origin::Global | Origin::Shared) &&
          F[Each].Ty != Type::Ptr)
        Arrays.push_back(baseOf(Each));
    return Arrays;
  };
  auto HasOwn = [&](llvm::ArrayRef<ValueId> Own,
                    llvm::ArrayRef<ValueId> Others) {
    return llvm::any_of(Own, [&](ValueId Array) {
      return llvm::none_of(Others, [&](ValueId Other) {
        return isSameExpression(Array, Other);
      });
    });
  };
  auto First = ArraysBehind(Race.Site), Second = ArraysBehind(Race.Other);
  return HasOwn(First, Second) && HasOwn(Second, First);
}

const Mildness *ConflictCheck::examine(Fault &Race, const Evidence &Given) {
  const RacePair &Pair = *Race.Pair;
  if (Race.Mild == &AddressFromData &&
      (readsCompactedList(Facts, Race) ||
       (Where == Space::Shared &&
        refillsTile(Facts, Race, Given.From.Choices))))
    return isReadUsed(Race, Given) ? nullptr : &ValueUnused;
  if (Race.Mild == &AddressFromData) {
    // Made-up counts have wrapped around.
    if (Pair.Offset > UINT32_MAX ||
        (haveOffsetsOfTheirOwn(Race) &&
         (Pair.IsBetweenWrites || haveUnrelatedLengths(Facts, Race))))
      return &AddressFromData;
    // Loaded offsets may give each block a part of any length.
    bool IsTable = (Where == Space::Shared && !Pair.IsBetweenWrites) ||
                   (!Pair.spansBlocks() && isFill(Pair.Sides[0]));
    bool NeedsNoCollision = IsTable && Race.LoadedIndices == 1 &&
                            !mayBeKeptApartByData(Pair) &&
                            (scattersByRank(Facts, Pair) ||
                             holdsForSmallIndices(Facts, Race, Given));
    if (!isMeantToCollide(Race) && !NeedsNoCollision &&
        ((Pair.spansBlocks() && !isUpdate(Pair)) ||
         !holdsForDistinctIndices(Race, Given)) &&
        (Where != Space::Shared || Pair.IsBetweenWrites ||
         !holdsForAllLengths(Facts, Race, Given)))
      return &AddressFromData;
  } else if (isPickedByData(Pair, Given.From) &&
             (Pair.IsBetweenWrites || Where == Space::Global) &&
             !isUpdate(Pair) && !testsOnlyDataOfBlock(Facts, Pair) &&
             !holdsForDistinctIndices(Race, Given)) {
    return &ChosenByData;
  }
  if (restsOnSizes(Race, Given) || needsLongRows(Race, Given))
    return &ParticularStride;
  if (Race.Pair->IsBetweenWrites && !findDifferentValues(Race, Given))
    return &OneValue;
  return isReadUsed(Race, Given) ? nullptr : &ValueUnused;
}

bool ConflictCheck::weigh(Fault &Race, const Evidence &Given) {
  // In global memory, it may be data that lacks its fence.
  if (Where == Space::Shared && isWatchedByLoop(Facts, Race.Site, Race.Other))
    return false;
  if (Where == Space::Shared && Race.isSerious() &&
      onlyFetchesAhead(Race, Given))
    return false;
  if (Race.isGuessed()) {
    // The launch that is out of sight may have a block for each round.
    if (std::optional<CarryingLoop> Carrying =
            findCarryingLoop(Facts, *Race.Pair);
        Carrying && Given.Trials.source().IsGuess &&
        stridesOverGrid(Carrying->Number))
      return false;
    // What a copy brought need not agree with what the kernel reads directly.
    if (Given.From.Ran.HasMadeUpData && Race.LoadedIndices)
      return false;
    if (Given.Trials.source().VariesOpaque && searchesReals(Facts, Race.Site) &&
        searchesReals(Facts, Race.Other))
      return false;
    if (Given.From.Ran.HasMadeUpMemory &&
        llvm::any_of(Race.Pair->Sides, [&](const AccessRecord &Side) {
          return (Side.AddressMarks & mark::Loaded) ||
                 ((Side.ControlMarks & mark::Loaded) &&
                  !testsOnlyReals(Facts, Side.Instr));
        }))
      return false;
    // No run can tell whether the reader is among the writers.
    if (Race.Broken->has(Rule::SpansWarps) && isForWritersOnly(Race))
      return false;
    // The runs that try to refute it vary the data.
    if (Race.Mild == &AddressFromData && !mayBeKeptApartByData(*Race.Pair) &&
        !haveOffsetsOfTheirOwn(Race))
      Race.Mild = nullptr;
    return admitsGuess(Race) && !needsLengthPastOffset(Facts, Race, Given);
  }
  if (Race.Mild && Race.Mild != &AddressFromData)
    return true;
  Weighing &Past = Weighed[{Race.Broken, Race.Site, Race.Mild}];
  if (Past.Tries && !Past.Result)
    return false;
  if (Past.Tries++ < MaxTries)
    Past.Result = examine(Race, Given);
  Race.Mild = Past.Result;
  return Race.Mild != &ValueUnused;
}

} // namespace warplint
