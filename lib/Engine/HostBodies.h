// Which host functions are worth inlining above a launch, and how much of each.

#ifndef WARPLINT_ENGINE_HOSTBODIES_H
#define WARPLINT_ENGINE_HOSTBODIES_H

#include "Engine/Program.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace warplint {

class HostBodies {
public:
  explicit HostBodies(Program &Source) : Source(Source) {}

  /// Null if a call of it is to stay opaque.
  const ir::Function *toInline(ir::FunctionId Id);
  /// Null if the function has no body.
  const ir::Function *withoutErrorReports(ir::FunctionId Id);
  /// Whether it has too much below it to be inlined whole.
  bool isTooLarge(ir::FunctionId Id) { return inlinedSize(Id) > MaxCounted; }
  /// Whether it launches a kernel that it is given, in that or any position.
  bool launchesArgument(ir::FunctionId Id,
                        std::optional<unsigned> Position = std::nullopt);

private:
  /// Each run of a larger host program would cost more than the kernel's.
  static constexpr uint64_t MaxCounted = 200000;

  bool mayLaunch(const ir::Instr &I);
  /// As toInline, by the function's own size alone.
  const ir::Function *candidate(ir::FunctionId Id);
  uint64_t inlinedSize(ir::FunctionId Id);

  Program &Source;
  llvm::DenseMap<ir::FunctionId, llvm::SmallVector<unsigned, 1>>
      LaunchedArguments;
  llvm::DenseMap<ir::FunctionId, const ir::Function *> Bodies;
  std::map<ir::FunctionId, ir::Function> Pruned;
  llvm::DenseMap<ir::FunctionId, uint64_t> Sizes;
  /// The functions whose size is being counted, outermost first.
  llvm::SmallVector<ir::FunctionId> Callers;
};

} // namespace warplint

#endif
