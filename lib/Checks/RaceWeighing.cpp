// The further runs that decide whether an executed race is serious, or rests on
// data or sizes that the program may never have.

#include "Analysis/FixedPoint.h"
#include "Analysis/Hazards.h"
#include "Checks/Compaction.h"
#include "Checks/ConflictCheck.h"
#include "Checks/DataTests.h"
#include "Checks/LoadedLengths.h"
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

/// What is the same over this group is the same in the two threads.
static Scope scopeOfBoth(const Fault &Race) {
  return Race.Pair->spansBlocks() ? Scope::Grid : Scope::Block;
}

static bool fillsArrays(const Attempt &Run) {
  return llvm::any_of(Run.Ran.Inputs, [&](const Input &Each) {
    return Run.Choices.fills(Each);
  });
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

/// The race's run with another pattern of data. If it took arrays filled with
/// numbers of their own to get there, those that neither pick the threads nor
/// give their addresses stay as they are.
static Scenario withOtherData(const FunctionFacts &Facts, const Fault &Race,
                              const Attempt &From, DataPattern Data) {
  const Scenario &Old = From.Choices;
  Scenario New = Old.withData(Data);
  if (!fillsArrays(From))
    return New;
  InputSet Tested = 0;
  for (const Decision &Each : From.Ran.Decisions)
    Tested |= Each.Inputs;
  for (const Input &Each : From.Ran.Inputs) {
    if (Each.Kind != InputKind::Array)
      continue;
    if ((Each.Bit & Race.Inputs) ||
        Facts.Uniform.OfValue[Facts.F[Each.Reader].sourceAddress()] >
            scopeOfBoth(Race))
      New.Chosen.erase(Each.Name);
    else if ((Each.Bit & Tested) && Old.Data == DataPattern::Ones &&
             !Old.DataNumber)
      New.Chosen[Each.Name] = Each.Number;
  }
  return New;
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
  }
  return AnyValid;
}

