// Flattens the host code below a launcher, once for all its kernels.

#ifndef WARPLINT_ENGINE_HOSTPROGRAMS_H
#define WARPLINT_ENGINE_HOSTPROGRAMS_H

#include "Engine/HostBodies.h"
#include "Search/Route.h"
#include "llvm/ADT/DenseSet.h"
#include <memory>

namespace warplint {

/// Names an opaque value, clear of the source positions that name the others.
constexpr uint64_t FirstOpaqueParameter = uint64_t(1) << 63;

/// The values that phis may pass on as Value.
llvm::SmallVector<ir::ValueId> sourcesOf(const ir::Function &F,
                                         ir::ValueId Value);

struct FlatLauncher {
  /// Null if the launcher has no body.
  std::unique_ptr<HostProgram> Host;
  /// By kernel. Launches through an unknown pointer stand under None.
  std::multimap<ir::FunctionId, ir::ValueId> Launches;
  llvm::DenseSet<ir::FunctionId> Inlined;
  /// Callees that are recursive, or past the size limit.
  llvm::DenseSet<ir::FunctionId> LeftOut;
  /// Functions whose address is kept in a local, such as an array, or is given
  /// to a library.
  llvm::DenseSet<ir::FunctionId> Stored;
  /// Functions whose address goes anywhere else but to a launch.
  llvm::DenseSet<ir::FunctionId> Escaped;
  /// For each number of arguments with which an unknown target is called:
  /// whether all such calls only pass on parameters that nothing has tested.
  llvm::SmallDenseMap<size_t, bool> OnlyForwards;
};

class HostPrograms {
public:
  /// Parameters are opaque if the launcher has callers that are not run.
  enum class Parameters : uint8_t { Free, Opaque };

  explicit HostPrograms(Program &Source) : Source(Source), Bodies(Source) {}

  /// Names the functions above the next kernel, and may drop what was flattened
  /// for the last one.
  void aimAt(llvm::ArrayRef<Launcher> Launchers);
  const FlatLauncher &flattened(ir::FunctionId Root, Parameters Given);
  bool isTooLarge(ir::FunctionId Root) { return Bodies.isTooLarge(Root); }

private:
  using Cache = std::map<std::pair<ir::FunctionId, Parameters>, FlatLauncher>;

  Program &Source;
  HostBodies Bodies;
  Cache Whole;
  uint64_t ValuesKept = 0;
  /// A launcher too large to be flattened whole keeps the way to one kernel.
  Cache Narrowed;
  llvm::DenseSet<ir::FunctionId> Above;
};

} // namespace warplint

#endif
