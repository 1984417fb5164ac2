#include "Engine/Launchers.h"
#include "Engine/Dump.h"
#include "IR/Transforms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

/// Host helpers that round or check a size are small. Larger ones stay opaque.
constexpr size_t MaxHelperValues = 400;
/// More launches of one kernel seldom differ in anything that matters.
constexpr size_t MaxRoutes = 8;

/// The values that phis may pass on as Value.
static llvm::SmallVector<ValueId> sourcesOf(const Function &F, ValueId Value) {
  llvm::SmallVector<ValueId> Sources;
  llvm::SmallSetVector<ValueId, 8> Visited;
  Visited.insert(Value);
  for (size_t At = 0; At < Visited.size(); ++At) {
    const Instr &I = F[Visited[At]];
    if (I.Code == Op::Phi || I.Code == Op::Convert)
      Visited.insert(I.Operands.begin(), I.Operands.end());
    else if (I.Code != Op::Undef)
      Sources.push_back(Visited[At]);
  }
  return Sources;
}

const Launchers::Flat &Launchers::flattened(FunctionId Launcher) {
  auto [Entry, IsNew] = Done.try_emplace(Launcher);
  Flat &Result = Entry->second;
  if (!IsNew || !Source.body(Launcher))
    return Result;
  Flattened Whole = flatten(Launcher, [&](FunctionId Id) -> const Function * {
    const Function *Body = Source.body(Id);
    auto Launches = [](const Instr &I) { return I.Code == Op::Launch; };
    bool IsWanted =
        Body &&
        (Id == Launcher || Body->Values.size() <= MaxHelperValues ||
         Source.leadsToKernel(Id) || llvm::any_of(Body->Values, Launches));
    return IsWanted ? Body : nullptr;
  });
  Result.Host =
      std::make_unique<HostProgram>(Source.module(), std::move(Whole.Body));
  dumpIfAsked(Result.Host->Facts, {});
  const Function &F = Result.Host->Facts.F;
  F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
    if (I.Code == Op::Launch)
      for (ValueId Kernel : sourcesOf(F, I.Operands[KernelOperand]))
        Result.Launches.emplace(
            F[Kernel].Code == Op::Function ? F[Kernel].Imm : None, Id);
  });
  return Result;
}

RouteList Launchers::routesTo(const Entry &Kernel) {
  std::vector<LaunchRoute> Routes;
  for (FunctionId Launcher : Kernel.Launchers) {
    if (Routes.size() > MaxRoutes)
      break;
    const Flat &Result = flattened(Launcher);
    auto Found = Result.Launches.equal_range(
        Result.Launches.count(Kernel.Id) ? Kernel.Id : None);
    for (const auto &[Target, Launch] : llvm::make_range(Found))
      if (Routes.size() <= MaxRoutes &&
          (Routes.empty() || Routes.back().Launch != Launch ||
           Routes.back().Host != Result.Host.get()))
        Routes.push_back({Result.Host.get(), Launch});
  }
  bool IsComplete =
      Routes.size() <= MaxRoutes && (!Routes.empty() || !Kernel.IsLaunched);
  return {std::move(Routes), IsComplete};
}

bool Launchers::fillsWholeWarps(const LaunchRoute &Route) {
  const Function &F = Route.Host->Facts.F;
  auto Extent = [&](unsigned Axis) {
    return F[Route.Launch].Operands[BlockOperands + Axis];
  };
  uint64_t Rows =
      F.constant(Extent(1)).value_or(1) * F.constant(Extent(2)).value_or(1);
  return llvm::all_of(sourcesOf(F, Extent(0)), [&](ValueId Width) {
    return F.constant(Width).value_or(1) * Rows % WarpSize == 0;
  });
}

} // namespace warplint
