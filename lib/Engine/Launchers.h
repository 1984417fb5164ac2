// Finds the ways from a unit's host code to each kernel.

#ifndef WARPLINT_ENGINE_LAUNCHERS_H
#define WARPLINT_ENGINE_LAUNCHERS_H

#include "Engine/HostPrograms.h"

namespace warplint {

struct RouteList {
  std::vector<LaunchRoute> Routes;
  /// False if the kernel has a launch that is not among them.
  bool IsComplete = true;
};

class Launchers {
public:
  explicit Launchers(Program &Source) : Source(Source), Hosts(Source) {}

  /// The routes are valid until the next call.
  RouteList routesTo(const Entry &Kernel);

  /// Whether the launch's block is certainly made of whole warps.
  static bool fillsWholeWarps(const LaunchRoute &Route);

private:
  Program &Source;
  HostPrograms Hosts;
};

} // namespace warplint

#endif