/// Replaces the fault by one whose two values differ, if there is one.
bool ConflictCheck::findDifferentValues(Fault &Race, const Evidence &Given) {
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

/// Whether all that is computed from the load stays in registers until it is
/// stored to global memory. Only then does a run show every use.
static bool staysInRegisters(const FunctionFacts &Facts, ValueId Load) {
  bool Escapes = false, IsStored = false;
  followUses(Facts.F, Load, [&](ValueId Id, const Instr &I, BlockId) {
    if (I.writesMemory() && Facts.accessed(Id).isOnly(Origin::Global))
      IsStored = true;
    else if (I.Code == Op::Collective
                 ? !isShuffle(Facts.siteOf(Id).Kind)
                 : !I.isArithmetic() && I.Code != Op::Phi &&
                       I.Code != Op::Opaque)
      Escapes = true;
    return !Escapes;
  });
  return IsStored && !Escapes;
}

/// Whether a test such as `index == 0` picks the threads that write, and the
/// load's value is used under that test alone.
static bool isForWritersOnly(const FunctionFacts &Facts, const Fault &Race) {
  const Function &F = Facts.F;
  ValueId Load = Race.Site, Write = Race.Other;
  std::vector<Guard> Picking = guardsOf(F, Facts.Flow.BlockOf[Write]);
  llvm::erase_if(Picking, [&](const Guard &Each) {
    return !picksOneNumber(F, Each) ||
           llvm::any_of(ingredientsOf(F, Each.Condition), [&](ValueId Source) {
             return F[Source].Code == Op::Load;
           });
  });
  followUses(F, Load, [&](ValueId, const Instr &I, BlockId Where) {
    if (Picking.empty())
      return false;
    if (I.isArithmetic() || I.Code == Op::Phi || I.Code == Op::Opaque)
      return true;
    // No run follows a value through it.
    if (I.Code == Op::Collective && !isShuffle(Facts.M.Sites[I.Imm].Kind))
      Picking.clear();
    std::vector<Guard> Own = guardsOf(F, Where);
    llvm::erase_if(Picking, [&](const Guard &Each) {
      return outcomeOf(F, Each.Condition, Own) != Each.MustHold;
    });
    return false;
  });
  return llvm::any_of(Picking, [&](const Guard &Each) {
    return Facts.Uniform.OfValue[Each.Condition] > scopeOfBoth(Race);
  });
}

/// Whether a helper only returns what all its threads read at one place. A
/// reduction's result is often meant for the first thread alone.
static bool isResultOfBlock(const FunctionFacts &Facts, ValueId Load) {
  if (Facts.Root.IsKernel ||
      Facts.Uniform.OfValue[Facts.F[Load].Operands[0]] > Scope::Block)
    return false;
  bool HasOtherUse = false;
  followUses(Facts.F, Load, [&](ValueId, const Instr &I, BlockId) {
    HasOtherUse |=
        !I.isArithmetic() && I.Code != Op::Phi && I.Code != Op::Return;
    return !HasOtherUse;
  });
  return !HasOtherUse;
}

bool ConflictCheck::isReadUsed(const Fault &Race, const Evidence &Given) {
  if (F[Race.Site].Code != Op::Load)
    return true;
  if (isResultOfBlock(Facts, Race.Site))
    return false;
  Probe Asked;
  Asked.Followed = Race.Site;
  // A copy races with its own thread, and a cluster has two names for a place.
  Asked.ReportsTests =
      !judgesCopies() && !Shadow.Clustered && isForWritersOnly(Facts, Race);
  if (!Asked.ReportsTests && !staysInRegisters(Facts, Race.Site))
    return true;
  Writer = Asked.ReportsTests ? std::optional(Race.Second) : std::nullopt;
  auto Follow = [&](const Scenario &Choices) {
    SawUse = false;
    Outcome Ran = Probes.probe(subject(), Given.Trials.source(),
                               Choices.withoutSteering(), Asked);
    return std::pair(*std::exchange(SawUse, std::nullopt), std::move(Ran));
  };
  auto [IsUsed, Ran] = Follow(Given.From.Choices);
  if (IsUsed || Ran.WasCutShort || !Ran.findLike(Race))
    return true;
  // Where all elements are equal, `(x - mean) * scale` discards the scale.
  std::tie(IsUsed, Ran) =
      Follow(withOtherData(Facts, Race, Given.From, DataPattern::Scattered));
  return IsUsed && Ran.findLike(Race);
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

/// Whether the threads store one value, each at places of its own.
static bool isFill(const FunctionFacts &Facts, const AccessRecord &Side) {
  const Instr &I = Facts.F[Side.Instr];
  return I.Code == Op::Store && (Side.AddressMarks & mark::Shape) &&
         !((Side.AddressMarks | Side.ControlMarks) & mark::Loaded) &&
         Facts.Uniform.OfValue[Facts.F.stripConversions(I.Operands[1])] ==
             Scope::Grid;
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
    bool ExpectsCollisions = isUpdate(Pair) && expectsCollisions(Race.Other);
    // Loaded offsets may give each block a part of any length.
    bool IsTable = (Where == Space::Shared && !Pair.IsBetweenWrites) ||
                   (!Pair.spansBlocks() && isFill(Facts, Pair.Sides[0]));
    bool NeedsNoCollision = IsTable && Race.LoadedIndices == 1 &&
                            !mayBeKeptApartByData(Pair) &&
                            holdsForSmallIndices(Facts, Race, Given);
    if (!ExpectsCollisions && !NeedsNoCollision &&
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
  if (Race.isGuessed()) {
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

bool ConflictCheck::isUpdate(const RacePair &Pair) const {
  const Instr &First = F[Pair.Sides[0].Instr], &Second = F[Pair.Sides[1].Instr];
  const Instr &Write = Pair.Sides[0].IsWrite ? First : Second;
  ValueId Read = Pair.Sides[Pair.Sides[0].IsWrite].Instr;
  if (Write.Code != Op::Store || F[Read].Code != Op::Load ||
      !isSameExpression(First.Operands[0], Second.Operands[0]))
    return false;
  // Where one thread writes for all, the others only read.
  BlockId WrittenIn =
      Facts.Flow.BlockOf[Pair.Sides[!Pair.Sides[0].IsWrite].Instr];
  return Facts.Flow.BlockOf[Read] == WrittenIn &&
         ingredientsOf(F, Write.Operands[1]).contains(Read);
}

} // namespace warplint
