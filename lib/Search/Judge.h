// The checks as the search sees them.

#ifndef WARPLINT_SEARCH_JUDGE_H
#define WARPLINT_SEARCH_JUDGE_H

#include "Exec/Observer.h"
#include "Search/Fault.h"

namespace warplint {

struct Attempt;
class TrialRunner;

/// What a check can go by when it weighs a fault.
struct Evidence {
  /// The run that showed the fault.
  const Attempt &From;
  /// Which of its launches. See Example.
  unsigned Round;
  /// For further runs from the same launch.
  TrialRunner &Trials;
  /// Whether the site has a serious witness already.
  bool IsSiteWitnessed;
};

class Judge {
public:
  virtual ~Judge() = default;

  virtual const ObserverList &observers() const = 0;
  /// The faults that the observers have found since the last call.
  virtual FaultList takeFaults() = 0;

  /// A search begins, or begins again.
  virtual void beginSearch() = 0;
  /// May make the fault mild, or its path a guess. Returns whether it counts.
  virtual bool weigh(Fault &Found, const Evidence &Given) = 0;
};

} // namespace warplint

#endif
