#include "Engine/CallPaths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

constexpr size_t MaxPathsPerLauncher = 4, MinPaths = 64;

bool hasTooManyPaths(Program &Source, const Entry &Kernel, FunctionId Root) {
  size_t Most =
      std::max(MinPaths, MaxPathsPerLauncher * Kernel.Launchers.size());
  llvm::DenseSet<FunctionId> Launchers;
  for (const Launcher &Each : Kernel.Launchers)
    Launchers.insert(Each.Id);
  // Each pair is a launcher and its depth on one way. A way that is longer than
  // there are launchers has gone round a recursion.
  std::vector<std::pair<FunctionId, size_t>> Ways{{Root, 0}};
  size_t Forks = 0;
  while (!Ways.empty() && Forks <= Most) {
    auto [Caller, Depth] = Ways.back();
    Ways.pop_back();
    if (Depth > Launchers.size())
      return false;
    llvm::SmallSetVector<FunctionId, 4> Callees;
    for (FunctionId Callee : Source.calleesOf(Caller))
      if (Launchers.contains(Callee) && Callees.insert(Callee))
        Ways.emplace_back(Callee, Depth + 1);
    Forks += std::max<size_t>(Callees.size(), 1) - 1;
  }
  return Forks > Most;
}

std::vector<FunctionId> launchersNaming(Program &Source, const Entry &Kernel) {
  std::vector<FunctionId> Found;
  for (const Launcher &Each : Kernel.Launchers)
    if (const Function *Body = Source.body(Each.Id);
        Body && llvm::any_of(Body->Values, [&](const Instr &I) {
          return I.Code == Op::Function && I.Imm == Kernel.Id;
        }))
      Found.push_back(Each.Id);
  return Found;
}

} // namespace warplint
