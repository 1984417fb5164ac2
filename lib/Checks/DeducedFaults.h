// Makes faults of the races within a block that follow from the code alone.

#ifndef WARPLINT_CHECKS_DEDUCEDFAULTS_H
#define WARPLINT_CHECKS_DEDUCEDFAULTS_H

#include "Analysis/DeducedRace.h"
#include "Checks/Check.h"

namespace warplint {

/// Whether a run has shown a serious race of either access.
bool hasWitness(const DeducedRace &Pair, const SearchResult &Searched);

/// Leaves out those behind a branch that every run has declined.
std::vector<Fault> faultsInReach(const FunctionFacts &Facts,
                                 llvm::ArrayRef<DeducedRace> Pairs,
                                 const Rule &Broken,
                                 const SearchResult &Searched);

} // namespace warplint

#endif
