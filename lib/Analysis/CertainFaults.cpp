#include "Analysis/CertainFaults.h"
#include "Analysis/Feasibility.h"

namespace warplint {
using namespace ir;

/// Whether the thread passes the guard. Nothing unless its number alone
/// decides.
static std::optional<bool> passes(const Function &F, const Guard &Test,
                                  unsigned Thread) {
  std::optional<uint64_t> Value = valueInThread(F, Test.Condition, Thread);
  return Value ? std::optional((*Value != 0) == Test.MustHold) : std::nullopt;
}

/// Such a test may admit only a block of one thread.
static bool asksForBlockSize(const Function &F, ValueId Condition) {
  return !countsThreads(F, Condition) &&
         llvm::any_of(ingredientsOf(F, Condition, 4), [&](ValueId Id) {
           return F[Id].Code == Op::Special &&
                  Special(F[Id].Imm) == Special::BlockDimX;
         });
}

std::optional<SkippingThread> findSkippingThread(const FunctionFacts &Facts,
                                                 ValueId Barrier) {
  const Function &F = Facts.F;
  BlockId Where = Facts.Flow.BlockOf[Barrier];
  if (Facts.controlOf(Barrier) < Scope::Lane)
    return std::nullopt;
  std::vector<Guard> Guards = guardsOf(F, Where);
  if (Guards.empty())
    return std::nullopt;
  Guard Nearest = Guards.back();
  Guards.pop_back();
  std::optional<bool> First = passes(F, Nearest, 0);
  if (!First || First == passes(F, Nearest, 1))
    return std::nullopt;
  // An earlier test may have let one of the two exit.
  for (const Guard &Each : Guards) {
    if (asksForBlockSize(F, Each.Condition))
      return std::nullopt;
    Op Code = F[F.stripConversions(Each.Condition)].Code;
    bool IsBound = Code == Op::Lt || Code == Op::Le;
    for (unsigned Thread : {0, 1})
      if (!passes(F, Each, Thread)
               .value_or(IsBound || !countsThreads(F, Each.Condition)))
        return std::nullopt;
  }
  for (BlockId Branch : llvm::reverse(Facts.Flow.Branches))
    if (const Instr &Test = F.terminator(Branch);
        Branch < Where && Test.Operands[0] == Nearest.Condition) {
      if (Facts.Flow.Regions[Branch].HasExit || Nearest.IsAssertion ||
          !Facts.Flow.Regions[Branch].contains(Where))
        break;
      return SkippingThread{*First, F.Blocks[Branch].Body.back(),
                            !Nearest.MustHold};
    }
  return std::nullopt;
}

std::optional<LaneMask> findMaskWithoutCaller(const FunctionFacts &Facts,
                                              ValueId Call) {
  std::optional<LaneMask> Mask =
      Facts.F.constantMask(Facts.F[Call].Operands[MaskOperand]);
  if (!Mask || Mask->has(0))
    return std::nullopt;
  // What a block's barriers stand under does not part the lanes either.
  return Facts.whenSettled().OfBlock[Facts.Flow.BlockOf[Call]] <= Scope::Warp &&
                 Facts.Uniform.OfExits <= Scope::Warp
             ? Mask
             : std::nullopt;
}

} // namespace warplint
