// Finds the ways from a unit's host code to each kernel.

#ifndef WARPLINT_ENGINE_LAUNCHERS_H
#define WARPLINT_ENGINE_LAUNCHERS_H

#include "Engine/Program.h"
#include "Search/Route.h"
#include <memory>

namespace warplint {

class Launchers {
public:
  explicit Launchers(Program &Source) : Source(Source) {}

  std::vector<LaunchRoute> routesTo(const Entry &Kernel);

  /// Whether the launch's block is certainly made of whole warps.
  static bool fillsWholeWarps(const LaunchRoute &Route);

private:
  struct Flat {
    std::unique_ptr<HostProgram> Host;
    /// By kernel. Launches through an unknown pointer stand under None.
    std::multimap<ir::FunctionId, ir::ValueId> Launches;
  };
  const Flat &flattened(ir::FunctionId Launcher);

  Program &Source;
  std::map<ir::FunctionId, Flat> Done;
};

} // namespace warplint

#endif
