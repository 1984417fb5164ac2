#include "Search/RouteConstants.h"

namespace warplint {
using namespace ir;

UsedParameters findUsedParameters(const Machine &Kernel) {
  UsedParameters Used;
  for (auto [Id, I] : llvm::enumerate(Kernel.Facts.F.Values))
    if (I.Code == Op::Param && Kernel.Slice.Needs[Id] == Need::Exact)
      Used[Id] = false;
  for (const Instr &I : Kernel.Facts.F.Values)
    if (I.isComparison() || I.Code == Op::Convert)
      for (ValueId Operand : I.Operands)
        if (auto *Found = Used.find(Operand); Found != Used.end())
          Found->second = true;
  return Used;
}

std::optional<Key> constantsGivenBy(const LaunchRoute &Route,
                                    const FunctionFacts &Kernel,
                                    const UsedParameters &Used) {
  const Function &Host = Route.Host->Facts.F;
  llvm::ArrayRef<ValueId> Operands = Host[Route.Launch].Operands;
  llvm::SmallVector<ValueId> Given(
      Operands.slice(GridOperands, SharedOperand - GridOperands));
  llvm::append_range(Given, Operands.slice(ClusterOperands, 3));
  for (auto [Id, IsTested] : Used) {
    const Instr &I = Kernel.F[Id];
    if (ArgumentOperands + I.Imm >= Operands.size() ||
        Kernel.Root.Parameters[I.Imm].AggregateSize)
      return std::nullopt;
    Given.push_back(Operands[ArgumentOperands + I.Imm]);
    if (IsTested && !Host.constant(Given.back()))
      return std::nullopt;
  }
  Key Hash = 0;
  for (ValueId Each : Given) {
    std::optional<uint64_t> Number = Host.constant(Each);
    // A pointer that the host chooses may be null.
    if (!Number && (Host[Each].Ty != Type::Ptr || Host[Each].Code == Op::Phi))
      return std::nullopt;
    Hash = subKey(Hash, Number.value_or(~uint64_t(Host[Each].Code)));
  }
  return Hash;
}

} // namespace warplint
