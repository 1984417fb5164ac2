#include "Engine/CallPaths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace warplint {
using namespace ir;

constexpr size_t MaxPathsPerLauncher = 4, MinPaths = 64;

static llvm::DenseSet<FunctionId> launcherIdsOf(const Entry &Kernel) {
  llvm::DenseSet<FunctionId> Ids;
  for (const Launcher &Each : Kernel.Launchers)
    Ids.insert(Each.Id);
  return Ids;
}

bool hasTooManyPaths(Program &Source, const Entry &Kernel, FunctionId Root) {
  size_t Most =
      std::max(MinPaths, MaxPathsPerLauncher * Kernel.Launchers.size());
  llvm::DenseSet<FunctionId> Launchers = launcherIdsOf(Kernel);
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

std::vector<FunctionId> launchersBelow(Program &Source, const Entry &Kernel,
                                       llvm::ArrayRef<FunctionId> Roots) {
  llvm::DenseSet<FunctionId> Rest = launcherIdsOf(Kernel);
  std::vector<FunctionId> Found(Roots.begin(), Roots.end());
  for (size_t At = 0; At < Found.size(); ++At)
    for (FunctionId Callee : Source.calleesOf(Found[At]))
      if (Rest.erase(Callee))
        Found.push_back(Callee);
  return Found;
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
