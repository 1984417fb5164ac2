// Finds the ways from a unit's host code to each kernel.

#ifndef WARPLINT_CHECKS_LAUNCHERS_H
#define WARPLINT_CHECKS_LAUNCHERS_H

#include "Checks/Program.h"
#include "Witness/Trial.h"
#include <memory>

namespace warplint {

class Launchers {
public:
  explicit Launchers(Program &Source) : Source(Source) {}

  std::vector<Route> routesTo(const Entry &Kernel);

  /// Whether the launch's block is certainly made of whole warps.
  static bool fillsWholeWarps(const Route &Way);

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
