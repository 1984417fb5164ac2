// Finds the ways from a unit's host code to each kernel.

#ifndef WARPLINT_ENGINE_LAUNCHERS_H
#define WARPLINT_ENGINE_LAUNCHERS_H

#include "Engine/Program.h"
#include "Search/Route.h"
#include <memory>

namespace warplint {

struct RouteList {
  std::vector<LaunchRoute> Routes;
  /// False if the kernel has a launch that is not among them.
  bool IsComplete = true;
};

class Launchers {
public:
  explicit Launchers(Program &Source) : Source(Source) {}

  RouteList routesTo(const Entry &Kernel);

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
