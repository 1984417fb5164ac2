// The further runs that tell whether a race needs particular sizes.

#include "Analysis/Hazards.h"
#include "Checks/LoadedLengths.h"
#include "Checks/RaceCheck.h"
#include "Monitors/RacePair.h"

namespace warplint {
using namespace ir;

/// Strides that keep rows apart. The largest that the launcher allows decides.
constexpr int64_t LargeSizes[] = {4096, 1024, 256, 128};

/// Other sizes may only draw the two threads into one warp.
static bool keepsRace(const Outcome &Ran, const Fault &Race) {
  return Ran.shows(Race) ||
         llvm::any_of(Ran.Launches, [&](const LaunchOutcome &Launch) {
           return llvm::any_of(Launch.Faults.all(), [&](const Fault &Each) {
             return Race.Broken->has(Rule::SpansWarps) && Each.isSerious() &&
                    Each.Path == Race.Path && Each.Pair &&
                    !Each.Pair->IsBetweenWrites && Each.Site == Race.Site &&
                    Each.Other == Race.Other;
           });
         });
}

/// Nothing unless the run makes both accesses.
static std::optional<bool>
isAvoidedBy(const Scenario &Choices, const Fault &Race, const Evidence &Given) {
  Outcome Ran = Given.Trials.run(Choices, Repeats::Run);
  if (!Ran.makesBothAccesses(Race))
    return std::nullopt;
  return !keepsRace(Ran, Race);
}

/// Whether the race goes away when one size grows as far as the launch allows,
/// as where a dispatch has a kernel for the smallest sizes.
static bool needsOneSmallSize(const Fault &Race, const Evidence &Given,
                              const Attempt &From, InputSet Set) {
  constexpr size_t MaxSizes = 3;
  llvm::SmallVector<Input> Sizes =
      From.Ran.sizesIn(Set & ~From.Ran.opaqueInputs());
  return Sizes.size() <= MaxSizes &&
         llvm::any_of(Sizes, [&](const Input &Each) {
           for (int64_t Factor : {32, 8, 2})
             if (std::optional<bool> Avoided = isAvoidedBy(
                     From.with(Each.Name, Each.Number * Factor), Race, Given))
               return *Avoided;
           return false;
         });
}

/// Sizes start out equal, which two strides or two indices seldom are. Nor is
/// their quotient often 1.
static bool needsEqualSizes(const Fault &Race, const Evidence &Given,
                            const Attempt &Equal, InputSet Sizes) {
  Attempt Apart = Equal;
  int64_t Gap = 0;
  for (const Input &Each :
       Equal.Ran.sizesIn(Sizes & ~Equal.Ran.shapeInputs())) {
    Apart.Choices = Apart.with(Each.Name, Each.Number + Gap);
    Gap += WarpSize;
  }
  if (Gap > WarpSize)
    if (std::optional<bool> Avoided = isAvoidedBy(Apart.Choices, Race, Given))
      return *Avoided;
  return Equal.Ran.sizesIn(Sizes).size() > 1 &&
         needsOneSmallSize(Race, Given, Equal, Sizes);
}

/// Whether the race goes away when these sizes are all large. Nothing if the
/// host code allows none that tell.
static std::optional<bool> isAvoidedByLarge(const FunctionFacts &Facts,
                                            const Fault &Race,
                                            const Evidence &Given,
                                            InputSet Sizes) {
  bool IsFull = !~Race.Inputs;
  std::optional<bool> Verdict;
  for (int64_t Size : LargeSizes) {
    // A set that is full may hold any input, even those that shape the block.
    Attempt Large{IsFull ? Given.From.withSizes(Size)
                         : Given.From.withSizes(Size, Sizes)};
    Large.Ran = Given.Trials.run(Large.Choices, Repeats::Run);
    // Sizes that keep all threads from a tile tell nothing. In global memory,
    // they are the bounds of a range, which the strides must exceed.
    if (Large.Ran.IsValid && !Large.Ran.OutOfWork &&
        Facts.accessed(Race.Other).isOnly(Origin::Shared) &&
        !Large.Ran.makesBothAccesses(Race))
      continue;
    // Equal sizes may have a quotient that leaves one thread in the block.
    if (Large.Ran.IsValid && Race.First.Block == Race.Second.Block &&
        llvm::all_of(Large.Ran.Launches, [](const LaunchOutcome &Each) {
          return Each.Setup.threads() == 1;
        }))
      continue;
    // A loop that was cut short may be all that hides it.
    bool IsUnclear = Large.Ran.WasCutShort && !keepsRace(Large.Ran, Race) &&
                     Facts.accessed(Race.Other).isOnly(Origin::Shared);
    if (Large.Ran.IsValid && !IsUnclear)
      return !keepsRace(Large.Ran, Race) ||
             (!IsFull && needsEqualSizes(Race, Given, Large, Sizes));
    if (Large.Ran.ReachedKernel)
      Verdict = true;
  }
  return Verdict;
}

static bool readsBlockSize(const Function &F) {
  return llvm::any_of(F.Values, [](const Instr &I) {
    return I.Code == Op::Special &&
           vectorOf(Special(I.Imm)) == SpecialVector::BlockDim;
  });
}

static bool cutsRowsIntoWarps(const Function &F) {
  return llvm::any_of(F.Values,
                      [&](const Instr &I) { return countsWarps(F, I); });
}

/// A kernel that neither asks for its block's size nor has a barrier may well
/// be written for one warp.
static bool showsNoSignOfWarps(const FunctionFacts &Facts) {
  bool HasSign = false;
  Facts.F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    HasSign |=
        I.Code == Op::Collective && has(Facts.siteOf(Id).Kind, trait::InBlock);
  });
  return !HasSign && Facts.Root.MaxThreads <= WarpSize &&
         !readsBlockSize(Facts.F);
}

