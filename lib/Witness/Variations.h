// New choices of inputs, made from those of a run.

#ifndef WARPLINT_WITNESS_VARIATIONS_H
#define WARPLINT_WITNESS_VARIATIONS_H

#include "Witness/Trial.h"

namespace warplint {

struct Attempt {
  Scenario Choices;
  Outcome Ran;
};

llvm::SmallVector<Input> members(const Outcome &Ran, InputSet Set);
bool isFreeSize(const Input &Each);

Scenario with(Scenario Choices, Key Name, int64_t Number);
/// The same choices, with every free or opaque size, or those in Only, set.
Scenario withSizes(const Attempt &From, int64_t Size,
                   InputSet Only = ~InputSet(0));

/// The most promising come first.
using ScenarioQueue = std::multimap<size_t, Scenario>;

/// Adds the choices that differ from a run's in one thing that mattered to it.
void queueNeighbours(const Attempt &From, unsigned MaxThreads,
                     ScenarioQueue &Queue);

} // namespace warplint

#endif
