// Runs the host code up to one launch, and remembers the last few runs. Most
// trials change only what the kernel reads, and a long `main` can cost far more
// than the kernel.

#ifndef WARPLINT_SEARCH_HOSTRUNS_H
#define WARPLINT_SEARCH_HOSTRUNS_H

#include "Exec/HostEnvironment.h"
#include "Search/Route.h"
#include <list>

namespace warplint {

class HostRuns {
public:
  HostRuns(const LaunchRoute &Route, ir::FunctionId Kernel)
      : Host(Route.Host->Storage), Goal(Host.Facts, Route.Launch, Kernel) {}

  /// Log must be new.
  HostRun run(InputLog &Log);
  uint64_t work() const { return Work; }

private:
  struct Record {
    std::map<Key, int64_t> Chosen;
    bool WasSteered;
    /// Its choices are gone.
    InputLog Log;
    HostRun Result;

    bool holdsFor(const Scenario &Choices) const;
  };

  Machine &Host;
  const LaunchGoal Goal;
  /// The one last used comes first.
  std::list<Record> Recent;
  uint64_t Work = 0;
};

} // namespace warplint

#endif
