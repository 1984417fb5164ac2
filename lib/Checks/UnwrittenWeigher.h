// The further runs that tell whether a read of unwritten shared memory needs a
// shape or sizes that the program may never have.

#ifndef WARPLINT_CHECKS_UNWRITTENWEIGHER_H
#define WARPLINT_CHECKS_UNWRITTENWEIGHER_H

#include "Search/Trial.h"

namespace warplint {

class UnwrittenWeigher {
public:
  /// Makes a run that follows the read's value to its use.
  using Follower = std::function<Outcome(const Scenario &)>;

  UnwrittenWeigher(const FunctionFacts &Facts, const Fault &Found,
                   const Attempt &From, Follower Follow)
      : Facts(Facts), Found(Found), From(From), Follow(std::move(Follow)) {}

  bool anotherShapeAvoids() const;
  bool restsOnSizes() const;

private:
  bool avoids(const Scenario &Choices) const;
  bool needsUnrelatedSizes() const;
  bool tailsAvoid(llvm::ArrayRef<int64_t> Tails, const Input &Size) const;

  const FunctionFacts &Facts;
  const Fault &Found;
  const Attempt &From;
  const Follower Follow;
};

} // namespace warplint

#endif
