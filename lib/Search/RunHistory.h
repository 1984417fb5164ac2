// Tells whether any run speaks against a fault that was seen on a guessed path.

#ifndef WARPLINT_SEARCH_RUNHISTORY_H
#define WARPLINT_SEARCH_RUNHISTORY_H

#include "Search/Trial.h"

namespace warplint {

using RuleAtSite = std::pair<const Rule *, ir::ValueId>;

class RunHistory {
public:
  /// Broken has the rules that the launch was found to break in earnest.
  void add(const LaunchOutcome &Launch, const Attempt &Tried,
           const llvm::DenseSet<RuleAtSite> &Broken);

  /// Whether some launch had the chance to show the fault, and did not.
  bool wasAvoided(const Fault &Guessed) const;
  bool wasRepeated(const Fault &Guessed) const {
    return TimesBroken.lookup({Guessed.Broken, Guessed.Site}) > 1;
  }

private:
  struct Accesses {
    llvm::DenseMap<ir::ValueId, Visit> Visits;
    /// For each access that races: whether it does so across warps.
    llvm::DenseMap<ir::ValueId, bool> Racing;
    /// Whether what memory held would index any table, and not by thread.
    bool HasSmallData = true;
    bool WasCutShort = false;

    bool couldShow(const Fault &Race) const;
    bool shows(const Fault &Race) const;
    bool isByFew(ir::ValueId Access) const;
  };

  /// How many launches came to each site, and how many of them broke each rule.
  llvm::DenseMap<ir::ValueId, unsigned> TimesReached;
  llvm::DenseMap<RuleAtSite, unsigned> TimesBroken;
  /// Of those that came: how many could not tell what happens there.
  llvm::DenseMap<ir::ValueId, unsigned> TimesNotFollowed;
  /// Of each launch that made a watched access.
  std::vector<Accesses> Launches;
};

} // namespace warplint

#endif
