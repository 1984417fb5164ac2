// Flattens entries, spending the inliner's budget on the calls that hold sites.

#ifndef WARPLINT_ENGINE_FLATTENER_H
#define WARPLINT_ENGINE_FLATTENER_H

#include "Engine/Program.h"
#include "IR/Transforms.h"
#include "llvm/ADT/DenseMap.h"

namespace warplint {

class Flattener {
public:
  explicit Flattener(Program &Source) : Source(Source) {}

  /// Only callees with sites count as left out. The others are opaque calls
  /// like any other.
  ir::Flattened flatten(ir::FunctionId Root);

private:
  bool holdsSites(ir::FunctionId Id);

  Program &Source;
  llvm::DenseMap<ir::FunctionId, bool> HoldsSites;
};

} // namespace warplint

#endif