/// The run of two colliding indices again with rows of one warp, if nothing but
/// a free number made them longer.
std::optional<Attempt> RaceCheck::withShortRows(const Fault &Race,
                                                const Evidence &Given) const {
  const Outcome &First = Given.From.Ran;
  const Dim3 &Block = First.Launches.front().Setup.Block;
  if (Block[0] <= WarpSize || cutsRowsIntoWarps(F) ||
      !(Race.Pair->Sides[0].AddressMarks & mark::Shape) ||
      (Block[1] == 1 && !showsNoSignOfWarps(Facts)))
    return std::nullopt;
  for (const Input &Each : First.inputsIn(First.shapeInputs()))
    if (Each.Number == Block[0] && (Each.Kind == InputKind::BlockWidth ||
                                    (Each.isFreeSize() && Block[1] > 1))) {
      Attempt Short{Given.From.with(Each.Name, WarpSize)};
      Short.Ran = Given.Trials.run(Short.Choices, Repeats::Run);
      if (Short.Ran.makesBothAccesses(Race))
        return Short;
    }
  return std::nullopt;
}

/// Whether an argument that scales the address was zero, and is not in every
/// launch. A host passes that for an array which it does not mean to be used.
static bool hasZeroStride(const FunctionFacts &Facts, const Fault &Race,
                          const Evidence &Given) {
  const Function &F = Facts.F;
  const std::optional<LaunchRoute> &Route = Given.Trials.source().Route;
  if (!Route)
    return false;
  auto IsZero = [&](ValueId Factor) {
    const Instr &I = F[F.stripConversions(Factor)];
    const Function &Host = Route->Host->Facts.F;
    llvm::ArrayRef<ValueId> Passed = Host[Route->Launch].Operands;
    if (I.Code != Op::Param || ArgumentOperands + I.Imm >= Passed.size() ||
        Host.constant(Passed[ArgumentOperands + I.Imm]))
      return false;
    std::pair Zero(Facts.Root.Parameters[I.Imm].Name, int64_t(0));
    return llvm::any_of(Given.From.Ran.Launches, [&](const auto &Launch) {
      return Launch.Setup.Round == Given.Round &&
             llvm::is_contained(Launch.Setup.Arguments, Zero);
    });
  };
  return llvm::any_of(ingredientsOf(F, F[Race.Other].Operands[0]),
                      [&](ValueId Term) {
                        llvm::ArrayRef<ValueId> Factors = F[Term].Operands;
                        return F[Term].Code == Op::Mul &&
                               Facts.Uniform.OfValue[Term] > Scope::Grid &&
                               llvm::any_of(Factors, IsZero);
                      });
}

/// Whether the address divides by a product and a shift, of which the host has
/// passed on both numbers as it got them. Only a pair that suits the divisor
/// keeps the threads apart.
static bool dividesByFreeNumbers(const FunctionFacts &Facts, const Fault &Race,
                                 const Evidence &Given) {
  const Function &F = Facts.F;
  auto IsFreeArgument = [&](ValueId Id) {
    const Instr &I = F[F.stripConversions(Id)];
    const std::optional<LaunchRoute> &Route = Given.Trials.source().Route;
    if (I.Code != Op::Param || !Route)
      return I.Code == Op::Param;
    const Function &Host = Route->Host->Facts.F;
    llvm::ArrayRef<ValueId> Passed = Host[Route->Launch].Operands;
    return ArgumentOperands + I.Imm < Passed.size() &&
           llvm::is_contained(
               {Op::Param, Op::Load},
               Host[Host.stripConversions(Passed[ArgumentOperands + I.Imm])]
                   .Code);
  };
  auto IsByFree = [&](ValueId Id, Op Code) {
    return F[Id].Code == Code && IsFreeArgument(F[Id].Operands[1]);
  };
  // The high half of a product is not always computed.
  auto IsProduct = [&](ValueId Id) {
    return IsByFree(Id, Op::Mul) ||
           (F[Id].Code == Op::Opaque &&
            llvm::any_of(F[Id].Operands, IsFreeArgument));
  };
  return llvm::any_of(
      ingredientsOf(F, F[Race.Other].Operands[0]), [&](ValueId Id) {
        return IsByFree(Id, Op::Shr) &&
               llvm::any_of(ingredientsOf(F, F[Id].Operands[0]), IsProduct);
      });
}

/// Whether the race goes away once the sizes behind its address are large.
bool RaceCheck::needsParticularStride(const Fault &Race,
                                      const Evidence &Given) const {
  const Outcome &First = Given.From.Ran;
  if (needsLongLength(Facts, Race, Given) ||
      hasZeroStride(Facts, Race, Given) ||
      (Facts.accessed(Race.Other).isOnly(Origin::Global) &&
       dividesByFreeNumbers(Facts, Race, Given)))
    return true;
  // Whoever takes a remainder means the indices to wrap.
  InputSet Sizes = Race.Inputs & ~First.Moduli;
  auto HasFreeSize = [&](InputSet Set) {
    return llvm::any_of(First.inputsIn(Set), std::mem_fn(&Input::isFreeSize));
  };
  if (!HasFreeSize(Sizes))
    return false;
  if (!Facts.Root.IsKernel)
    return true;
  std::optional<bool> Avoided = isAvoidedByLarge(Facts, Race, Given, Sizes);
  // A block cannot be large in two dimensions.
  if (InputSet Others = Sizes & ~First.shapeInputs();
      !Avoided && Others != Sizes && HasFreeSize(Others))
    Avoided = isAvoidedByLarge(Facts, Race, Given, Others);
  return Avoided ? *Avoided : needsOneSmallSize(Race, Given, Given.From, Sizes);
}

} // namespace warplint
