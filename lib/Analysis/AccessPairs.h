// What the code alone tells of two accesses to shared memory: whether they are
// of one array, by different threads, and made under the same conditions. It
// serves the races that are deduced without a run.

#ifndef WARPLINT_ANALYSIS_ACCESSPAIRS_H
#define WARPLINT_ANALYSIS_ACCESSPAIRS_H

#include "Analysis/Audience.h"
#include "Analysis/Signals.h"

namespace warplint {

class AccessPairs {
public:
  AccessPairs(const FunctionFacts &Facts, const SignalRoles &Roles)
      : Facts(Facts), F(Facts.F), Roles(Roles) {}

protected:
  using ValueId = ir::ValueId;

  /// Enough for any address that is written by hand.
  static constexpr size_t MaxTerms = 256;

  bool mayOrder(ValueId Id) const;
  /// Most kernels never need it.
  const Audience &threads();

  Indexing indexingOfAccess(ValueId Access);
  /// The address at which the threads' own indices start.
  ValueId arrayOf(ValueId Access);
  bool haveOneArray(ValueId A, ValueId B);
  /// Nothing if a run must tell.
  std::optional<uint32_t> variableOf(ValueId Access) const;
  /// Whether its address follows from a variable that the loop changes.
  bool movesOn(ValueId Access, const Loop &Rounds) const;

  /// The guards of an access that the other does not have.
  std::vector<Guard> ownGuards(ValueId Access, ValueId Other) const;
  /// Whether it has a test that the whole block decides alike, such as a mode.
  bool isOptional(ValueId Access, ValueId Other);
  bool testsLoop(const Guard &Test) const;
  bool isForMany(ValueId Access);
  /// Whether another thread than the store's comes to its place.
  bool isMetByOther(ValueId Store, ValueId User);
  bool isUsed(ValueId Read) const;

  const FunctionFacts &Facts;
  const ir::Function &F;
  const SignalRoles &Roles;

private:
  bool addsCommonTerm(ValueId Index);
  bool isPickedAlone(ValueId Access, ValueId Other);

  std::optional<Audience> Threads;
};

} // namespace warplint

#endif
