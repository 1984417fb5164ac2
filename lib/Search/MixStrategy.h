// Changes several inputs at once, at random but alike in every search, and goes
// on from each run that takes a new path. It gives each array a pattern of its
// own, which is what opens a path behind tests of several arrays.

#ifndef WARPLINT_SEARCH_MIXSTRATEGY_H
#define WARPLINT_SEARCH_MIXSTRATEGY_H

#include "Search/Strategy.h"
#include "Search/Tally.h"

namespace warplint {

class MixStrategy final : public Strategy {
public:
  /// Its goals are the sites that no run has judged and, with SeeksBypasses,
  /// the ways around a barrier that no run has taken.
  MixStrategy(llvm::ArrayRef<Attempt> From, const Machine &Kernel,
              const SearchTally &Tally, bool SeeksBypasses);

  llvm::StringRef purpose() const override { return "mix"; }
  std::optional<Scenario> propose(uint64_t Work) override;
  void learn(Attempt Tried) override;

private:
  size_t draw(size_t Count) { return (State = subKey(State, Count)) % Count; }
  bool oneIn(size_t Count) { return draw(Count) == 0; }
  template <class Range> const auto &drawFrom(const Range &Options) {
    return *std::next(std::begin(Options), draw(std::size(Options)));
  }
  /// The later ones are likelier.
  template <class Range> auto &drawLateFrom(Range &Options) {
    size_t First = draw(Options.size());
    return Options[std::max(First, draw(Options.size()))];
  }

  bool isDecided(ir::SourceRef Branch) const;
  void takeStock(uint64_t Work);
  llvm::SmallVector<const Decision *> closedTestsOf(const Outcome &Ran) const;
  const Decision *drawTest(const Outcome &Ran);
  const Input *drawInput(const Outcome &Ran, const Decision *Test);
  int64_t drawFilling(const Outcome &Ran);
  std::optional<int64_t> drawValue(const Outcome &Ran, const Input &Changed,
                                   const Decision *Test);

  const Machine &Kernel;
  const SearchTally &Tally;
  const bool SeeksBypasses;
  /// They are run first, to learn which arrays they read.
  llvm::SmallVector<Attempt, 2> Starts;
  /// The runs to go on from.
  std::vector<Attempt> Pool;
  /// The one that the last proposal was made from.
  Attempt *Parent = nullptr;
  /// The branches with an arm that no run has taken, and that leads to a goal.
  llvm::DenseSet<ir::SourceRef> Frontier;
  size_t FewestGoals = SIZE_MAX;
  uint64_t WorkLimit = 0;
  unsigned TrialsLeft = 0;
  bool IsStarting = false;
  Key State = 0;
};

} // namespace warplint

#endif
