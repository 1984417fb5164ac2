// Whether the value of a racing read is used. If not, the race is silent.

#include "Analysis/Feasibility.h"
#include "Analysis/FixedPoint.h"
#include "Checks/ConflictCheck.h"
#include "Checks/OtherData.h"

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
/// that stand further down. Returns whether there was such a store.
static bool
followThroughLocals(const FunctionFacts &Facts, ValueId From,
                    llvm::function_ref<bool(const Instr &, BlockId)> PassesOn) {
  const Function &F = Facts.F;
  llvm::DenseSet<ValueId> Reached{From};
  auto IsReached = [&](ValueId Id) { return Reached.contains(Id); };
  bool HasStore = false;
  OriginSet Holders;
  solveOverBlocks(F, Direction::Forwards, [&](BlockId Where) {
    if (Where == 0)
      Holders = {};
    size_t Before = Reached.size();
    for (ValueId Id : F.Blocks[Where].Body) {
      const Instr &I = F[Id];
      bool IsHeld = llvm::any_of(I.Operands, [&](ValueId Operand) {
        return Holders.mayAlias(Facts.Origins[Operand]);
      });
      bool IsMove = (I.Code == Op::Store || I.Code == Op::Copy) &&
                    Facts.accessed(Id).isOnly(Origin::Local) &&
                    !IsReached(I.Operands[0]);
      if (IsMove && (IsReached(I.Operands[1]) ||
                     Holders.mayAlias(Facts.Origins[I.Operands[1]]))) {
        Holders.insert(Facts.accessed(Id));
        HasStore = true;
      } else if (llvm::any_of(I.Operands, IsReached)
                     ? PassesOn(I, Where)
                     : IsHeld && I.Ty != Type::Ptr && !IsMove &&
                           (I.Code == Op::Load || PassesOn(I, Where))) {
        Reached.insert(Id);
      }
    }
    return Reached.size() > Before;
  });
  return HasStore;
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
  bool IsUsed = false;
  bool PassesLocals =
      followThroughLocals(Facts, Load, [&](const Instr &I, BlockId Where) {
        if (Picking.empty())
          return false;
        if (I.isArithmetic() || I.Code == Op::Phi || I.Code == Op::Opaque)
          return true;
        IsUsed = true;
        // No run follows a value through it.
        if (I.Code == Op::Collective && !isShuffle(Facts.M.Sites[I.Imm].Kind))
          Picking.clear();
        std::vector<Guard> Own = guardsOf(F, Where);
        llvm::erase_if(Picking, [&](const Guard &Each) {
          return outcomeOf(F, Each.Condition, Own) != Each.MustHold;
        });
        return false;
      });
  // Then it is for the next round.
  if (PassesLocals && !IsUsed)
    return false;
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

/// Whether no thread of the reader's warp came to the write.
static bool readerSkipsWrite(const Fault &Race, const Outcome &Ran) {
  return llvm::none_of(Ran.Launches, [&](const LaunchOutcome &Each) {
    return Each.Visits.lookup(Race.Other).Warps >>
               Race.First.Thread / WarpSize &
           1;
  });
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
  WriterGroup = Race.Broken->has(Rule::SpansWarps) ? WarpSize : 1;
  auto Follow = [&](const Scenario &Choices) {
    SawUse = false;
    Outcome Ran = Probes.probe(subject(), Given.Trials.source(),
                               Choices.withoutSteering(), Asked);
    return std::pair(*std::exchange(SawUse, std::nullopt), std::move(Ran));
  };
  auto [IsUsed, Ran] = Follow(Given.From.Choices);
  // A loop that is left early loses track of the value.
  bool MayBeLost =
      Ran.WasCutShort && !(Asked.ReportsTests && readerSkipsWrite(Race, Ran));
  if (IsUsed || MayBeLost || !Ran.findLike(Race))
    return true;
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
