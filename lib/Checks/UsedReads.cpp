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
