// Makes faults of the races within a block that follow from the code alone.

#ifndef WARPLINT_CHECKS_DEDUCEDFAULTS_H
#define WARPLINT_CHECKS_DEDUCEDFAULTS_H

#include "Analysis/DeducedRace.h"
#include "Analysis/Signals.h"
#include "Checks/Check.h"

namespace warplint {

/// Whether a run has shown a serious race of either access.
bool hasWitness(const DeducedRace &Pair, const SearchResult &Searched);

/// False if the launch fixes the length of the pair's loop, and the runs that
/// came to it had one round.
bool mayComeRound(const FunctionFacts &Facts, const DeducedRace &Pair,
                  const SearchResult &Searched);

/// Those in either memory that the data of the runs seldom shows, and has not.
std::vector<DeducedRace> findRacesOnData(const FunctionFacts &Facts,
                                         const SignalRoles &Roles,
                                         const SuspectSet &Suspects,
                                         const SearchResult &Searched);

/// Leaves out those behind a branch that every run has declined.
std::vector<Fault> faultsInReach(const FunctionFacts &Facts,
                                 llvm::ArrayRef<DeducedRace> Pairs,
                                 const Rule &Broken,
                                 const SearchResult &Searched);

} // namespace warplint

#endif
