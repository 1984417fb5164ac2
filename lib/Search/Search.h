// The search for executions that break a rule.
//
// For each way to launch the kernel it follows the strategies in turn: start,
// repair until the run is valid, explore, aim at and then steer to what is
// still unreached, and try to refute what only a guess has shown. It is
// deterministic, and bounded by work, never by the clock.
//
// Following shuffled values through the rest of a kernel is most of the work,
// and of no use in a correct one. So the search first screens without them, and
// starts again at the first new fault or read of an absent lane.

#ifndef WARPLINT_SEARCH_SEARCH_H
#define WARPLINT_SEARCH_SEARCH_H

#include "Search/Witness.h"
#include <functional>

namespace warplint {

struct BlockedRoute {
  LaunchRoute Route;
  /// The last test that the best run came to, or 0.
  ir::SourceRef Test = 0;
};

struct SearchPlan {
  std::vector<LaunchRoute> Routes;
  /// The file launches the kernel, even if no route was found.
  bool IsLaunched = false;
  /// The work to spend on varying the inputs.
  uint64_t Budget = 0;
  /// Whether a fault would add a warning. Any other needs no confirming.
  std::function<bool(const Fault &)> IsNews;
  /// Whether judging a site would change its verdict, and so is worth long or
  /// random runs.
  std::function<bool(ir::ValueId)> IsOpen;
  /// See LaunchSource.
  bool VariesOpaque = false;
  /// It makes no guesses, aims at few sites and runs few launches.
  bool IsBrief = false;
  /// No other instantiation has been searched, so this one is worth runs that
  /// serve no open site.
  bool IsFirstInstance = false;
  /// Those that an earlier search found no way through.
  std::vector<BlockedRoute> Blocked;
  /// For the trace: what follows the entry's name in WARPLINT_TRACE.
  llvm::StringRef Suffix;
  std::function<unsigned(ir::SourceRef)> LineOf;
};

struct SearchResult {
  std::vector<Witness> Witnesses;
  /// With VariesOpaque: the races and hangs that no run avoided, as guesses.
  std::vector<Witness> ForAllNumbers;
  Reach Sites;
  bool OutOfWork = false;
  /// Whether the work ran out before every route had been run.
  bool SkippedRoute = false;
  /// Whether the host code of some route came to its launch without a guess.
  bool FollowedLaunch = false;
  /// Whether any run was valid, and any had a block that the host code computed
  /// or that ends within a warp.
  bool HasValidRun = false, SawOwnShape = false;
  /// Whether the work ran out, and most of it went to host code.
  bool WasSpentOnHost = false;
  /// Whether a run had a guess that VariesOpaque would vary.
  bool SawVariableGuess = false;
  /// The routes whose host code let no run through.
  std::vector<BlockedRoute> Blocked;
  /// See Machine.
  std::vector<uint8_t> Coverage;
  uint64_t Work = 0;
};

SearchResult searchForWitnesses(const FunctionFacts &Facts,
                                const SuspectSet &Suspects, Judge &Checks,
                                const SearchPlan &Plan);

} // namespace warplint

#endif
