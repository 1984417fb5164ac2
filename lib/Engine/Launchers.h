// Finds the ways from a unit's host code to each kernel.

#ifndef WARPLINT_ENGINE_LAUNCHERS_H
#define WARPLINT_ENGINE_LAUNCHERS_H

#include "Engine/HostPrograms.h"

namespace warplint {

struct RouteList {
  std::vector<LaunchRoute> Routes;
  /// Why the kernel may have a launch that is not among them, or nothing.
  std::string Gap;
  /// It is named, but only in code that cannot run.
  bool IsNeverLaunched = false;
  /// The gap is that some routes were left out.
  bool HasTooMany = false;
};

class Launchers {
public:
  explicit Launchers(Program &Source) : Source(Source), Hosts(Source) {}

  /// The routes are valid until the next call.
  RouteList routesTo(const Entry &Kernel);

  /// The same launches, from the function that lies so many calls below each
  /// route's outermost one, or else the one that holds the launch. Its
  /// parameters are opaque.
  std::vector<LaunchRoute> innerRoutes(const Entry &Kernel,
                                       llvm::ArrayRef<LaunchRoute> Outer,
                                       unsigned Depth);
  /// The same launches, each by itself: see bareLaunch. None if a block has an
  /// unknown number of rows, since the search would not come upon its shape.
  /// They are valid until the next call.
  std::vector<LaunchRoute> bareRoutes(const Entry &Kernel,
                                      llvm::ArrayRef<LaunchRoute> Outer);

  /// Whether the launch's block is certainly made of whole warps.
  static bool fillsWholeWarps(const LaunchRoute &Route);
  static std::optional<uint64_t> constantThreads(const LaunchRoute &Route);
  /// Whether its grid and its block certainly extend along x only.
  static bool hasOneDimension(const LaunchRoute &Route);
  static bool hasOneBlock(const LaunchRoute &Route);
  static bool mayHaveFewerThreads(const LaunchRoute &Route, unsigned Threads);

private:
  Program &Source;
  HostPrograms Hosts;
  std::deque<HostProgram> Bare;
};

} // namespace warplint

#endif
