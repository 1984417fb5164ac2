// One execution from end to end: the host code, then the blocks that matter.

#ifndef WARPLINT_SEARCH_TRIAL_H
#define WARPLINT_SEARCH_TRIAL_H

#include "Exec/Reach.h"
#include "Search/Example.h"
#include "Search/HostRuns.h"
#include "Search/Judge.h"
#include "Search/LaunchShape.h"
#include "Search/Route.h"
#include "Search/RunMemo.h"
#include <unordered_set>

namespace warplint {

struct LaunchOutcome {
  Example Setup;
  Reach Sites;
  FaultList Faults;
  /// The inputs that the block's width was computed from, if it has rows.
  InputSet OfRowLength = 0;
  /// See KernelLaunch.
  bool IsExtentFree = false;
};

struct Outcome {
  bool IsValid = false;
  bool ReachedKernel = false;
  /// Whether some launch owes nothing to a guess at the host code's path.
  bool FollowedLaunch = false;
  /// Orders invalid runs by how far they came.
  uint64_t Progress = 0;
  /// Of an aimed run: the way on that no thread took.
  std::optional<Edge> MissedEdge;
  bool OutOfWork = false;
  /// Whether that, or a shortened loop, left some of the kernel out.
  bool WasCutShort = false;
  bool DataMattered = false;
  bool TookNewPath = false;
  /// Whether it had a guess that LaunchSource::VariesOpaque would vary.
  bool SawVariableGuess = false;
  /// Whether free data stood in for what an asynchronous copy brought.
  bool HasMadeUpData = false;
  /// The same for memory of which the writes were not seen.
  bool HasMadeUpMemory = false;
  /// Empty unless the run is valid.
  std::vector<LaunchOutcome> Launches;
  std::vector<Decision> Decisions;
  std::vector<Input> Inputs;
  std::vector<InputSet> EqualPairs;
  /// The inputs that made a loop too long, and those found equal to a constant.
  InputSet OfLongLoops = 0, Pinned = 0;
  /// See InputLog.
  InputSet Forced = 0;
  /// Those that the grid was computed from.
  InputSet OfGrid = 0;
  /// Those that reach the kernel: by its launch, or since it reads them itself.
  InputSet OfKernel = 0;
  /// See RunSummary.
  InputSet OfSingleRounds = 0;
  /// Those that the kernel multiplies by, and those that it only takes
  /// remainders by.
  InputSet Factors = 0, Moduli = 0;
  /// The arrays of which a block reads more than a few words.
  InputSet Tables = 0;
  /// The kernel's unknown constants, if numbers stood in for them.
  InputSet MadeUpConstants = 0;
  llvm::SmallVector<int64_t> DataConstants, DataBounds;

  /// The kernel's.
  uint64_t Work = 0;

  /// Whether a launch had a fault of this one's sort at its site.
  bool shows(const Fault &Sought) const;
  /// False if the run is not valid.
  bool comesTo(ir::ValueId Site) const;
  bool makesBothAccesses(const Fault &Race) const {
    return comesTo(Race.Site) && comesTo(Race.Other);
  }
  /// Under any rule: with fewer threads, a race may stay within a warp.
  bool racesAt(ir::ValueId Site) const;
  /// Whether it ran a launch, and none of several blocks.
  bool hasOneBlock() const;
  /// The free sizes that are no whole number of warps.
  InputSet raggedSizes() const;
  /// The inputs that the block's shape was computed from.
  InputSet shapeInputs() const;
  /// The inputs that some decision rests on.
  InputSet testedInputs() const;
  InputSet opaqueInputs() const;
  /// The gravest executed one that breaks the same rule there, or null.
  const Fault *findLike(const Fault &Sought) const;
  llvm::SmallVector<Input> inputsIn(InputSet Set) const;
  /// The free and the opaque sizes among them.
  llvm::SmallVector<Input> sizesIn(InputSet Set) const;
};

/// Which equal inputs are to stay equal when one of them changes.
enum class Ties {
  /// Those that a test on the way to the launch asks to be equal.
  Required,
  /// All that the host code compared.
  Compared,
};

struct Attempt {
  Scenario Choices;
  Outcome Ran;

  /// The same choices, with one input changed, and those that must equal it.
  Scenario with(Key Name, int64_t Number, Ties Kept = Ties::Required) const;
  /// The same choices, with every free or opaque size set to Size, except those
  /// that shape the block.
  Scenario withSizes(int64_t Size) const;
  /// The same choices, with the sizes in Set changed.
  Scenario withSizes(int64_t Size, InputSet Set) const;

private:
  InputSet withTied(InputSet Set, Ties Kept) const;
};

/// What to do with a launch that is like one of an earlier trial.
enum class Repeats { Skip, Run };

class TrialRunner {
public:
  TrialRunner(Machine &Kernel, const SuspectSet &Suspects, Judge &Checks,
              LaunchSource Source);

  Outcome run(const Scenario &Choices, Repeats Policy);

  RunMemo<Outcome> &memo() { return Memo; }
  const LaunchSource &source() const { return Source; }
  /// Of all routes so far.
  uint64_t kernelWork() const { return Kernel.Work; }
  uint64_t hostWork() const { return Host ? Host->work() : 0; }

private:
  Outcome runAfresh(const Scenario &Choices, Repeats Policy);
  std::vector<KernelLaunch> runHostCode(InputLog &Log, Outcome &Result);
  bool runLaunch(const KernelLaunch &Launch, InputLog &Log, Outcome &Result);
  uint64_t fingerprint(const KernelLaunch &Launch,
                       const Scenario &Choices) const;
  InputSet inputsOf(const KernelLaunch &Launch) const;
  bool holdsGuess(const KernelLaunch &Launch) const;
  Example describe(const KernelLaunch &Launch, InputLog &Log) const;

  Machine &Kernel;
  const FunctionFacts &Facts;
  const SuspectSet &Suspects;
  Judge &Checks;
  const LaunchSource Source;
  const LaunchShape Shape;
  /// Set if there is a route.
  std::optional<HostRuns> Host;
  std::vector<bool> ParameterMatters;
  /// Inputs that only the kernel reads.
  llvm::DenseSet<Key> KernelInputs;
  std::unordered_set<uint64_t> AlreadyRun;
  RunMemo<Outcome> Memo;
};

} // namespace warplint

#endif
