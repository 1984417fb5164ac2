// Whether the value of a racing read is used. If not, the race is silent.

#include "Analysis/Feasibility.h"
#include "Analysis/FixedPoint.h"
#include "Checks/ConflictCheck.h"
#include "Checks/OtherData.h"
#include "llvm/ADT/SetOperations.h"

namespace warplint {
using namespace ir;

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

/// As followUses, but a store to a local hands the value on to the reads of it
/// that may come later.
static void
followThroughLocals(const FunctionFacts &Facts, ValueId From,
                    llvm::function_ref<bool(const Instr &, BlockId)> PassesOn) {
  BlockId First = Facts.Flow.BlockOf[From];
  for (uint32_t Around = Facts.Flow.LoopOf[First]; Around != None;
       Around = Facts.Flow.Loops[Around].Parent)
    if (secondRoundOf(Facts, Facts.Flow.Loops[Around]) != SecondRound::Never)
      First = Facts.Flow.Loops[Around].Header;
  llvm::DenseSet<ValueId> Reached{From};
  OriginSet Holders;
  auto IsReached = [&](ValueId Id) { return Reached.contains(Id); };
  auto IsHolder = [&](ValueId Id) {
    return Holders.mayAlias(Facts.Origins[Id]);
  };
  solveOverInstrs(Facts.F, [&](ValueId Id, const Instr &I, BlockId Where) {
    if (Where < First)
      return false;
    if ((I.Code == Op::Store || I.Code == Op::Copy) &&
        Facts.accessed(Id).isOnly(Origin::Local) && !IsReached(I.Operands[0]))
      return (IsReached(I.Operands[1]) || IsHolder(I.Operands[1])) &&
             Holders.insert(Facts.accessed(Id));
    bool Passes = llvm::any_of(I.Operands, IsReached)
                      ? PassesOn(I, Where)
                      : I.Ty != Type::Ptr &&
                            llvm::any_of(I.Operands, IsHolder) &&
                            (I.Code == Op::Load || PassesOn(I, Where));
    return Passes && Reached.insert(Id).second;
  });
}

/// Whether a test such as `index == 0` picks the threads that write, and the
/// load's value is used under that test alone.
bool ConflictCheck::isForWritersOnly(const Fault &Race) const {
  ValueId Load = Race.Site, Write = Race.Other;
  // A copy races with its own thread, and a cluster has two names for a place.
  if (F[Load].Code != Op::Load || judgesCopies() || Shadow.Clustered)
    return false;
  std::vector<Guard> Picking = guardsOf(F, Facts.Flow.BlockOf[Write]);
  llvm::erase_if(Picking, [&](const Guard &Each) {
    return !picksOneNumber(F, Each) ||
           llvm::any_of(ingredientsOf(F, Each.Condition), [&](ValueId Source) {
             return F[Source].Code == Op::Load;
           });
  });
  followThroughLocals(Facts, Load, [&](const Instr &I, BlockId Where) {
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

/// The run with one of its flags the other way round, for a few of them.
static std::vector<Scenario> withFlagsTurned(const Scenario &Choices,
                                             const Outcome &Ran) {
  constexpr size_t MaxFlags = 4;
  InputSet Tested = Ran.testedInputs();
  std::vector<Scenario> Turned;
  for (const Input &Each : llvm::reverse(Ran.Inputs))
    if ((Each.Bit & Tested) && Turned.size() < MaxFlags &&
        (Each.Ty == Type::Bool || Each.Number == 0 || Each.Number == 1))
      Turned.push_back(Choices.with(Each.Name, !Each.Number));
  return Turned;
}

/// Whether no thread of the reader's warp came to the write, or would in a
/// later round.
static bool readerSkipsWrite(const FunctionFacts &Facts, const Fault &Race,
                             const Outcome &Ran) {
  for (const Guard &Each : guardsOf(Facts.F, Facts.Flow.BlockOf[Race.Other]))
    if (picksOneNumber(Facts.F, Each) &&
        countsThreads(Facts.F, Each.Condition) &&
        llvm::any_of(ingredientsOf(Facts.F, Each.Condition),
                     [&](ValueId Id) { return Facts.F[Id].Code == Op::Phi; }))
      return false;
  uint32_t Reader = uint32_t(1) << (Race.First.Thread / WarpSize);
  return llvm::none_of(Ran.Launches, [&](const LaunchOutcome &Each) {
    return Each.Sites.Visits.lookup(Race.Other).Warps & Reader;
  });
}

/// Whether the value may be used after its loops, under a test that another run
/// could turn.
static bool mayBeUsedAfterLoops(const FunctionFacts &Facts,
                                const RacePair &Pair, const Moves &Way) {
  const ControlFlow &Flow = Facts.Flow;
  BlockId Read = Flow.BlockOf[Pair.Sides[0].Instr], Last = Read;
  for (uint32_t Around = Flow.LoopOf[Read];
       Around != None &&
       !Flow.Loops[Around].contains(Flow.BlockOf[Pair.Sides[1].Instr]);
       Around = Flow.Loops[Around].Parent)
    Last = Flow.Loops[Around].Latch;
  return llvm::any_of(Way.Consumers, [&](ValueId Id) {
    BlockId Where = Flow.BlockOf[Id];
    return Where > Last && llvm::any_of(Flow.Branches, [&](BlockId Branch) {
             return Branch > Last && Flow.Regions[Branch].contains(Where);
           });
  });
}

/// Whether a loop reads its next round's operands, and only the read for the
/// round that never comes races with what follows the loop.
bool ConflictCheck::onlyFetchesAhead(const Fault &Race, const Evidence &Given) {
  const auto &[Read, Write] = Race.Pair->Sides;
  const ControlFlow &Flow = Facts.Flow;
  uint32_t Around = Flow.LoopOf[Flow.BlockOf[Read.Instr]];
  if (Read.IsWrite || Around == None ||
      Flow.BlockOf[Write.Instr] <= Flow.Loops[Around].Latch ||
      (F[Read.Instr].Code != Op::Load && F[Read.Instr].Code != Op::Copy))
    return false;
  LaunchRoute Route = Given.Trials.source().Route.value_or(LaunchRoute());
  std::tuple Asking(Read.Instr, Write.Instr, Route.Host, Route.Launch);
  if (FetchesAhead.count(Asking))
    return true;
  // One race that counts is enough for a warning at the read.
  if (!UsedInLoop.insert(Read.Instr).second)
    return false;
  std::optional<Moves> Way = findMoves(Facts, Read.Instr);
  auto Parks = [&](ValueId Id) {
    return F[Id].Code == Op::Phi || F[Id].writesMemory();
  };
  if (!Way || Way->Consumers.empty() || llvm::none_of(Way->Movers, Parks) ||
      mayBeUsedAfterLoops(Facts, *Race.Pair, *Way))
    return false;
  Probe Asked;
  Asked.Followed = Read.Instr;
  Asked.Through = &*Way;
  Executions.emplace();
  Outcome Ran =
      Probes.probe(subject(), Given.Trials.source(), Given.From.Choices, Asked);
  auto [Racing, Used] = *std::exchange(Executions, std::nullopt);
  // If no execution is seen to be used, the run has lost track of the values.
  if (!Ran.IsValid || Ran.OutOfWork || Racing.empty() || Used.empty() ||
      !llvm::set_intersection(Racing, Used).empty())
    return false;
  UsedInLoop.erase(Read.Instr);
  FetchesAhead.insert(Asking);
  return true;
}

bool ConflictCheck::isReadUsed(const Fault &Race, const Evidence &Given) {
  if (F[Race.Site].Code != Op::Load)
    return true;
  if (isResultOfBlock(Facts, Race.Site))
    return false;
  Probe Asked;
  Asked.Followed = Race.Site;
  Asked.ReportsTests = isForWritersOnly(Race);
  if (!Asked.ReportsTests && !staysInRegisters(Facts, Race.Site))
    return true;
  Writer = Asked.ReportsTests ? std::optional(Race.Second) : std::nullopt;
  WriterGroup = Race.Broken->has(Rule::SpansWarps) ? WarpSize : 1;
  auto Follow = [&](const Scenario &Choices) {
    SawUse = false;
    Outcome Ran = Probes.probe(subject(), Given.Trials.source(),
                               Choices.withoutSteering(), Asked);
    return std::pair(*std::exchange(SawUse, std::nullopt), std::move(Ran));
  };
  auto [IsUsed, Ran] = Follow(Given.From.Choices);
  if (IsUsed)
    return true;
  // The run has lost track of the value, or has not come there unsteered.
  if (Ran.WasCutShort || !Ran.findLike(Race))
    return !Asked.ReportsTests ||
           !readerSkipsWrite(Facts, Race, Given.From.Ran);
  std::vector<Scenario> Others = withFlagsTurned(Given.From.Choices, Ran);
  // Where all elements are equal, `(x - mean) * scale` discards the scale.
  Others.push_back(
      withOtherData(Facts, Race, Given.From, DataPattern::Scattered));
  return llvm::any_of(Others, [&](const Scenario &Choices) {
    auto [UsesIt, Again] = Follow(Choices);
    return UsesIt && Again.findLike(Race);
  });
}

} // namespace warplint
